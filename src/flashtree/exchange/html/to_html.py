"""Card text as the HTML of an Anki field. Whatever is not Markdown stays text."""

import html
import re
from functools import cache
from urllib.parse import unquote

from markdown_it import MarkdownIt

from flashtree.exchange import media
from flashtree.text.cloze import parse_cloze

# Private-use characters stand in for what Markdown must not touch.
_SET_ASIDE, _BLANK_OPENS, _HINT_STARTS, _BLANK_CLOSES = "\U0010fff0\U0010fff1\U0010fff2\U0010fff3"
_OUR_CHARACTERS = re.compile("[\U0010fff0-\U0010fff3\x00-\x08\x0b-\x1f]")
_NOT_MARKUP = re.compile(
    r"""(?msx)
      (?P<keep> ^[ ]*(?P<fence>```+|~~~+) .*? (?:^[ ]*(?P=fence)|\Z) | ``.+?`` | `[^`]++`
              | \\[*_`$] | ^\\[-+#>=] | \]\([^\s()]*[./][^\s()]*\) )
    | \$\$(?P<display>(?:[^$`\\]|\\.)++)\$\$
    | \$(?!\s)(?P<inline>(?:[^$`\\]|\\.)++)(?<![\s/:])\$(?!\d)
    | \\ | __+ | <(?=\w+:) | (?<=[\w)\]])\*(?=[\w(\[]) | (?<=[\w)\]])\*\*(?=[\d(-])
    | (?<=\()\*+(?=[),]) | (?<=\])\( | ^\[(?=[^\]\n]*+\]:) | ^\+
    """
)
_MEANS_SOMETHING_TO_ANKI = re.compile(r"\[(?=sound:|anki:|latex\]|\$\$?\]|\[type:)|\{(?=\{)", re.I)
_MEDIA = re.compile(rf'(?<=<img src="){media.FOLDER}/|<a href="{media.FOLDER}/([^"/]*)">.*?</a>')


def html_of(markdown: str) -> str:
    return _rendered(_OUR_CHARACTERS.sub("", markdown))


def cloze_html(cloze: str) -> str:
    """Anki ends a blank at its first `}}`, so braces and colons in its text become entities."""
    text, blanks, _ = parse_cloze(_OUR_CHARACTERS.sub("", cloze))
    marks = [""] * (len(text) + 1)
    for blank in blanks:
        numbers = ",".join(map(str, sorted(blank.numbers)))
        hint = blank.hint and _HINT_STARTS + blank.hint
        marks[blank.start] += f"{_BLANK_OPENS}c{numbers}{_HINT_STARTS}"
        marks[blank.end] = hint + _BLANK_CLOSES + marks[blank.end]
    field = _rendered("".join(map(str.__add__, marks, [*text, ""])))
    field = re.sub(f"}}(?=[}}{_BLANK_CLOSES}])|:(?=[:{_HINT_STARTS}])", _entity, field)
    return (
        field.replace(_BLANK_OPENS, "{{").replace(_HINT_STARTS, "::").replace(_BLANK_CLOSES, "}}")
    )


def _rendered(markdown: str) -> str:
    aside: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        if match["keep"]:
            return match[0]
        display, inline = match["display"], match["inline"]
        text = rf"\[{display}\]" if display else rf"\({inline}\)" if inline else match[0]
        aside.append(html.escape(text, quote=False))
        return f"{_SET_ASIDE}{len(aside) - 1}{_SET_ASIDE}"

    text = _NOT_MARKUP.sub(set_aside, markdown)
    # A lone line such as `> 5` or `- 3` is no quotation or list.
    field: str = _parser().render(text).strip() if "\n" in text else _parser().renderInline(text)
    if field.startswith("<p>") and field.endswith("</p>") and field.count("<p>") == 1:
        field = field[3:-4]
    field = re.sub(f"{_SET_ASIDE}([0-9]+){_SET_ASIDE}", lambda at: aside[int(at[1])], field)
    return _MEDIA.sub(_media_for_anki, _MEANS_SOMETHING_TO_ANKI.sub(_entity, field))


def _media_for_anki(match: re.Match[str]) -> str:
    """Anki keeps all media in one folder, and has its own tag for sound."""
    return f"[sound:{html.escape(unquote(match[1]))}]" if match[1] else ""


def _entity(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};"


@cache
def _parser() -> MarkdownIt:
    options = {"html": False, "breaks": True, "xhtmlOut": False}
    return MarkdownIt("commonmark", options).enable("table").disable(["entity", "lheading"])
