"""HTML as Markdown that a person would write: escaped only where it would change meaning.

markdownify would not do. It escapes everywhere or nowhere, so it either spoils formulas and
`2*p*(1-p)` or turns text into markup, and it builds a BeautifulSoup tree for each field.
"""

import re
from collections.abc import Callable
from urllib.parse import unquote

from flashtree.exchange import media
from flashtree.exchange.html.spacing import (
    AFTER_MATHS,
    AT_LINE_START,
    BLOCK,
    BOLD,
    CONTROL,
    DOLLAR,
    GAP,
    ITALIC,
    KEPT_NEWLINE,
    LINE,
    finish,
    indented,
    kept,
    settled,
)
from flashtree.exchange.html.tree import Element, parse
from flashtree.exchange.model import CLOZE_START
from flashtree.text.spelling import code_span, fenced

# One class of characters each: a pattern with alternatives takes several times as long to search.
_NEEDS_CARE = re.compile(r"[\x00-\x1f\x7f$*_#\\]")
_NEEDS_PARSING = re.compile(r"[\x00-\x1f\x7f$*_#<&\xa0\\\[]")
_CODE = re.compile(r"(`[^`]+`)")  # backticks typed into a field were meant as code
_CODE_OR_WORD = re.compile(
    r"`[^`]+`|" + CLOZE_START.pattern + r"|::|((?:(?!::|\}\}|\{\{c\d)[^\s`])+)"
)
_LIKE_AN_ESCAPE = re.compile(r"[$*]|(?<![^\W_])_|^\\[-+#>=]")
_WOULD_BE_MARKUP = re.compile(
    r"\$|(?<![\w)\]*/\\])(?P<stars>\*++)(?P<starred>[^\s*][^*]*+)(?<!\s)(?P=stars)(?![\w*(])"
    r"|\b_(?=[^\W_]++_\b)"
)
_STARTS_A_HEADING = re.compile(r"^( ?)(?=#{1,6} )")
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden|class=[\"']?hidden\b", re.IGNORECASE)
_UNSEEN = frozenset({"button", "head", "noscript", "rp", "svg", "template"})
_LINES = frozenset({"div", "center", "section", "details", "summary", "dt", "dd", "figure", "tr"})
_EMPHASIS = {"b": BOLD, "strong": BOLD, "i": ITALIC, "em": ITALIC, "u": ITALIC}
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_PLAIN_DIGITS = "0123456789+-−=()"
_SCRIPTS = {"sup": ("^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾"), "sub": ("_", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")}
_RULE = f"{BLOCK}---{BLOCK}"
_WIDEST_TABLE = 50


def markdown_of(html: str, revealed: bool = False) -> str:
    """`revealed` is for the back of a card, where blanks show their solutions."""
    html = html.strip()
    if not _NEEDS_PARSING.search(html) and "  " not in html:
        return html
    text = _Converter(revealed).inside(parse(html))
    if _RULE in text:
        parts = (part for part in text.split(_RULE) if part.strip(GAP + "\xa0"))
        text = _RULE.join(parts)
    return finish(text)


def text_of(html: str) -> str:
    """The bare words, as someone would type them."""
    return " ".join(_Converter(revealed=True).verbatim(parse(html)).replace(LINE, " ").split())


class _Converter:
    def __init__(self, revealed: bool) -> None:
        self._revealed = revealed

    def inside(self, element: Element) -> str:
        return "".join(
            [
                _escaped(child) if isinstance(child, str) else self._converted(child)
                for child in element.children
            ]
        )

    def verbatim(self, element: Element | str) -> str:
        if isinstance(element, str):
            return CONTROL.sub("", element).replace("\xa0", " ")
        if element.tag == "input":
            return self._blank(element)
        text = "".join(map(self.verbatim, element.children))
        if element.tag in ("div", "p", "pre"):
            return LINE + text + LINE
        return "\n" if element.tag == "br" else text

    def _converted(self, element: Element) -> str:
        tag = element.tag
        if tag in _UNSEEN or (element.attributes and _HIDDEN.search(element.attributes)):
            return ""
        if tag in _LINES:
            return LINE + self.inside(element) + LINE
        if tag in _EMPHASIS:
            return _emphasised(self.inside(element), _EMPHASIS[tag])
        if tag in _HEADINGS:
            return BLOCK + _emphasised(self.inside(element), BOLD) + BLOCK
        return _BY_TAG.get(tag, _Converter.inside)(self, element)

    def _source(self, element: Element) -> str:
        return re.sub(f"\n?{LINE}+", "\n", self.verbatim(element._replace(tag="")))

    def _blank(self, element: Element) -> str:
        """Fill-in decks keep a blank's solution as its value, or as its name and a serial."""
        named = re.fullmatch(r"(.+)_\d{8}", element.get("name"))
        solution = CONTROL.sub("", element.get("value") or (named[1] if named else ""))
        return solution if self._revealed or not solution else "____"

    def _code(self, element: Element) -> str:
        code = self._source(element).strip("\n").rstrip()
        if not code:
            return " "
        if element.tag == "pre" or "\n" in code:
            language = re.search(r"language-(\w+)", str(element.children[0])[:200])
            return BLOCK + kept(fenced(code, language[1] if language else "")) + BLOCK
        return _keeping_edges(self._source(element), kept(code_span(code.strip())))

    def _maths(self, element: Element) -> str:
        # Comments run to the end of their line, and the lines are about to be joined.
        above, _, last = self._source(element).rpartition("\n")
        tex = " ".join([*re.sub(r"(?<!\\)%.*", "", above).split(), *last.split()])
        if not tex:
            return ""
        if tex.endswith("\\"):
            tex += " {}"
        if element.tag == "#latex" and "$" in tex:
            return self._code(element._replace(tag="pre")) if "\\begin" in tex else kept(tex)
        if element.tag in ("#display", "#latex") or element.get("block") == "true":
            return f"{LINE}$${kept(tex)}$${LINE}"
        return f"${kept(tex)}${AFTER_MATHS}"

    def _script(self, element: Element) -> str:
        text = self.inside(element).strip(GAP)
        sign, small = _SCRIPTS[element.tag]
        if not text.strip(_PLAIN_DIGITS):
            return text.translate(str.maketrans(_PLAIN_DIGITS, small))
        return text if text in ("st", "nd", "rd", "th") else f"{sign}({text})"

    def _list(self, element: Element) -> str:
        start = element.get("start")
        number = int(start) if re.fullmatch("[0-9]{1,6}", start) else 1
        items: list[str] = []
        marker = ""
        for child in element.children:
            text = self.inside(element._replace(children=[child]))
            if not text.strip(GAP + "\xa0"):
                continue
            if isinstance(child, Element) and child.tag == "li":
                marker = f"{number}. " if element.tag == "ol" else "- "
                number += 1
                items.append(indented(text, marker, " " * len(marker)))
            else:  # Anki's editor puts a nested list beside its item, not inside it
                items.append(indented(text, " " * len(marker), " " * len(marker)))
        return BLOCK + KEPT_NEWLINE.join(items) + BLOCK

    def _table(self, element: Element) -> str:
        rows = [[self.inside(cell) for cell in _within(row, "td", "th")] for row in _rows(element)]
        width = max(map(len, rows), default=0)
        cells = [cell for row in rows for cell in row]
        if len(rows) < 2 or not 1 < width <= _WIDEST_TABLE or any(KEPT_NEWLINE in c for c in cells):
            return LINE + LINE.join(cells) + LINE  # it only lays the card out
        rows.insert(1, ["---"] * width)
        lines = (" | ".join(map(_cell, row + [""] * (width - len(row)))) for row in rows)
        return BLOCK + KEPT_NEWLINE.join(f"| {line} |" for line in lines) + BLOCK

    def _link(self, element: Element) -> str:
        text, address = self.inside(element), element.get("href")
        if not address.startswith(("http://", "https://")) or self._source(element) == address:
            return text
        label = " ".join(settled(text).split())
        return _keeping_edges(text, f"[{label}]({_address(address)})")

    def _media(self, element: Element) -> str:
        name = self._source(element) if element.tag == "#sound" else element.get("src")
        if not name or name.startswith("data:"):
            return self.inside(element)
        link = _address(name) if "/" in name else media.link_to(unquote(name))
        label = " ".join(re.findall(r"[^\W_]+", element.get("alt")))
        return f"![{label}]({link})" if element.tag == "img" else f"[sound]({link})"


_BY_TAG: dict[str, Callable[[_Converter, Element], str]] = {
    "br": lambda self, element: "\n",
    "hr": lambda self, element: _RULE,
    "p": lambda self, element: BLOCK + self.inside(element) + BLOCK,
    "rt": lambda self, element: f"({self.inside(element)})",
    "input": lambda self, element: _escaped(self._blank(element)),
    "blockquote": lambda self, element: BLOCK + indented(self.inside(element), "> ", "> ") + BLOCK,
    "a": _Converter._link,
    "table": _Converter._table,
    **dict.fromkeys(("s", "strike", "del"), lambda self, e: _emphasised(self.inside(e), "~~")),
    **dict.fromkeys(("code", "kbd", "tt", "pre"), _Converter._code),
    **dict.fromkeys(("#inline", "#display", "#latex", "anki-mathjax"), _Converter._maths),
    **dict.fromkeys(("sup", "sub"), _Converter._script),
    **dict.fromkeys(("ul", "ol"), _Converter._list),
    **dict.fromkeys(("img", "#sound", "audio", "video", "source"), _Converter._media),
}


def _escaped(text: str) -> str:
    if not _NEEDS_CARE.search(text):
        return text
    text = CONTROL.sub("", re.sub(r"[ \t\r\n]+", " ", text))
    if "\\" in text:
        text = _CODE_OR_WORD.sub(_backslashes_kept, text)
    pieces = _CODE.split(text)
    pieces[::2] = [_WOULD_BE_MARKUP.sub(_harmless, prose) for prose in pieces[::2]]
    return _STARTS_A_HEADING.sub(rf"\1{AT_LINE_START}", "".join(pieces))


def _backslashes_kept(match: re.Match[str]) -> str:
    """Among a word's own backslashes an escape cannot be told apart, so it becomes code."""
    word = match[1] or ""
    return f"`{word}`" if "\\" in word and _LIKE_AN_ESCAPE.search(word) else match[0]


def _harmless(match: re.Match[str]) -> str:
    if match["stars"]:
        stars = match["stars"].replace("*", "\\*")
        return stars + match["starred"].replace("$", DOLLAR) + stars
    return DOLLAR if match[0] == "$" else "\\_"


def _emphasised(text: str, mark: str) -> str:
    """Emphasis stops at each line's end, and leaves blocks as they are."""
    if KEPT_NEWLINE in text or "---" in text or text.count("{{") != text.count("}}"):
        return text
    words = rf"[^{GAP}\s](?:[^\n{LINE}{BLOCK}]*[^{GAP}\s])?"
    return re.sub(words, lambda match: mark + match[0] + mark, text.replace(mark, ""))


def _keeping_edges(original: str, converted: str) -> str:
    return " " * original[:1].isspace() + converted + " " * original[-1:].isspace()


def _address(url: str) -> str:
    return "%".join(map(media.escape_link, url.split("%")))


def _within(element: Element, *tags: str) -> list[Element]:
    return [each for each in element.children if isinstance(each, Element) and each.tag in tags]


def _rows(table: Element) -> list[Element]:
    parts = _within(table, "thead", "tbody", "tfoot")
    return [row for part in (table, *parts) for row in _within(part, "tr")]


def _cell(text: str) -> str:
    return " ".join(settled(text).split()).replace("|", "\\|")
