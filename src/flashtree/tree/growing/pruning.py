"""Minimal cost-complexity pruning: cut off the weakest link, again and again."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from flashtree.tree.growing.criteria import TIE
from flashtree.tree.growing.structure import NO_SPLIT, Tree


@dataclass(frozen=True)
class PruningPath:
    """Each alpha at which the tree shrinks, and the total impurity of its leaves from then on."""

    ccp_alphas: list[float]
    impurities: list[float]


def prune(tree: Tree, ccp_alpha: float) -> Tree:
    kept = np.ones(len(tree.parents), bool)
    for alpha, splits in _weakest_links(tree):
        if alpha > ccp_alpha * (1 + TIE):
            break
        kept[splits] = False
    return tree.keeping(kept.nonzero()[0])


def pruning_path(tree: Tree) -> PruningPath:
    path = PruningPath([0.0], [float(tree.costs[tree.split_of == NO_SPLIT].sum())])
    for alpha, splits in _weakest_links(tree):
        path.ccp_alphas.append(alpha)
        path.impurities.append(path.impurities[-1] + alpha * len(splits))
    return path


def _weakest_links(tree: Tree) -> Iterator[tuple[float, list[int]]]:
    """Yield the branch that saves least impurity per split, as that figure and its splits."""
    above = ((tree.parents - 1) // 2).tolist()  # The split that made each split's node.
    saved, sizes = tree.decreases.tolist(), [1] * len(above)
    for split in range(len(above) - 1, 0, -1):
        saved[above[split]] += saved[split]
        sizes[above[split]] += sizes[split]
    alphas = np.divide(saved, sizes)
    while sizes and sizes[0]:
        weakest = int(alphas.argmin())
        branch = [weakest]
        for split in branch:
            below = tree.split_of[2 * split + 1 : 2 * split + 3].tolist()
            branch += [child for child in below if child != NO_SPLIT and sizes[child]]
        yield float(alphas[weakest]), branch
        alphas[branch], sizes[weakest] = np.inf, 0
        split = weakest
        while split:
            split = above[split]
            saved[split] -= saved[weakest]
            sizes[split] -= len(branch)
            alphas[split] = saved[split] / sizes[split]
