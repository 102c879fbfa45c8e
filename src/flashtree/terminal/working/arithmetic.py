"""The formulas with the numbers filled in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from flashtree.steps import GroupFacts, MidpointsStep, NodesStep, SplitStep
from flashtree.terminal.markdown.layout import Indented
from flashtree.terminal.working.parts import (
    CENTRES,
    CRITERIA,
    RESULT,
    Flow,
    given,
    listed,
    note,
    rounded,
    section,
)

LEAST_FORMULA_WIDTH = 36
MOST_CLASS_TERMS = 6

Row = tuple[str, list[Text]]


@dataclass
class Equations:
    """Captioned formulas: side by side, or in a narrow terminal one below the other."""

    rows: Sequence[Row]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        margin = max(len(caption) for caption, _ in self.rows) + 2
        longest = max(Text(" ").join(pieces).cell_len for _, pieces in self.rows)
        beside = margin + min(longest, LEAST_FORMULA_WIDTH) <= options.max_width
        for caption, pieces in self.rows:
            if beside:
                yield Flow([note(caption.ljust(margin - 1)), *pieces], indent=" " * margin)
            else:
                yield Group(note(caption), Indented(Flow(pieces), 2))


def nodes(step: NodesStep) -> RenderableType:
    criterion = step["criterion"]
    rows = [_group_row("", group, criterion, RESULT) for group in step["groups"]]
    return section(CRITERIA[criterion].capitalize(), Equations(rows))


def split(step: SplitStep) -> RenderableType:
    criterion, children, parent = step["criterion"], step["children"], step["parent"]
    sides = ["yes", "no"] if step["rule"] else ["left", "right"]
    names = sides if len(children) == 2 else ["child"] * len(children)
    rows = [_group_row("parent", parent, criterion)] if parent else []
    for name, child in zip(names, children, strict=True):
        rows.append(_group_row(name, child, criterion))
    total = rounded(step["size"])
    terms = [
        f"{rounded(child['size'])}/{total} × {rounded(child['impurity'])}" for child in children
    ]
    pieces = _joined("+", terms, cut=step["child_count"] > len(children))
    rows.append(("weighted", equation(pieces, step["impurity"], "bold" if parent else RESULT)))
    if not parent:
        return section(f"Weighted {CRITERIA[criterion]}", Equations(rows))
    difference = _difference(parent["impurity"], step["impurity"])
    rows.append(("gain", equation(difference, step["gain"], RESULT)))
    title = f"Gain of {step['rule']}" if step["rule"] else "Gain"
    return section(title, Equations(rows), aside=f"by {CRITERIA[criterion]}")


def midpoints(step: MidpointsStep) -> RenderableType:
    values = step["values"]
    lines: list[RenderableType] = [
        Text.assemble(f"({given(lower)} + {operand(given(upper))})/2 = ", (given(middle), RESULT))
        for lower, upper, middle in zip(values, values[1:], step["thresholds"], strict=False)
    ]
    if more := step["count"] - len(lines):
        lines.append(note(f"… and {more:,} more"))
    lines = lines or [note("All the values are equal, so there is none.")]
    return section("Candidate thresholds", *lines, aside="midway between neighbouring values")


def items(group: GroupFacts) -> str:
    """A group's class counts or values, or for a node of a regression tree only their number."""
    if not group["items"]:
        return f"n = {rounded(group['size'])}"
    return listed(map(_item, group["items"]), group["cut"])


def _group_row(name: str, group: GroupFacts, criterion: str, style: str = "bold") -> Row:
    caption = f"{name} {items(group)}".strip()
    if group["known"]:
        return caption, [Text(rounded(group["impurity"]), style), note("(as above)")]
    if criterion not in CENTRES:
        return caption, equation(_class_formula(group, criterion), group["impurity"], style)
    centre = f"{CENTRES[criterion]} {rounded(group['centre'] or 0)}"
    formula = _error_formula(group, criterion) if group["items"] else [CRITERIA[criterion]]
    return caption, [Text(f"{centre};"), *equation(formula, group["impurity"], style)]


def _class_formula(group: GroupFacts, criterion: str) -> list[str]:
    shares = [f"({_item(count)}/{_item(group['size'])})" for count in group["items"] if count]
    shares, cut = shares[:MOST_CLASS_TERMS], group["cut"] or len(shares) > MOST_CLASS_TERMS
    if criterion == "gini":
        return _joined("−", ["1", *(f"{share}²" for share in shares)], cut)
    first, *rest = _joined("−", [f"{share} log₂{share}" for share in shares], cut)
    return [f"−{first}", *rest]


def _error_formula(group: GroupFacts, criterion: str) -> list[str]:
    form = "({} − {})²" if criterion == "squared_error" else "|{} − {}|"
    centre = operand(rounded(group["centre"] or 0))
    terms = [form.format(_item(value), centre) for value in group["items"]]
    return bracketed_sum(terms, group["cut"], f" / {rounded(group['size'])}")


def _difference(larger: float, smaller: float) -> list[str]:
    """A subtraction, with enough digits for a reader who checks it to get the result shown."""
    for extra_digits in range(4):
        terms = [rounded(larger, extra_digits), rounded(smaller, extra_digits)]
        if rounded(float(terms[0]) - float(terms[1])) == rounded(larger - smaller):
            break
    return _joined("−", terms)


def _joined(operator: str, terms: Sequence[str], cut: bool = False) -> list[str]:
    first, *rest = [*terms, *["…"] * cut]
    return [first, *(f"{operator} {term}" for term in rest)]


def bracketed_sum(terms: Sequence[str], cut: bool, after: str = "") -> list[str]:
    pieces = _joined("+", terms, cut)
    pieces[0] = "(" + pieces[0]
    pieces[-1] += ")" + after
    return pieces


def equation(pieces: Sequence[str], value: float, style: str) -> list[Text]:
    shown = rounded(value)
    is_exact = math.isclose(float(shown), value)
    return [*map(Text, pieces), Text.assemble("= " if is_exact else "≈ ", (shown, style))]


def _item(value: float) -> str:
    """As written, unless it has the endless decimals of a computed weight."""
    return given(value) if float(given(value)) == value else rounded(value)


def operand(number: str) -> str:
    return f"({number})" if number.startswith("-") else number
