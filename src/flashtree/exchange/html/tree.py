"""HTML as Anki's fields hold it, read into a small tree in one pass.

A general parser would not do: a formula may run across tags and hold a bare `<`, and it must
come out in one piece.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape

DEEPEST = 60
_TOKEN = re.compile(
    r"""<(?P<end>/?)(?P<tag>[a-z][\w:-]*+)"""
    r"""(?P<attributes>(?:[^<>=]++|=\s*+"[^"]{0,9999}+"|=\s*+'[^']{0,9999}+'|=)*+)>"""
    r"|<!--|\[anki:tts\b|\\[(\[]|\[(?:\$\$?|latex)\]|\[sound:(?P<sound>[^\[\]]++)\]",
    re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?""")
_MATHS = {
    "\\(": ("\\)", "#inline"),
    "\\[": ("\\]", "#display"),
    "[$]": ("[/$]", "#inline"),
    "[$$]": ("[/$$]", "#display"),
    "[latex]": ("[/latex]", "#latex"),
}
_LINE_BREAK = re.compile(r"<(?:br|/?div|/?p|/?pre)\b[^<>]*>", re.IGNORECASE)
_PLAIN_TAG = re.compile(r"</?(?:[abiu]|[a-z][a-z\d]+)(?:\s+[\w-]+=[^<>]*)?/?>", re.IGNORECASE)
_VOID = frozenset({"br", "hr", "img", "input", "link", "meta", "source", "wbr", "col", "embed"})
# What is not read as HTML: how it ends, and the element that keeps it.
_OPAQUE = {
    "script": (re.compile(r"</script\s*>|\Z", re.IGNORECASE), "#script"),
    "style": (re.compile(r"</style\s*>|\Z", re.IGNORECASE), "#unread"),
    "<!--": (re.compile(r"-->|\Z"), "#unread"),
    "[anki:tts": (re.compile(r"\[/anki:tts\]|\Z"), "#speech"),
}
_ENDS_A_SIBLING = {"li": ("li",), "td": ("td", "th"), "th": ("td", "th"), "p": ("p",)}


@dataclass(slots=True)
class Element:
    """Formulas and sounds are elements too: #inline, #display, #latex, #sound and #speech."""

    tag: str
    attributes: str
    children: "list[Element | str]"

    def get(self, name: str) -> str:
        if name in self.attributes.lower():
            for key, *values in _ATTRIBUTE.findall(self.attributes):
                if key.lower() == name:
                    return unescape("".join(values))
        return ""

    def has(self, name: str) -> bool:
        return any(key.lower() == name for key, *_ in _ATTRIBUTE.findall(self.attributes))

    def within(self, *tags: str) -> "list[Element]":
        return [each for each in self.children if isinstance(each, Element) and each.tag in tags]

    def descendants(self) -> "Iterator[Element]":
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child.descendants()


def changes_the_page(script: str) -> bool:
    """Whether a script element could. One that only sets MathJax's options cannot."""
    return "MathJax" not in script or bool(re.search(r"\b(?:document|innerHTML|src)\b", script))


def parse(html: str) -> Element:
    root = Element("", "", [])
    path = [root]
    unclosed: set[str] = set()
    position = 0
    while match := _TOKEN.search(html, position):
        start, end = match.span()
        if start > position:
            _add_text(html[position:start], path[-1])
        position = end
        is_closing, tag, attributes, sound = match.groups("")
        tag = tag.lower()
        if is_closing and path[-1].tag == tag:  # as most are
            path.pop()
        elif is_closing:
            _close(tag, path)
        elif opaque := _OPAQUE.get(tag or match[0].lower()):
            ending = opaque[0].search(html, position)
            position = ending.end() if ending else len(html)
            path[-1].children.append(Element(opaque[1], "", [html[match.start() : position]]))
        elif tag:
            _open(Element(tag, attributes, []), path)
        elif sound:
            path[-1].children.append(Element("#sound", "", [_text(sound)]))
        else:
            position = _read_maths(match, path, unclosed)
    if position < len(html):
        _add_text(html[position:], path[-1])
    return root


def _add_text(html: str, parent: Element) -> None:
    """A browser would take the `<b` of `a<b` for a tag. We keep it, and say so with #unclosed."""
    parent.children.append(_text(html) if "&" in html else html)
    if "<" in html and re.search("<[A-Za-z]", html):
        parent.children.append(Element("#unclosed", "", []))


def _text(html: str) -> str:
    try:
        return unescape(html.replace("&nbsp;", "\xa0"))
    except ValueError:  # a character number with thousands of digits
        return html


def _open(element: Element, path: list[Element]) -> None:
    if path[-1].tag in _ENDS_A_SIBLING.get(element.tag, ()):
        path.pop()
    elif element.tag == "tr" and path[-1].tag in ("tr", "td", "th"):
        _close("tr", path)
    path[-1].children.append(element)
    if element.tag not in _VOID and len(path) < DEEPEST:
        path.append(element)


def _close(tag: str, path: list[Element]) -> None:
    for depth in range(len(path) - 1, 0, -1):
        if path[depth].tag == tag:
            del path[depth:]
            return


def _read_maths(opening: re.Match[str], path: list[Element], unclosed: set[str]) -> int:
    """Add the formula that starts here, and return where it ends."""
    closing, tag = _MATHS[opening[0].lower()]
    # MathJax leaves code alone, where `\(` is more often a regular expression.
    is_code = (
        closing[0] == "\\"
        and len(path) > 1
        and any(element.tag in ("code", "pre") for element in path)
    )
    if not is_code and closing not in unclosed:
        end = opening.string.find(closing, opening.end())
        if end >= 0:
            source = opening.string[opening.end() : end]
            if "<" in source:
                source = _PLAIN_TAG.sub("", _LINE_BREAK.sub("\n", source))
            path[-1].children.append(Element(tag, "", [_text(source)]))
            return end + len(closing)
        unclosed.add(closing)
    path[-1].children.append(opening[0])
    return opening.end()
