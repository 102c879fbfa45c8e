"""Formulas on a line each, which break between their terms."""

from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderResult
from rich.text import Text

from flashtree.steps import Equation, Equations, Expression
from flashtree.terminal.markdown.layout import Indented
from flashtree.terminal.working.parts import STYLES, Flow, label, note
from flashtree.wording import given

LEAST_FORMULA_WIDTH = 36
BREAK = "\n"  # A space at which the line may break.
BETWEEN = {
    "add": f"{BREAK}+ ",
    "subtract": f"{BREAK}− ",
    "multiply": " × ",
    "divide": "/",
    "juxtapose": " ",
}
AROUND = {"negate": "−{}", "square": "({})²", "abs": "|{}|", "log2": "log₂({})", "exp": "exp({})"}


@dataclass
class Formulas:
    """Labelled formulas: side by side, or in a narrow terminal one below the other."""

    block: Equations

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        rows = [(row["label"], _pieces(row)) for row in self.block["rows"]]
        margin = max(cell_len(caption) for caption, _ in rows) + 2
        longest = max(Text(" ").join(pieces).cell_len for _, pieces in rows)
        beside = margin + min(longest, LEAST_FORMULA_WIDTH) <= options.max_width
        for caption, pieces in rows:
            if not caption:
                yield Flow(pieces, indent="  ")
            elif beside:
                padded = caption + " " * (margin - 1 - cell_len(caption))
                yield Flow([note(padded), *pieces], indent=" " * margin)
            else:
                yield Group(note(caption), Indented(Flow(pieces), 2))


def _pieces(row: Equation) -> list[Text]:
    value = Text(given(row["value"]), STYLES[row["role"]])
    if row["formula"] is None:
        remark = f"{row['remark']}, with {row['given']}" if row["given"] else row["remark"]
        return [value, note(f"({remark})")]
    terms = _written(row["formula"]).split(BREAK)
    if row["given"]:
        terms.insert(0, f"{row['given']};")
    return [*map(label, terms), Text.assemble("= " if row["exact"] else "≈ ", value)]


def _written(expression: Expression) -> str:
    if isinstance(expression, str):
        return expression
    if not isinstance(expression, dict):
        return given(expression)
    operator, (first, *rest) = expression["operator"], map(_written, expression["operands"])
    if operator == "brackets":
        return f"({first})"
    if operator in AROUND:
        return AROUND[operator].format(first.replace(BREAK, " "))
    signed = (f"({operand})" if operand.startswith("-") else operand for operand in rest)
    return BETWEEN[operator].join([first, *signed])
