"""A table, with as many of its optional columns as fit."""

from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table

from flashtree import steps
from flashtree.terminal.working.parts import CHOSEN, label


@dataclass
class FittedTable:
    """Numbers go right and stay whole. Text may wrap."""

    block: steps.Table

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        columns = list(self.block["columns"])
        while columns[-1]["optional"] and _width(columns) > options.max_width:
            columns.pop()
        table = Table(box=None, header_style="dim", pad_edge=False)
        for column in columns:
            table.add_column(
                label(column["heading"]),
                justify="right" if column["numeric"] else "left",
                no_wrap=column["numeric"],
                overflow="fold",
            )
        for at, row in enumerate(zip(*(column["cells"] for column in columns), strict=True)):
            if at == self.block["gap_before"]:
                table.add_row("⋮")
            table.add_row(*map(label, row), style=CHOSEN if at in self.block["chosen"] else "")
        yield table


def _width(columns: list[steps.Column]) -> int:
    return sum(max(map(cell_len, [each["heading"], *each["cells"]])) + 2 for each in columns) - 2
