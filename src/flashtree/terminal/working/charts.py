"""Charts in colour and as wide as the window allows, and regions as a map."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from flashtree.charts import MARKS, bar_of, plot
from flashtree.steps import Chart, Regions
from flashtree.terminal.text import plain
from flashtree.terminal.working.parts import CHOSEN, CLASS_COLOURS, class_mark, label, legend, note
from flashtree.wording import rounded

BAR_WIDTH = 20
HEIGHT = 12
MOST_CELLS_PER_POINT = 7
WIDEST_PLOT = 200
AXIS_WIDTH = 11
MAP_WIDTH = 60
SHADES = "·░▒▓█"
POINT = "◆"


def chart(block: Chart) -> RenderableType:
    if block["mark"] != "bar":
        return _Plot(block)
    values = [y for _, y in block["series"][0]["points"]]
    largest = max(map(abs, values)) or 1
    table = Table.grid(padding=(0, 2))
    table.add_column(overflow="fold")
    table.add_column(no_wrap=True)
    for tick, value in zip(block["ticks"], values, strict=True):
        bar = bar_of(BAR_WIDTH * max(value, 0) / largest)
        table.add_row(label(tick["label"]), Text.assemble(f"{value:.3f} ", (bar, "cyan")))
    return table


@dataclass
class _Plot:
    block: Chart

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        ticks = self.block["ticks"]
        room = min(options.max_width - AXIS_WIDTH, WIDEST_PLOT)
        if ticks:
            room = min(
                room - len(ticks[-1]["label"]) // 2, MOST_CELLS_PER_POINT * (len(ticks) - 1) + 1
            )
        text = plain(plot(self.block, max(2, room), HEIGHT))
        text.highlight_regex("[┤│└─·]+", "dim")
        for mark, colour in zip(MARKS, CLASS_COLOURS, strict=False):
            text.highlight_words([mark], colour)
        yield text


@dataclass
class Map:
    block: Regions

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        block, x, y = self.block, self.block["x"], self.block["y"]
        count = len(block["legend"])
        marks = [_shade(n, count) if block["ordered"] else class_mark(n) for n in range(count)]
        left, right, bottom, top = map(rounded, (x["low"], x["high"], y["low"], y["high"]))
        margin = max(len(bottom), len(top))
        width = max(1, min(MAP_WIDTH, options.max_width - margin - 2))
        ticks = [top, *[""] * (HEIGHT - 2), bottom]
        yield label(y["name"])
        for tick, cells in zip(ticks, self._lines(marks, width), strict=True):
            yield Text.assemble(note(f"{tick:>{margin}} {'┤' if tick else '│'}"), *cells)
        yield note(" " * margin + " └" + "─" * width)
        name = label(x["name"])
        spare = max(2, width - len(left) - len(right) - name.cell_len)
        before, after = " " * (spare // 2), " " * (spare - spare // 2)
        yield Text.assemble(" " * (margin + 2), note(left), before, name, after, note(right))
        keys = list(zip(marks, block["legend"], strict=True))
        if block["point"]:
            keys.append((Text(POINT, CHOSEN), block["point_means"]))
        yield legend(keys)

    def _lines(self, marks: list[Text], width: int) -> Iterator[list[Text]]:
        grid, point = self.block["grid"], self.block["point"]
        for line in range(HEIGHT):
            codes = grid[_cell((line + 0.5) / HEIGHT, len(grid))]
            picked = (codes[_cell((column + 0.5) / width, len(codes))] for column in range(width))
            cells = [marks[int(code)] for code in picked]
            if point and line == _cell(1 - point[1], HEIGHT):
                cells[_cell(point[0], width)] = Text(POINT, CHOSEN)
            yield cells


def _shade(number: int, count: int) -> Text:
    return Text(SHADES[round(number * (len(SHADES) - 1) / max(1, count - 1))], "cyan")


def _cell(fraction: float, count: int) -> int:
    return min(int(fraction * count), count - 1)
