"""A sweep as a table of the card's values, and as charts of those that are numbers."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rich import box
from rich.console import RenderableType
from rich.table import Table

from flashtree import charts
from flashtree.replies.values import Value, format_value
from flashtree.snippets.example_run import SweepPoint
from flashtree.terminal.text import plain
from flashtree.terminal.working.charts import chart
from flashtree.terminal.working.parts import section
from flashtree.wording import aligned, shortened

_MOST_CHARACTERS = 60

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
        yield section(f"By {points[0].setting.name}", chart(charts.line(ticks, heights).block))
