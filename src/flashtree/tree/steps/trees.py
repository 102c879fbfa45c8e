"""The steps for one tree: its outline, a row's path, and how a split was chosen."""

from itertools import pairwise

import numpy as np

from flashtree.datasets import Category
from flashtree.steps import CandidateFacts, PathStep, PathTest, Step, TreeLine, TreeStep
from flashtree.tree.fitted.candidates import Split
from flashtree.tree.fitted.drawing import OutlineLine, answers, outline
from flashtree.tree.fitted.fit import Fit
from flashtree.tree.fitted.nodes import Node, path, ranking
from flashtree.tree.fitted.rules import rule, short
from flashtree.tree.formulas import Group, SplitSum
from flashtree.tree.inputs import Floats
from flashtree.tree.steps.notes import MOST_CLASSES, FitNotes, asked_row, facts, present
from flashtree.tree.steps.sums import split_step

MOST_DEPTH_DRAWN = 6
MOST_TESTS = 14
TOP_CANDIDATES = 5
MOST_CANDIDATES = 8


def tree_step(notes: FitNotes, fit: Fit, most_splits: int) -> TreeStep:
    passed = path(fit, notes.rows[0]) if notes.rows else []
    opened = _nodes_to_open(Node(fit, 0), passed, most_splits)
    classes = fit.training.names.classes if fit.training.n_classes <= MOST_CLASSES else []

    def described(line: OutlineLine) -> TreeLine:
        node = line.node
        return {
            "branch": line.branch,
            "stem": line.stem,
            "label": line.label,
            "samples": node.samples,
            "counts": (node.counts or []) if classes else [],
            "impurity": node.impurity,
            "value": node.prediction if fit.classes is None else 0,
            "shape": "leaf" if node.is_leaf else "split" if node in opened else "folded",
            "on_path": node in passed,
            "tied": node in opened and ranking(node).tied > 1,
        }

    return {
        "kind": "tree",
        "fit": facts(notes),
        "criterion": fit.parameters["criterion"],
        "classes": list(map(short, classes)),
        "lines": list(map(described, outline(fit, opened.__contains__))),
    }


def _nodes_to_open(root: Node, passed: list[Node], most: int) -> set[Node]:
    """The splits to draw: those on the path, and then those with the most samples."""
    opened: set[Node] = set()
    waiting = [root]
    while waiting := [n for n in waiting if not n.is_leaf and n.depth < MOST_DEPTH_DRAWN]:
        node = max(waiting, key=lambda node: (node in passed, node.samples))
        if len(opened) >= most and node not in passed:
            break
        opened.add(node)
        waiting.remove(node)
        waiting += node.children
    return opened


def paths(notes: FitNotes, fit: Fit) -> list[PathStep]:
    return [_path(fit, row) for row in notes.rows]


def _path(fit: Fit, row: Floats) -> PathStep:
    passed = path(fit, row)
    tests = [_test(fit, row, *pair) for pair in pairwise(passed[: MOST_TESTS + 1])]
    leaf = passed[-1]
    return {
        "kind": "path",
        "row": asked_row(fit, row),
        "tests": tests,
        "more": leaf.depth - len(tests),
        "label": None if fit.classes is None else short(str(leaf.prediction)),
        "criterion": fit.parameters["criterion"],
        "samples": leaf.samples,
        "weight": leaf.weight,
        "majority": max(leaf.counts or [0]),
    }


def _test(fit: Fit, row: Floats, node: Node, child: Node) -> PathTest:
    feature = node.feature or 0
    value, name = present(row[feature]), fit.training.names.features[feature]
    compares = value is not None and node.threshold != np.inf and not isinstance(name, Category)
    return {
        "feature": short(name) if compares else str(node.rule),
        "value": value,
        "threshold": node.threshold if compares else None,
        "yes": child == node.yes,
        "first_missing": value is None and node.missing is None,
    }


def choice(notes: FitNotes, fit: Fit) -> list[Step]:
    """A node's best candidates and the best of its other features, then the winner's sums."""
    node = notes.examined or Node(fit, 0)
    ranked = ranking(node)
    _, best_per_feature = np.unique(ranked.features, return_index=True)
    top = len(ranked) if len(ranked) <= MOST_CANDIDATES else TOP_CANDIDATES
    ranks = sorted({*range(top), *best_per_feature.tolist()})[:MOST_CANDIDATES]
    # Each feature of a text column has the same "is missing" split.
    splits: dict[str, CandidateFacts] = {}
    for candidate in (_candidate(fit, ranked.split(rank), rank + 1) for rank in ranks):
        splits.setdefault(candidate["rule"], candidate)
    place = f"the node of {node.samples} samples at depth {node.depth}"
    table: Step = {
        "kind": "candidates",
        "asked": notes.examined is not None,
        "place": place if node.depth else "the root",
        "splits": list(splits.values()),
        "count": len(ranked),
        "tied": ranked.tied,
    }
    parent, *children = map(_group, (node, *answers(node)))
    criterion, impurity = fit.parameters["criterion"], ranked.split(0).impurity
    call = SplitSum(criterion, tuple(children), impurity, parent, node.gain)
    return [table, split_step(call, set(), node.rule)]


def _candidate(fit: Fit, split: Split, rank: int) -> CandidateFacts:
    name = fit.training.names.features[split.feature]
    sides = split.left_samples, split.right_samples
    yes, no = sides if rule(name, split.threshold, split.missing).yes_is_left else sides[::-1]
    return {
        "rank": rank,
        "rule": split.rule,
        "yes_samples": yes,
        "no_samples": no,
        "gain": split.gain,
        "best": split.best,
    }


def _group(node: Node) -> Group:
    centre = None if node.counts else node.prediction
    return Group(tuple(node.counts or ()), node.weight, node.impurity, centre)
