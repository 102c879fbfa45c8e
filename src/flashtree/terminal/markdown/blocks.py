"""Dividing a card's lines into paragraphs, list items, headings, code and tables."""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from flashtree.terminal.markdown.spans import pieces


class Paragraph(NamedTuple):
    text: str
    indent: int = 0
    marker: str = ""  # of a list item or a quotation


class Heading(NamedTuple):
    text: str


class Verbatim(NamedTuple):
    """A blank line, or a line of indented code."""

    text: str


class Divider(NamedTuple):
    text: str


class Fence(NamedTuple):
    code: str
    language: str
    indent: int


class Table(NamedTuple):
    rows: list[list[str]]
    aligns: list[str]


Block = Paragraph | Heading | Verbatim | Divider | Fence | Table

_ITEM = re.compile(r"( *)([-+*>]|\d{1,9}[.)]) +(?=\S)")
_HEADING = re.compile(r"(#{1,6}) +(\S.*)")
_FENCE = re.compile(r"( *)(`{3,}+(?!.*`)|~{3,}+) *([\w+#.-]*)(?: .*)?")
_DIVIDER = re.compile(r"-{3,}|\*{3,}")
_RULE_CELL = re.compile(r":?-+:?")
_CODE_INDENT = " " * 4


def blocks(source: str) -> Iterator[Block]:
    lines = deque(source.split("\n"))
    bullets = _bullets(lines)
    in_list = False
    while lines:
        line = lines.popleft()
        in_list = in_list and (not line or line.startswith(" "))
        if fence := _opening_fence(line, lines):
            yield _fence(fence, lines)
        elif not line or (line.startswith(_CODE_INDENT) and not in_list):
            yield Verbatim(line)
        elif _DIVIDER.fullmatch(line) and lines and not lines[0]:
            yield Divider(line)
        elif heading := _heading(line, lines):
            yield heading
        elif aligns := _column_aligns(line, lines):
            yield _table(line, aligns, lines)
        elif item := _ITEM.match(line):
            in_list = True
            text = "\n".join(_paragraph(line[item.end() :], lines, item.end()))
            yield Paragraph(text, len(item[1]), bullets.get(item[2], item[2]))
        else:
            indent = _indent(line) if in_list else 0
            yield Paragraph("\n".join(_paragraph(line[indent:], lines, indent)), indent)


def _bullets(lines: deque[str]) -> dict[str, str]:
    """The markers to draw as bullets. A lone `- 3`, or a minus beside a plus, is a sign."""
    markers = [item[2] for item in map(_ITEM.match, lines) if item]
    return {"-": "•", "*": "•"} if len(markers) > 1 and "+" not in markers else {}


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _dedented(line: str, indent: int) -> str:
    return line[min(indent, _indent(line)) :]


def _paragraph(first: str, lines: deque[str], indent: int) -> Iterator[str]:
    yield first
    in_maths = first.count("$$") % 2 == 1
    while lines and lines[0]:
        line = lines.popleft()
        leaves_item = indent > 0 and not line.startswith(" ")
        starts_block = _ITEM.match(line) or _heading(line, lines) or _column_aligns(line, lines)
        if _opening_fence(line, lines) or (not in_maths and (leaves_item or starts_block)):
            lines.appendleft(line)
            return
        in_maths ^= line.count("$$") % 2 == 1
        yield _dedented(line, indent)


def _heading(line: str, following: deque[str]) -> Heading | None:
    found = _HEADING.fullmatch(line)
    # A last line such as `# of rows` heads nothing, and one # right above text is a comment.
    if found and following and (len(found[1]) > 1 or not following[0]):
        return Heading(found[2])
    return None


def _opening_fence(line: str, following: deque[str]) -> re.Match[str] | None:
    return _FENCE.fullmatch(line) if following else None


def _fence(opening: re.Match[str], lines: deque[str]) -> Fence:
    indent, marks, language = len(opening[1]), opening[2], opening[3]
    code = []
    while lines:
        line = lines.popleft()
        if line.lstrip().startswith(marks) and not line.strip(" " + marks[0]):
            break
        code.append(_dedented(line, indent))
    return Fence("\n".join(code), language, indent)


def _column_aligns(header: str, following: deque[str]) -> list[str]:
    """Each column's l, c or r, if a table starts here."""
    if "|" not in header or not following or "|" not in following[0]:
        return []
    rule = [cell.strip() for cell in following[0].strip().strip("|").split("|")]
    if not all(map(_RULE_CELL.fullmatch, rule)):
        return []
    return ["l" if cell[-1] != ":" else "c" if cell[0] == ":" else "r" for cell in rule]


def _table(header: str, aligns: list[str], lines: deque[str]) -> Table:
    lines.popleft()
    rows = [_cells(header, len(aligns))]
    while lines and "|" in lines[0]:
        rows.append(_cells(lines.popleft(), len(aligns)))
    return Table(rows, aligns)


def _cells(line: str, columns: int) -> list[str]:
    """A row's cells. Any beyond the last column stay in it, bars and all."""
    row = line.strip().removeprefix("|")
    if not row.endswith("\\|"):
        row = row.removesuffix("|")
    bars = [bar.start() for bar in re.finditer(r"(?<!\\)\|", row)]
    if len(bars) >= columns:  # too many, so some belong to code or maths, as in $P(A|B)$
        inside = {place for piece in pieces(row) for place in range(piece.start, piece.end)}
        bars = [bar for bar in bars if bar not in inside][: columns - 1]
    edges = zip([-1, *bars], [*bars, len(row)], strict=True)
    return [_unescaped(row[start + 1 : end].strip()) for start, end in edges]


def _unescaped(cell: str) -> str:
    """The cell with each escaped bar as a bar, except in maths, where it is a norm."""
    parts: list[str] = []
    position = 0
    for piece in pieces(cell):
        if piece.kind in ("maths", "display"):
            parts += cell[position : piece.start].replace("\\|", "|"), cell[piece.start : piece.end]
            position = piece.end
    return "".join(parts) + cell[position:].replace("\\|", "|")
