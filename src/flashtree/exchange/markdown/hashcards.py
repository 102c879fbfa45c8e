"""Cards from the Markdown of hashcards and repeater: `Q:` with `A:`, and `C:` with [blanks]."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from flashtree.exchange import media
from flashtree.exchange.model import Draft, Fields, Source, UnfitCard, check_length
from flashtree.text.cloze import written_blank
from flashtree.text.writing import verbatim_ranges

_FRONT_MATTER = re.compile(r"---\n(?:[^\n]*\n){0,30}?name *[=:] *[\"']?([^\n]*?)[\"']?\n")
_FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})")
_MARKER = re.compile(r"([QAC]):|---\s*$")
_COMMENT = re.compile(r"<!--.*-->\s*")
_BRACKETS = re.compile(r"!?\[[^\[\]]*+\]\([^\s()]*[./][^\s()]*\)|\\[\[\]]|[\[\]]")
_WRAPPED = re.compile(
    r"(?<=[^\n]{50}[^\n|\\])(?<!\$\$)\n(?!\s|[-+*>#]+ |\d+[.)] |\||```|~~~|\$\$|!\[)"
)


class _Block(NamedTuple):
    line: int
    kind: str  # Q, A or C
    lines: list[str]

    @property
    def text(self) -> str:
        """Lines that were wrapped to fit an editor are joined: a card keeps its line breaks."""
        text = "\n".join(self.lines).strip()
        if not _WRAPPED.search(text):
            return text
        kept = _verbatim(text, "```", "~~~", "$$")
        return _WRAPPED.sub(lambda end: "\n" if kept[end.start()] else " ", text)


def read_markdown(text: str, folder: Path) -> Source:
    title = _FRONT_MATTER.match(text)
    source = Source(title=title[1] if title else "")
    blocks = list(_blocks(text))
    for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        place = f"line {block.line}"
        if block.kind in "QC":
            source.add(place, partial(_draft, place, block, after))
        elif block.kind == "A" and not (before and before.kind == "Q"):
            source.leave_out(place, "it is an answer with no question before it")
    for draft in source.drafts:
        draft.fields.update(media.gather(draft.fields, folder, source.media))
    return source


def _verbatim(text: str, *openings: str) -> bytearray:
    """For each character, whether it lies in code or maths that opens in one of these ways."""
    inside = bytearray(len(text))
    for _, start, end in verbatim_ranges(text):
        if text[start:end].lstrip().startswith(openings):
            inside[start:end] = b"\1" * (end - start)
    return inside


def _blocks(text: str) -> Iterator[_Block]:
    """Cut the text at each marker. A rule gives a block that belongs to no card."""
    lines = text.split("\n")
    last_fence = max((n for n, line in enumerate(lines, 1) if _FENCE.match(line)), default=0)
    block = _Block(0, "-", [])
    fence = ""
    for number, line in enumerate(lines, 1):
        if not fence and (marker := _MARKER.match(line)):
            yield block
            block = _Block(number, marker[1] or "-", [])
            line = line[marker.end() :].lstrip()
        if mark := _FENCE.match(line):
            if not fence and number < last_fence:
                fence = mark[1]
            elif mark[1].startswith(fence):
                fence = ""
        if fence or not _COMMENT.fullmatch(line):
            block.lines.append(line.rstrip())
    yield block


def _draft(place: str, block: _Block, following: _Block | None) -> Draft:
    answer = following.text if following and following.kind == "A" else ""
    check_length(len(block.text) + len(answer))
    fields: Fields = {"question": block.text, "answer": answer}
    return Draft(place, {"cloze": _cloze(block.text)} if block.kind == "C" else fields)


def _cloze(text: str) -> str:
    blanks = list(_blanks(text))
    verbatim = _verbatim(text, "`", "~~~", "$")
    # In `a[0]` the brackets are an index, unless the card would then have no blank.
    meant = [(a, b) for a, b in blanks if not (verbatim[a] and re.match(r"[\w)\]]", text[a - 1]))]
    if not blanks:
        raise UnfitCard("it has no [blank]")
    pieces, position, numbers = [], 0, count(1)
    for start, end in meant or blanks:
        pieces += [text[position:start], written_blank([next(numbers)], text[start + 1 : end])]
        position = end + 1
    return re.sub(r"(?<!\\)\\([\[\]])", r"\1", "".join(pieces) + text[position:])


def _blanks(text: str) -> Iterator[tuple[int, int]]:
    """Where each outermost pair of brackets opens and closes, links and escaped ones apart."""
    depth = start = 0
    for match in _BRACKETS.finditer(text):
        if match[0] == "[":
            start = start if depth else match.start()
            depth += 1
        elif match[0] == "]" and depth:
            depth -= 1
            if not depth and text[start + 1 : match.start()].strip():
                yield start, match.start()
