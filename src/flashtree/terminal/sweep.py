"""A sweep as a table of the card's values, and as charts of those that are numbers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rich import box
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.table import Table

from flashtree import charts
from flashtree.replies.values import Value, format_value
from flashtree.snippets.example_run import SweepPoint
from flashtree.terminal.text import plain
from flashtree.terminal.working.parts import aligned, section
from flashtree.wording import shortened

_HEIGHT = 12
_MOST_CELLS_PER_POINT = 7
_MOST_CHARACTERS = 60
_AXIS_WIDTH = 11
_COLOURS = ("blue", "yellow", "magenta", "green", "red")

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
        heights = {name: list(map(line.get, range(len(ticks)))) for name, line in lines.items()}
        yield section(f"By {points[0].setting.name}", LineChart(ticks, heights))


@dataclass
class LineChart:
    """A line chart that is as wide as its points need and the window allows, in colour."""

    ticks: list[str]
    lines: dict[str, list[float | None]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        room = options.max_width - _AXIS_WIDTH - len(self.ticks[-1]) // 2
        width = max(2, min(room, _MOST_CELLS_PER_POINT * (len(self.ticks) - 1) + 1, 200))
        chart = plain(charts.line(self.ticks, self.lines, width=width, height=_HEIGHT))
        chart.highlight_regex("[┤│└─·]+", "dim")
        for mark, colour in zip(charts.MARKS, _COLOURS, strict=True):
            chart.highlight_words([mark], colour)
        yield chart
