"""The steps for calls of the formulas: a few in full, and none twice."""

from flashtree.steps import Block, Equation, Expression, Role, Step, equations_in, remark, step
from flashtree.tree.formulas import Group, Midpoints, NodeSum, SplitSum
from flashtree.tree.steps.blocks import (
    COMPARISON,
    SPLIT,
    SUM,
    apply,
    bracketed_sum,
    equation,
    equations,
    figure,
    table,
)
from flashtree.wording import aligned, counted, decimals, given, listed, rounded

Sum = NodeSum | SplitSum | Midpoints

MOST_IN_FULL = 4
MOST_IN_TABLE = 10
MOST_ITEMS = 10
CHILDREN_OF_LONG_SPLIT = 3
MOST_CLASS_TERMS = 6
CRITERIA = {
    "gini": "Gini impurity",
    "entropy": "entropy",
    "log_loss": "entropy",
    "squared_error": "squared error",
    "absolute_error": "absolute error",
}
CENTRES = {"squared_error": "mean", "absolute_error": "median"}


def sum_steps(sums: list[Sum], dropped: int) -> list[Step]:
    splits = _distinct([call for call in sums if isinstance(call, SplitSum)])
    in_splits = {
        NodeSum(call.criterion, group)
        for call in splits
        for group in (*call.children, call.parent)
        if group
    }
    nodes = [call for call in sums if isinstance(call, NodeSum) and call not in in_splits]
    cuts = [call for call in sums if isinstance(call, Midpoints)]
    steps = [*map(_midpoints, cuts[:MOST_IN_FULL]), *_nodes(nodes[:MOST_IN_FULL])]
    if len(splits) <= MOST_IN_FULL:
        steps += map(split_step, splits)
    else:
        compared = splits[:MOST_IN_TABLE]
        steps += _comparison(compared), split_step(min(compared, key=lambda c: c.impurity))
    if more := dropped + len(cuts[MOST_IN_FULL:] + nodes[MOST_IN_FULL:] + splits[MOST_IN_TABLE:]):
        steps.append(step("", remark(f"… and {counted(more, 'more calculation')} like these")))
    return steps


def quote_repeats(steps: list[Step]) -> None:
    """A sum that was worked above keeps only its value."""
    worked = []
    for row in equations_in(steps):
        if (row["formula"], row["value"]) in worked:
            row.update({"formula": None, "remark": "as above"})
        elif isinstance(row["formula"], dict):  # Words alone are no sum.
            worked.append((row["formula"], row["value"]))


def split_step(call: SplitSum, rule: str | None = None) -> Step:
    """A split with a `rule` is a fitted tree's, whose arithmetic the code did not ask for."""
    criterion, children, parent = call.criterion, call.children, call.parent
    if len(children) > MOST_ITEMS:  # The sum is cut short anyway, so a few show the pattern.
        children = children[:CHILDREN_OF_LONG_SPLIT]
    sides = ["yes", "no"] if rule else ["left", "right"]
    names = sides if len(children) == 2 else ["child"] * len(children)
    rows = [_impurity("parent", parent, criterion)] if parent else []
    rows += [_impurity(name, child, criterion) for name, child in zip(names, children, strict=True)]
    total = figure(sum(child.size for child in call.children))
    terms: list[Expression] = [
        apply("multiply", apply("divide", figure(child.size), total), figure(child.impurity))
        for child in children
    ]
    if len(call.children) > len(children):
        terms.append("…")
    role: Role = "key" if parent else "chosen"
    rows.append(equation("weighted", apply("add", *terms), call.impurity, role))
    if not parent:
        return step(f"Weighted {CRITERIA[criterion]}", equations(rows), priority=SPLIT)
    difference = _difference(parent.impurity, call.impurity)
    rows.append(equation("gain", difference, call.gain or 0, "chosen"))
    title, priority = (f"Gain of {rule}", None) if rule else ("Gain", SPLIT)
    return step(title, equations(rows), aside=f"by {CRITERIA[criterion]}", priority=priority)


def _distinct(splits: list[SplitSum]) -> list[SplitSum]:
    """A split's gain includes its weighted impurity, so where both were asked, keep the gain."""
    by_children: dict[object, SplitSum] = {}
    for call in splits:
        if call.parent or (call.criterion, call.children) not in by_children:
            by_children[call.criterion, call.children] = call
    return list(by_children.values())


def _comparison(calls: list[SplitSum]) -> Step:
    criteria = [CRITERIA[call.criterion] for call in calls]
    cells = {
        "children": [" ".join(map(_items, call.children[:MOST_ITEMS])) for call in calls],
        "weighted": aligned([call.impurity for call in calls]),
    }
    if all(call.parent for call in calls):
        cells["gain"] = aligned([call.gain or 0 for call in calls])
    aside = f"by {criteria[0]}"
    if len(set(criteria)) > 1:
        cells["criterion"], aside = criteria, ""
    listing = table(cells, text=["children", "criterion"])
    return step("Splits compared", listing, aside=aside, priority=COMPARISON)


def _nodes(calls: list[NodeSum]) -> list[Step]:
    rows: dict[str, list[Equation]] = {}
    for criterion, group in calls:
        rows.setdefault(CRITERIA[criterion], []).append(_impurity("", group, criterion, "chosen"))
    return [step(name.capitalize(), equations(own), priority=SUM) for name, own in rows.items()]


def _midpoints(call: Midpoints) -> Step:
    rows = []
    for at, middle in enumerate(call.thresholds[:MOST_ITEMS]):
        formula = apply("divide", bracketed_sum(call.values[at : at + 2]), 2)
        rows.append(equation("", formula, middle, "chosen"))
        rows[-1].update({"value": middle, "exact": True})  # A threshold is never rounded.
    blocks: list[Block] = [equations(rows)]
    if not rows:
        blocks = [remark("All the values are equal, so there is none.")]
    if more := len(call.thresholds) - len(rows):
        blocks.append(remark(f"… and {more:,} more"))
    aside = "midway between neighbouring values"
    return step("Candidate thresholds", *blocks, aside=aside, priority=SUM)


def _impurity(name: str, group: Group, criterion: str, role: Role = "key") -> Equation:
    label = f"{name} {_items(group)}".strip()
    if group.centre is None:
        return equation(label, _class_formula(group, criterion), group.impurity, role)
    row = equation(label, _error_formula(group, group.centre, criterion), group.impurity, role)
    row["given"] = f"{CENTRES[criterion]} {rounded(group.centre)}"
    return row


def _class_formula(group: Group, criterion: str) -> Expression:
    counts = [count for count in group.items if count]
    shares = [apply("divide", _item(n), _item(group.size)) for n in counts[:MOST_CLASS_TERMS]]
    terms: list[Expression]
    if criterion == "gini":
        terms = [1, *(apply("square", share) for share in shares)]
    else:
        terms = [apply("juxtapose", apply("brackets", p), apply("log2", p)) for p in shares]
        terms[0] = apply("negate", terms[0])
    if len(counts) > len(shares):
        terms.append("…")
    return apply("subtract", *terms)


def _error_formula(group: Group, centre: float, criterion: str) -> Expression:
    if not group.items:
        return CRITERIA[criterion]
    gaps = [apply("subtract", _item(value), figure(centre)) for value in group.items[:MOST_ITEMS]]
    terms = [apply("square" if criterion == "squared_error" else "abs", gap) for gap in gaps]
    return apply("divide", bracketed_sum(terms, len(group.items) > len(terms)), figure(group.size))


def _difference(larger: float, smaller: float) -> Expression:
    """A subtraction, with enough digits for a reader who checks it to get the result shown."""
    for extra_digits in range(4):
        terms = [round(value, decimals([value]) + extra_digits) for value in (larger, smaller)]
        if rounded(terms[0] - terms[1]) == rounded(larger - smaller):
            break
    return apply("subtract", *terms)


def _items(group: Group) -> str:
    """A group's class counts or values, or for a node of a regression tree only their number."""
    if not group.items:
        return f"n = {rounded(group.size)}"
    shown = group.items[:MOST_ITEMS]
    return listed((given(_item(value)) for value in shown), len(group.items) > len(shown))


def _item(value: float) -> float:
    """As written, unless it has the endless decimals of a computed weight."""
    return value if float(given(value)) == value else figure(value)
