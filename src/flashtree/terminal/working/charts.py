"""Importances as bars, and decision regions as a map."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from flashtree.charts import bar_of
from flashtree.steps import ImportancesStep, RegionsStep
from flashtree.terminal.working.parts import (
    RESULT,
    class_mark,
    label,
    legend,
    note,
    rounded,
    section,
)
from flashtree.wording import counted

BAR_WIDTH = 20
MAP_WIDTH = 60
SHADES = "·░▒▓█"
ASKED = "◆"


def importances(step: ImportancesStep) -> RenderableType:
    rows = list(step["shares"].items())
    if step["others"]:
        rows.append((counted(step["others"], "other"), step["others_share"]))
    largest = max(abs(share) for _, share in rows) or 1
    table = Table.grid(padding=(0, 2))
    table.add_column(overflow="fold")
    table.add_column(no_wrap=True)
    for name, share in rows:
        bar = bar_of(BAR_WIDTH * max(share, 0) / largest)
        table.add_row(label(name), Text.assemble(f"{share:.3f} ", (bar, "cyan")))
    if step["by_shuffling"]:
        return section("Permutation importances", table, aside="the score lost by shuffling each")
    caveat = [note("Another choice among the tied splits may change these.")] * step["tied"]
    return section("Feature importances", table, *caveat, aside="shares of the impurity removed")


def regions(step: RegionsStep) -> RenderableType:
    count = len(step["legend"])
    marks = [_shade(n, count) if step["ordered"] else class_mark(n) for n in range(count)]
    keys = list(zip(marks, step["legend"], strict=True))
    if step["point"]:
        keys.append((Text(ASKED, RESULT), "the row"))
    return section("Decision regions", Map(step, marks), legend(keys))


def _shade(number: int, count: int) -> Text:
    return Text(SHADES[round(number * (len(SHADES) - 1) / max(1, count - 1))], "cyan")


@dataclass
class Map:
    step: RegionsStep
    marks: list[Text]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        across, down = self.step["across"], self.step["down"]
        left, right, bottom, top = map(
            rounded, (across["low"], across["high"], down["low"], down["high"])
        )
        margin = max(len(bottom), len(top))
        width = max(1, min(MAP_WIDTH, options.max_width - margin - 2))
        ticks = [top, *[""] * (len(self.step["grid"]) - 2), bottom]
        yield label(down["name"])
        for tick, cells in zip(ticks, self._lines(width), strict=True):
            yield Text.assemble(note(f"{tick:>{margin}} {'┤' if tick else '│'}"), *cells)
        yield note(" " * margin + " └" + "─" * width)
        name = label(across["name"])
        spare = max(2, width - len(left) - len(right) - name.cell_len)
        before, after = " " * (spare // 2), " " * (spare - spare // 2)
        yield Text.assemble(" " * (margin + 2), note(left), before, name, after, note(right))

    def _lines(self, width: int) -> Iterator[list[Text]]:
        grid, asked = self.step["grid"], self.step["point"]
        for number, codes in enumerate(grid):
            picked = (codes[int((column + 0.5) * len(codes) / width)] for column in range(width))
            cells = [self.marks[int(code)] for code in picked]
            if asked and number == _cell(1 - asked[1], len(grid)):
                cells[_cell(asked[0], width)] = Text(ASKED, RESULT)
            yield cells


def _cell(fraction: float, count: int) -> int:
    return min(int(fraction * count), count - 1)
