"""Cutting a Markdown file into the sides of cards, and the text between them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from flashtree.exchange.markdown.card_text import marked, verbatim
from flashtree.exchange.model import CLOZE_START
from flashtree.text.writing import verbatim_ranges

BACKS = {"Q": "A", "T": "D", "P": "S"}  # question, term and problem
CLOZE, ONE_LINE, HEADING, OTHER = "C", "::", "#", "-"

_MARKER = re.compile(r"^[QACTDPS]:(?!:)", re.MULTILINE)
_HEADING = re.compile(r"#{1,6} +\S")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_GONE = "\0"  # stands for each character of a comment, so that positions hold


class Section(NamedTuple):
    line: int
    kind: str  # the letter of its marker, or one of the kinds above
    lines: list[str]
    doubts: list[str]


class _FileLine(NamedTuple):
    number: int
    text: str
    is_code: bool
    has_separator: bool

    @property
    def marker(self) -> str:
        return self.text[0] if not self.is_code and _MARKER.match(self.text) else ""


def sections_of(text: str) -> Iterator[Section]:
    lines = list(_lines(text))
    markers = [line for line in lines if line.marker]
    following = {a.number: b.marker for a, b in pairwise(markers)}
    section, edge = Section(1, OTHER, [], []), _FileLine(0, "", False, False)
    for above, line, below in zip([edge, *lines], lines, [*lines[1:], edge], strict=False):
        if kind := _opened(section, above, line, following.get(line.number, "")):
            if kind == ONE_LINE and section.kind.isalpha() and "?::" not in line.text:
                section.doubts.append("the `::` line below it was taken for another card")
            yield section
            rest = line.text[2:].lstrip() if kind.isalpha() else line.text
            section = Section(line.number, kind, [] if rest == "---" else [rest], [])
            if kind == ONE_LINE and not _is_plainly_a_card(line, below):
                section.doubts.append("it was taken from a `::` line that may be no card")
            if kind in (ONE_LINE, HEADING):
                yield section
                section = Section(line.number + 1, OTHER, [], [])
            continue
        section.lines.append(line.text)
        if line.has_separator and section.kind != CLOZE:
            section.doubts.append("a `::` line was kept as part of it")
        elif line.is_code and line.text.startswith("Q:"):
            section.doubts.append("a `Q:` line was kept as part of its code")
    yield section


def _opened(section: Section, above: _FileLine, line: _FileLine, next_marker: str) -> str:
    """The kind of section that this line starts, if any."""
    if line.is_code:
        return ""
    if marker := line.marker:
        # The rarer letters also label choices and steps, so they count only in their pairs.
        is_paired = BACKS.get(marker) == next_marker or BACKS.get(section.kind) == marker
        if marker in "QAC" or is_paired:
            return marker
    if line.text == "---":
        return OTHER
    if section.kind == OTHER:
        return HEADING if _HEADING.match(line.text) else ONE_LINE * line.has_separator
    if section.kind in BACKS or not any(section.lines):
        return ""
    if _HEADING.match(line.text):
        return HEADING
    return ONE_LINE * (line.has_separator and (not above.text or "?::" in line.text))


def _is_plainly_a_card(line: _FileLine, below: _FileLine) -> bool:
    """Not the start of a paragraph, nor a line with `a::b::c` or `**a::b**` in it."""
    runs_on = below.text.strip("-") and not (below.has_separator or below.marker)
    if (runs_on and not _HEADING.match(below.text)) or CLOZE_START.search(line.text):
        return not runs_on
    question, answer, _ = split_line(line.text) or ("", "", False)
    return not (split_line(answer) or question.count("**") % 2)


def _lines(text: str) -> Iterator[_FileLine]:
    """Less their comments. A line that held nothing else is skipped."""
    text = text.replace(_GONE, " ")
    fenced, inline = _verbatim_in(text)

    def blanked(comment: re.Match[str]) -> str:
        at = comment.start()
        return comment[0] if fenced[at] or inline[at] else re.sub(".", _GONE, comment[0])

    start = 0
    for number, line in enumerate(_COMMENT.sub(blanked, text).split("\n"), 1):
        shown = line.replace(_GONE, "").rstrip()
        if shown or _GONE not in line:
            is_code = bool(fenced[start])
            yield _FileLine(number, shown, is_code, not inline[start] and _is_card(shown, is_code))
        start += len(line) + 1


def _verbatim_in(text: str) -> tuple[bytearray, bytearray]:
    """Which characters lie in a closed code block, and which inside other code or maths."""
    fenced, inline = [], []
    # With a paragraph break for each marker, a stray backtick cannot reach into the next card.
    text = _MARKER.sub("\n\n", text)
    for kind, start, end in verbatim_ranges(text) if re.search("[`~$]", text) else ():
        span = text[start:end].strip()
        if kind == "code" and span[:3] in ("```", "~~~") and "\n" in span:
            if span.endswith(span[:3]):
                fenced.append((start, end))
        elif kind in ("code", "maths"):
            inline.append((start + 1, end))
    return marked(text, fenced), marked(text, inline)


def _is_card(line: str, is_code: bool) -> bool:
    return not (is_code or line.startswith(("    ", "\t", "|"))) and bool(
        "::" in line and (CLOZE_START.search(line) or split_line(line))
    )


def split_line(line: str) -> tuple[str, str, bool] | None:
    """The sides of `question::answer`, and whether it is asked both ways, as `:::` says."""
    kept = verbatim(line, "code", "maths", "link")
    for found in re.finditer(":::?", line):
        if not kept[found.start()]:
            question, answer = line[: found.start()].strip(), line[found.end() :].strip()
            question = re.sub(r"^[-*] +", "", question)
            return (question, answer, len(found[0]) == 3) if question and answer else None
    return None
