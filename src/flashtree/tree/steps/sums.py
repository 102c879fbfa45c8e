"""The steps for calls of the formulas: a few in full, and none twice."""

from flashtree.tree.working import MOST_SUMS, Group, Midpoints, NodeSum, Recorder, SplitSum, Step

MOST_IN_FULL = 4
MOST_IN_TABLE = 10
MOST_ITEMS = 10


def steps(recorder: Recorder) -> list[Step]:
    splits = _distinct([call for call in recorder.sums if isinstance(call, SplitSum)])
    in_splits = {
        NodeSum(call.criterion, group)
        for call in splits
        for group in (*call.children, call.parent)
        if group
    }
    nodes = [call for call in recorder.sums if isinstance(call, NodeSum) and call not in in_splits]
    cuts = [call for call in recorder.sums if isinstance(call, Midpoints)]
    result = [_midpoints(call) for call in cuts[:MOST_IN_FULL]]
    result += _nodes(nodes[:MOST_IN_FULL]) + _splits(splits)
    left_out = sum(max(0, seen - MOST_SUMS) for seen in recorder.sums_seen.values())
    left_out += len(cuts[MOST_IN_FULL:] + nodes[MOST_IN_FULL:] + splits[MOST_IN_TABLE:])
    return result + [{"kind": "more", "count": left_out}] * bool(left_out)


def split_step(call: SplitSum, known: set[Group]) -> Step:
    """A split's arithmetic. A group in `known` has been worked out before, and is only quoted."""
    step = {
        "kind": "split",
        "criterion": call.criterion,
        "children": [
            _group(group) | {"known": group in known} for group in call.children[:MOST_ITEMS]
        ],
        "child_count": len(call.children),
        "size": sum(group.size for group in call.children),
        "impurity": call.impurity,
        "parent": call.parent and _group(call.parent) | {"known": call.parent in known},
        "gain": call.gain,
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
    table = {"kind": "splits", "splits": [split_step(call, set()) for call in listed]}
    return [table, split_step(lowest, set())]


def _nodes(calls: list[NodeSum]) -> list[Step]:
    groups: dict[str, list[Step]] = {}
    for call in calls:
        groups.setdefault(call.criterion, []).append(_group(call.group))
    return [{"kind": "nodes", "criterion": name, "groups": own} for name, own in groups.items()]


def _group(group: Group) -> Step:
    shortened = {"items": list(group.items[:MOST_ITEMS]), "cut": len(group.items) > MOST_ITEMS}
    return group._asdict() | shortened


def _midpoints(call: Midpoints) -> Step:
    return {
        "kind": "midpoints",
        "values": list(call.values[: MOST_ITEMS + 1]),
        "thresholds": list(call.thresholds[:MOST_ITEMS]),
        "count": len(call.thresholds),
    }
