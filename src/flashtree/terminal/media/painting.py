"""Put pictures into laid-out text.

rich lays out a picture as rows of spaces, each with a mark of no width. So a picture can stand in
a box and be paged like any text. Just before the text is written, its marks become the picture.
"""

import re
from collections.abc import Iterator
from weakref import WeakValueDictionary

from rich.segment import ControlType, Segment

_MARK = "\0(\\d+) (\\d+)\0"  # a drawing, and one of its rows. No card's text can hold a NUL
_drawings: "WeakValueDictionary[int, Drawing]" = WeakValueDictionary()


class Drawing:
    eraser = ""  # what takes it off the screen, if clearing the text does not

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        _drawings[id(self)] = self

    def sequence(self, first: int, stop: int) -> str:
        """What draws these rows, with their top left corner at the cursor."""
        raise NotImplementedError

    def segments(self) -> Iterator[Segment]:
        for row in range(self.rows):
            mark = Segment(f"\0{id(self)} {row}\0", None, [(ControlType.CURSOR_BACKWARD,)])
            yield from (Segment(" " * self.columns), mark, Segment.line())


def painted(text: str) -> tuple[str, str]:
    """The text with its pictures, and what will erase them."""
    if "\0" not in text:
        return text, ""
    pieces, eraser = re.split(_MARK, text), ""
    marks = [(int(pieces[at]), int(pieces[at + 1])) for at in range(1, len(pieces), 3)]
    written, height = [pieces[0]], 0
    for (number, row), following, after in zip(marks, [*marks[1:], ()], pieces[3::3], strict=True):
        height += 1
        if following != (number, row + 1):  # its last row in view, so all its room is made
            drawing = _drawings[number]
            written.append(_in_place(drawing, row + 1 - height, row + 1))
            height, eraser = 0, drawing.eraser
        written.append(after)
    return "".join(written), eraser


def inlined(text: str) -> str:
    """The text with its pictures and no move of the cursor, for a pager. They must be blocks."""

    def row(mark: re.Match[str]) -> str:
        drawing, number = _drawings[int(mark[2])], int(mark[3])
        return mark[1][: -drawing.columns] + drawing.sequence(number, number + 1)

    return re.sub(f"( *){_MARK}", row, text) if "\0" in text else text


def _in_place(drawing: Drawing, first: int, stop: int) -> str:
    # Step down and save the cursor there, since a sixel on the last line would scroll the screen.
    to_corner = f"\x1b[{stop - first}A\x1b[{drawing.columns}D"
    return f"\x1bD\x1b7{to_corner}{drawing.sequence(first, stop)}\x1b8\x1b[A"
