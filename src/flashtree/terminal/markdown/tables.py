"""Tables whose cells wrap. One too wide for that becomes a list of records."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.text import Text

from flashtree.terminal.markdown.layout import segments, wrapped

_GAP = " │ "
_LONG_WORD = 16  # a longer word may be broken to keep the columns


@dataclass
class Columns:
    """The first row is the header. `aligns` has l, c or r for each column."""

    rows: list[list[Text]]
    aligns: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        widths = self._widths(options.max_width - len(_GAP) * (len(self.aligns) - 1))
        if widths is None:
            yield from self._records()
            return
        rule = Text("─┼─".join("─" * width for width in widths), "dim")
        rows = [
            [list(wrapped(console, cell, width)) for cell, width in zip(row, widths, strict=False)]
            for row in self.rows
        ]
        any_wraps = any(len(cell) > 1 for row in rows[1:] for cell in row)
        for number, row in enumerate(rows):
            if number == 1 or (number and any_wraps):
                yield from segments(console, rule)
            for line in zip_longest(*row, fillvalue=Text()):
                yield from self._line(console, line, widths)

    def _widths(self, room: int) -> list[int] | None:
        if room < len(self.aligns):
            return None
        columns = list(zip_longest(*self.rows, [Text()] * len(self.aligns), fillvalue=Text()))
        wanted = [max(1, *(cell.cell_len for cell in column)) for column in columns]
        widths = [max(map(_least_width, column)) for column in columns]
        if sum(widths) > room:
            return None
        for _ in range(min(room, sum(wanted)) - sum(widths)):
            short = (column for column, width in enumerate(widths) if width < wanted[column])
            widths[min(short, key=widths.__getitem__)] += 1
        return widths

    def _line(
        self, console: Console, cells: tuple[Text, ...], widths: list[int]
    ) -> Iterator[Segment]:
        line = Text()
        for column, width in enumerate(widths):
            cell = cells[column] if column < len(cells) else Text()
            spare = width - cell.cell_len
            left = {"l": 0, "c": spare // 2, "r": spare}[self.aligns[column]]
            line.append(_GAP if column else "", "dim")
            line.append(" " * left).append_text(cell).append(" " * (spare - left))
        line.rstrip()
        return segments(console, line)

    def _records(self) -> Iterator[Text]:
        header, *body = self.rows
        # The header goes once above the records where repeating it would swamp them.
        repeats = bool(body) and all(len(row) == len(header) for row in body)
        repeats = repeats and max(map(len, header)) <= 2 * _LONG_WORD
        for number, row in enumerate(body if repeats else self.rows):
            if number:
                yield Text()
            for column, cell in enumerate(row):
                label = (header[column], ": ") if repeats and header[column] else ()
                yield Text.assemble(*label, cell, overflow="fold", no_wrap=False)


def _least_width(cell: Text) -> int:
    return min(max(map(cell_len, cell.plain.split()), default=1) or 1, _LONG_WORD)
