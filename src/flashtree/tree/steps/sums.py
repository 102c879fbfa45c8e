"""The steps for calls of the formulas: a few in full, and none twice."""

from flashtree.steps import CriterionName, GroupFacts, MidpointsStep, NodesStep, SplitStep, Step
from flashtree.tree.formulas import Group, Midpoints, NodeSum, SplitSum

Sum = NodeSum | SplitSum | Midpoints

MOST_IN_FULL = 4
MOST_IN_TABLE = 10
MOST_ITEMS = 10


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
    steps: list[Step] = [*map(_midpoints, cuts[:MOST_IN_FULL]), *_nodes(nodes[:MOST_IN_FULL])]
    steps += _splits(splits)
    if more := dropped + len(cuts[MOST_IN_FULL:] + nodes[MOST_IN_FULL:] + splits[MOST_IN_TABLE:]):
        steps.append({"kind": "more", "count": more})
    return steps


def split_step(call: SplitSum, known: set[Group], rule: str | None = None) -> SplitStep:
    """A split's arithmetic. A group in `known` has been worked out before, and is only quoted."""
    step: SplitStep = {
        "kind": "split",
        "criterion": call.criterion,
        "children": [_group(group, group in known) for group in call.children[:MOST_ITEMS]],
        "child_count": len(call.children),
        "size": sum(group.size for group in call.children),
        "impurity": call.impurity,
        "parent": _group(call.parent, call.parent in known) if call.parent else None,
        "gain": call.gain or 0,
        "rule": rule,
    }
    known.update(filter(None, (*call.children, call.parent)))
    return step


def _distinct(splits: list[SplitSum]) -> list[SplitSum]:
    """A split's gain includes its weighted impurity, so where both were asked, keep the gain."""
    by_children: dict[object, SplitSum] = {}
    for call in splits:
        if call.parent or (call.criterion, call.children) not in by_children:
            by_children[call.criterion, call.children] = call
    return list(by_children.values())


def _splits(splits: list[SplitSum]) -> list[Step]:
    if len(splits) <= MOST_IN_FULL:
        known: dict[str, set[Group]] = {}
        return [split_step(call, known.setdefault(call.criterion, set())) for call in splits]
    listed = splits[:MOST_IN_TABLE]
    lowest = min(listed, key=lambda call: call.impurity)
    table: Step = {"kind": "splits", "splits": [split_step(call, set()) for call in listed]}
    return [table, split_step(lowest, set())]


def _nodes(calls: list[NodeSum]) -> list[NodesStep]:
    groups: dict[CriterionName, list[GroupFacts]] = {}
    for call in calls:
        groups.setdefault(call.criterion, []).append(_group(call.group))
    return [{"kind": "nodes", "criterion": name, "groups": own} for name, own in groups.items()]


def _group(group: Group, known: bool = False) -> GroupFacts:
    return {
        "items": list(group.items[:MOST_ITEMS]),
        "cut": len(group.items) > MOST_ITEMS,
        "size": group.size,
        "impurity": group.impurity,
        "centre": group.centre,
        "known": known,
    }


def _midpoints(call: Midpoints) -> MidpointsStep:
    return {
        "kind": "midpoints",
        "values": list(call.values[: MOST_ITEMS + 1]),
        "thresholds": list(call.thresholds[:MOST_ITEMS]),
        "count": len(call.thresholds),
    }
