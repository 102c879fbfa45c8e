"""Rectangles of text that can be set beside and above one another."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

# The top, middle, bottom and centre pieces of a tall bracket.
_TALL_BRACKETS = {
    "(": "⎛⎜⎝⎜",
    ")": "⎞⎟⎠⎟",
    "[": "⎡⎢⎣⎢",
    "]": "⎤⎥⎦⎥",
    "{": "⎧⎪⎩⎨",
    "}": "⎫⎪⎭⎬",
    "⌊": "⎢⎢⎣⎢",
    "⌋": "⎥⎥⎦⎥",
    "⌈": "⎡⎢⎢⎢",
    "⌉": "⎤⎥⎥⎥",
    "|": "││││",
    "‖": "║║║║",
}


class Box(NamedTuple):
    """Lines of equal width. `baseline` is the one that lines up with the neighbours'."""

    lines: tuple[str, ...]
    baseline: int = 0

    @property
    def width(self) -> int:
        return cell_len(self.lines[0])

    @property
    def height(self) -> int:
        return len(self.lines)


def box(text: str) -> Box:
    return Box((text,))


def widened(content: Box, width: int, align: str = "c") -> Box:
    spare = width - content.width
    left = {"l": 0, "c": spare // 2, "r": spare}[align]
    lines = (" " * left + line + " " * (spare - left) for line in content.lines)
    return Box(tuple(lines), content.baseline)


def stack(boxes: Sequence[Box], baseline: int, align: str = "c") -> Box:
    width = max(each.width for each in boxes)
    lines = (line for each in boxes for line in widened(each, width, align).lines)
    return Box(tuple(lines), baseline)


def beside(boxes: Sequence[Box]) -> Box:
    if not boxes:
        return box("")
    above = max(each.baseline for each in boxes)
    below = max(each.height - each.baseline for each in boxes)
    columns = []
    for each in boxes:
        blank = (" " * each.width,)
        under = below - each.height + each.baseline
        columns.append(blank * (above - each.baseline) + each.lines + blank * under)
    return Box(tuple(map("".join, zip(*columns, strict=True))), above)


def bracketed(left: str, content: Box, right: str) -> Box:
    return beside([_bracket(left, content), content, _bracket(right, content)])


def _bracket(bracket: str, content: Box) -> Box:
    if content.height == 1 or bracket not in _TALL_BRACKETS:
        return box(bracket)
    top, middle, bottom, centre = tuple(_TALL_BRACKETS[bracket])
    pieces = [middle] * content.height
    pieces[content.height // 2] = centre
    pieces[0], pieces[-1] = top, bottom
    return Box(tuple(pieces), content.baseline)
