"""Making equations and tables, and choosing the steps of the brief working."""

import math
from collections.abc import Collection, Mapping, Sequence

from flashtree.steps import (
    Column,
    Equation,
    Equations,
    Expression,
    Operation,
    Operator,
    Role,
    Step,
    Table,
)
from flashtree.wording import rounded

# The priorities of the brief working: what the code asked for, the most telling first.
PREDICTION, COMPARISON, RANKING, SPLIT, SUM, MODEL = range(6)


def settle_brief(steps: list[Step]) -> None:
    """Models are in the brief working only if the code asked nothing more, the latest first."""
    models = [each for each in steps if each["priority"] == MODEL]
    was_asked = any(each["priority"] not in (None, MODEL) for each in steps)
    for age, model in enumerate(reversed(models)):
        model["priority"] = None if was_asked else MODEL + age


def apply(operator: Operator, *operands: Expression) -> Operation:
    return Operation(operator=operator, operands=list(operands))


def figure(value: float) -> float:
    """A computed number, as a formula shows it."""
    return float(rounded(value))


def bracketed_sum(terms: Sequence[Expression], cut: bool = False) -> Operation:
    return apply("brackets", apply("add", *terms, "…") if cut else apply("add", *terms))


def equation(label: str, formula: Expression, value: float, role: Role = "key") -> Equation:
    shown = figure(value)
    exact = math.isclose(shown, value)
    return Equation(
        label=label, given="", formula=formula, value=shown, exact=exact, role=role, remark=""
    )


def equations(rows: list[Equation]) -> Equations:
    return Equations(kind="equations", rows=rows)


def table(
    cells: Mapping[str, list[str]],
    text: Collection[str],
    optional: Collection[str] = (),
    chosen: Sequence[int] = (),
    gap_before: int | None = None,
) -> Table:
    """`cells` are by heading. The columns that `text` does not name hold numbers."""
    columns = [
        Column(heading=name, cells=own, numeric=name not in text, optional=name in optional)
        for name, own in cells.items()
    ]
    return Table(kind="table", columns=columns, chosen=list(chosen), gap_before=gap_before)
