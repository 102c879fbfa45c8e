"""What the learner wrote and what was wanted: side by side if there is room, else one above."""

from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from flashtree.terminal.text import code_block

_MARGINS = 11  # the line numbers, the two rules and the gap
_CELLS_FOR_TWO_TEXTS = 88


class Beside(NamedTuple):
    yours: RenderableType
    wanted: RenderableType

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if options.max_width < _CELLS_FOR_TWO_TEXTS:
            yield Group(self.yours, Text(), self.wanted)
            return
        table = Table.grid(padding=(0, 3), expand=True)
        table.add_column(ratio=2, overflow="fold")
        table.add_column(ratio=3, overflow="fold")
        table.add_row(self.yours, self.wanted)
        yield table


class Comparison(NamedTuple):
    """Of code, which must not wrap."""

    reply: str
    solution: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        solution = Group(Text("Solution", "bold"), code_block(self.solution))
        if not self.reply:
            yield solution
            return
        yours = Group(Text("Yours", "bold"), code_block(self.reply, first_line=1))
        left, right = (max(map(cell_len, code.expandtabs(4).split("\n"))) for code in self)
        if left + right + _MARGINS > options.max_width:
            yield Group(yours, solution)
            return
        table = Table.grid()
        table.add_column(width=left + _MARGINS - 2)
        table.add_column(width=options.max_width - left - _MARGINS + 2)
        table.add_row(yours, solution)
        yield table
