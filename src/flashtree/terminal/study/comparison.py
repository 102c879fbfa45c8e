"""The learner's code and the solution: side by side if neither has to wrap, else one above."""

from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderResult
from rich.table import Table
from rich.text import Text

from flashtree.terminal.text import code_block

_MARGINS = 11  # the line numbers, the two rules and the gap


class Comparison(NamedTuple):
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
