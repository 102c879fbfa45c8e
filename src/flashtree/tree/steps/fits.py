"""The steps for fitted trees: one or two explained in full, or many in a table."""

import reprlib

import numpy as np

from flashtree.tree.drawing import outcome, outline
from flashtree.tree.nodes import Fit, Node
from flashtree.tree.steps.regions import regions_step
from flashtree.tree.steps.sums import split_step
from flashtree.tree.working import FitNotes, Group, Recorder, SplitSum, Step

MOST_IN_FULL = 2
MOST_SPLITS_DRAWN = 12
MOST_SPLITS_AFTER_TABLE = 4
MOST_DEPTH_DRAWN = 6
MOST_CLASSES = 10
MOST_TESTS = 14
MOST_FEATURES = 8
TOP_CANDIDATES = 5
MOST_CANDIDATES = 8


def steps(recorder: Recorder) -> list[Step]:
    fits = list(recorder.fits.values())
    if len(fits) > MOST_IN_FULL:
        asked = [notes for notes in fits if notes.rows] or fits
        table = {"kind": "fits", "fits": list(map(_summary, fits)), "more": recorder.fits_dropped}
        return [table, _tree(asked[-1], MOST_SPLITS_AFTER_TABLE), *_paths(asked[-1])]
    result: list[Step] = []
    for notes in fits:
        tree = _tree(notes, MOST_SPLITS_DRAWN)
        result += [tree, *_paths(notes)]
        if len(tree["lines"]) > 1:
            tied = any(line["ties"] > 1 for line in tree["lines"])
            extras = [
                *_choice(notes.fit, notes.examined or Node(notes.fit, 0)),
                _importances(notes.fit, tied),
                _regions(notes),
            ]
            result += [step for step in extras if step and step not in result]
    return result


def _summary(notes: FitNotes) -> Step:
    tree = notes.fit.tree
    rows = np.array(list(notes.rows)[:1])
    return {
        "estimator": notes.estimator,
        "settings": {name: reprlib.repr(value) for name, value in notes.settings.items()},
        "depth": max(tree.depths),
        "leaves": len(tree.parents) + 1,
        "scores": notes.scores,
        "score_name": "R²" if notes.fit.classes is None else "accuracy",
        "predicts": outcome(notes.fit, notes.fit.path(rows[0])[-1]) if rows.size else None,
    }


def _tree(notes: FitNotes, most_splits: int) -> Step:
    fit = notes.fit
    path = fit.path(np.array(next(iter(notes.rows)))) if notes.rows else []
    opened = _nodes_to_open(Node(fit, 0), path, most_splits)
    few_classes = 0 < len(fit.names.classes) <= MOST_CLASSES
    lines = [
        {
            "branch": line.branch,
            "stem": line.stem,
            "label": line.label,
            "samples": line.node.samples,
            "counts": line.node.counts if few_classes else None,
            "impurity": line.node.impurity,
            "value": line.node.value if fit.classes is None else None,
            "shape": "leaf" if line.node.is_leaf else "split" if line.node in opened else "folded",
            "on_path": line.node in path,
            "ties": fit.ranking(line.node).tied if line.node in opened else 0,
        }
        for line in outline(fit, opened.__contains__)
    ]
    classes = fit.names.classes if few_classes else []
    criterion = fit.parameters["criterion"]
    return _summary(notes) | {
        "kind": "tree",
        "criterion": criterion,
        "classes": classes,
        "lines": lines,
    }


def _nodes_to_open(root: Node, path: list[Node], most: int) -> set[Node]:
    """The splits to draw: those on the path, and then those with the most samples."""
    opened: set[Node] = set()
    waiting = [root]
    while waiting := [n for n in waiting if not n.is_leaf and n.depth < MOST_DEPTH_DRAWN]:
        node = max(waiting, key=lambda node: (node in path, node.samples))
        if len(opened) >= most and node not in path:
            break
        opened.add(node)
        waiting.remove(node)
        waiting += node.children
    return opened


def _paths(notes: FitNotes) -> list[Step]:
    fit, result = notes.fit, []
    for row in notes.rows:
        *splits, leaf = path = fit.path(np.array(row))
        tests = [
            {
                "feature": node.feature_name,
                "value": row[node.feature or 0],
                "threshold": node.threshold,
                "left": child == node.left,
            }
            for node, child in zip(splits[:MOST_TESTS], path[1:], strict=False)
        ]
        result.append(
            {
                "kind": "path",
                "row": list(row[:MOST_FEATURES]),
                "cut": len(row) > MOST_FEATURES,
                "tests": tests,
                "more": len(splits) - len(tests),
                "predicts": outcome(fit, leaf),
                "label": None if fit.classes is None else reprlib.repr(leaf.prediction),
                "criterion": fit.parameters["criterion"],
                "samples": leaf.samples,
                "weight": leaf.weight,
                "majority": max(leaf.counts or [0]),
            }
        )
    return result


def _choice(fit: Fit, node: Node) -> list[Step]:
    """A node's best candidates and the best of its other features, then the winner's sums."""
    ranking = fit.ranking(node)
    _, best_per_feature = np.unique(ranking.features, return_index=True)
    top = len(ranking) if len(ranking) <= MOST_CANDIDATES else TOP_CANDIDATES
    ranks = sorted({*range(top), *best_per_feature.tolist()})[:MOST_CANDIDATES]
    splits = [vars(ranking.split(rank)) | {"rank": rank + 1} for rank in ranks]
    criterion = fit.parameters["criterion"]
    parent, *children = map(_group, (node, *node.children))
    call = SplitSum(criterion, tuple(children), splits[0]["impurity"], parent, node.gain)
    table = {"kind": "candidates", "splits": splits, "count": len(ranking), "tied": ranking.tied}
    table["place"] = (
        f"the node of {node.samples} samples at depth {node.depth}" if node.depth else "the root"
    )
    return [table, split_step(call, set()) | {"rule": node.rule}]


def _group(node: Node) -> Group:
    centre = None if node.counts else node.prediction
    return Group(tuple(node.counts or ()), node.weight, node.impurity, centre)


def _importances(fit: Fit, tied: bool) -> Step | None:
    shares = fit.tree.importances(len(fit.names.features))
    if min(len(shares), len(fit.tree.parents)) < 2 or not shares.any():
        return None
    ranked = (-shares).argsort(kind="stable")
    shown, rest = ranked[:MOST_FEATURES], ranked[MOST_FEATURES:]
    return {
        "kind": "importances",
        "features": [[fit.names.features[feature], float(shares[feature])] for feature in shown],
        "others": [len(rest), float(shares[rest].sum())],
        "tied": tied,
    }


def _regions(notes: FitNotes) -> Step | None:
    if len(notes.fit.names.classes) > MOST_CLASSES:
        return None
    return regions_step(notes.fit, next(iter(notes.rows), None))
