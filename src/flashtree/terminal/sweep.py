"""A sweep as a table of the card's values, and as charts of those that are numbers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, pairwise

from rich import box
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from flashtree.replies.display import format_value
from flashtree.replies.expected import Value
from flashtree.snippets.example_run import SweepPoint
from flashtree.terminal.text import plain
from flashtree.terminal.working.parts import aligned, label, legend, section
from flashtree.wording import shortened

_HEIGHT = 12
_MOST_CELLS_PER_POINT = 7
_MOST_CHARACTERS = 60
# Each line has a shape as well as a colour, so that nothing is lost without colour.
_MARKS = (("●", "blue"), ("○", "yellow"), ("▲", "magenta"), ("□", "green"), ("◆", "red"))
_SHARED_MARK = ("◉", "bold")

Series = dict[int, float]  # by the number of the point, since the code may fail at some


def brief(value: Value) -> str:
    text = f"{value:.6g}" if isinstance(value, float) else " ".join(format_value(value).split())
    return shortened(text, _MOST_CHARACTERS)


def sweep_table(points: Sequence[SweepPoint]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    columns = _columns(points)
    for name in (points[0].setting.name, *columns):
        table.add_column(plain(name), justify="right", overflow="fold")
    cells = [_cells(values) for values in columns.values()]
    for number, point in enumerate(points):
        row = (plain(column.get(number, "fails")) for column in cells)
        table.add_row(plain(point.setting.value, "cyan"), *row)
    return table


def _columns(points: Sequence[SweepPoint]) -> dict[str, dict[int, Value]]:
    """The values that the sweep changes, each once. If it changes none, just the first."""
    columns: dict[str, dict[int, Value]] = {}
    for number, point in enumerate(points):
        for name, value in point.values.items():
            if name != point.setting.name:
                columns.setdefault(name, {})[number] = value
    changing: dict[str, dict[int, Value]] = {}
    for name, values in columns.items():
        if any(a != b for a, b in pairwise(values.values())) and values not in changing.values():
            changing[name] = values
    return changing or dict(list(columns.items())[:1])


def _cells(values: dict[int, Value]) -> dict[int, str]:
    series = _as_series(values)
    if series and float in map(type, values.values()):
        return dict(zip(series, aligned(list(series.values())), strict=True))
    return {number: brief(value) for number, value in values.items()}


def _as_series(values: dict[int, Value]) -> Series:
    series = {
        number: float(value)
        for number, value in values.items()
        if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300
    }
    return series if len(series) == len(values) else {}


def sweep_charts(points: Sequence[SweepPoint]) -> Iterator[RenderableType]:
    """Values of like size share a chart: two accuracies do, but a count of leaves gets its own."""
    by_size: dict[int, dict[str, Series]] = {}
    for name, values in _columns(points).items():
        if len(series := _as_series(values)) > 1:
            size = math.ceil(math.log10(max(1, *map(abs, series.values()))) / 2)
            by_size.setdefault(size, {})[name] = series
    ticks = [point.setting.value for point in points]
    for lines in by_size.values():
        key = legend((Text(*mark), name) for mark, name in zip(cycle(_MARKS), lines))
        chart = _Chart(list(lines.values()), ticks)
        yield section(f"By {points[0].setting.name}", key, chart)


@dataclass
class _Chart:
    lines: list[Series]
    ticks: list[str]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        heights = [height for line in self.lines for height in line.values()]
        low, high = min(heights), max(heights)
        whole = all(height.is_integer() for height in heights)
        top, bottom = (f"{high:.0f}", f"{low:.0f}") if whole else aligned([high, low])
        margin = max(len(top), len(bottom))
        room = max(options.max_width - margin - 3 - len(self.ticks[-1]), 2)
        spacing = min(room / (len(self.ticks) - 1), _MOST_CELLS_PER_POINT)
        places = [round(number * spacing) for number in range(len(self.ticks))]
        cells = self._cells(places, low, high)
        last_row = _HEIGHT - 1 if high > low else 0
        for row in range(last_row, -1, -1):
            figure = {last_row: top, 0: bottom}.get(row, "")
            axis = (f"{figure:>{margin}} {'┤' if figure else '│'} ", "dim")
            yield Text.assemble(axis, *(cells.get((row, x), " ") for x in range(places[-1] + 1)))
        yield Text(" " * margin + " └" + "─" * (places[-1] + 2), "dim")
        yield label(" " * (margin + 3) + self._tick_line(places), "dim")

    def _cells(
        self, places: list[int], low: float, high: float
    ) -> dict[tuple[int, int], tuple[str, str]]:
        """What to draw, by row and column: each point's mark, and dots that join them."""

        def row(height: float) -> int:
            return round((height - low) / ((high - low) or 1) * (_HEIGHT - 1))

        dots: dict[tuple[int, int], tuple[str, str]] = {}
        marks: dict[tuple[int, int], tuple[str, str]] = {}
        for mark, line in zip(cycle(_MARKS), self.lines):
            points = [(places[number], height) for number, height in line.items()]
            for (left, start), (right, end) in pairwise(points):
                for x in range(left + 1, right):
                    dots[row(start + (end - start) * (x - left) / (right - left)), x] = "·", mark[1]
            for x, height in points:
                is_free = marks.get((row(height), x), mark) == mark
                marks[row(height), x] = mark if is_free else _SHARED_MARK
        return dots | marks

    def _tick_line(self, places: list[int]) -> str:
        line = ""
        for place, tick in zip(places, self.ticks, strict=True):
            if place > len(line) or not line:
                line = line.ljust(place) + tick
        return line
