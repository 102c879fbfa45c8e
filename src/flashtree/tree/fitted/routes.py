"""Sending rows down trees, a level at a time."""

from collections.abc import Iterator, Sequence

import numpy as np

from flashtree.tree.growing.structure import Tree
from flashtree.tree.inputs import Floats, Ints

# Walks are taken this many at a time, so that the temporary arrays stay in the CPU's cache.
BLOCK_WALKS = 2**14
# Walks that have ended are dropped only this often, since finding them costs as much as a step.
STEPS_AT_ONCE = 4


class Routes:
    """The nodes of some trees, one tree after another. A leaf leads to itself."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        sizes = np.array([len(tree.nodes.samples) for tree in trees])
        total, self.roots = sizes.sum(), sizes.cumsum() - sizes
        self.left, self.features = np.arange(total), np.zeros(total, np.intp)
        self.thresholds, self.missing_right = np.full(total, np.inf), np.zeros(total, bool)
        for tree, root, size in zip(trees, self.roots.tolist(), sizes.tolist(), strict=True):
            splits = tree.parents + root
            self.left[splits] = np.arange(root + 1, root + size, 2)
            self.features[splits], self.thresholds[splits] = tree.features, tree.thresholds
            self.missing_right[splits] = ~tree.missing_left
        self.is_split = self.left != np.arange(total)
        self.first_steps = min(STEPS_AT_ONCE - 1, int(sizes.max()) // 2)

    def step(self, nodes: Ints, values: Floats, missing: bool = True) -> Ints:
        """The children that these 32-bit values lead to, where some may be `missing`."""
        right = values > self.thresholds.take(nodes)
        if missing:
            right |= np.isnan(values) & self.missing_right.take(nodes)
        children = self.left.take(nodes)
        children += right
        return children

    def leaves(self, X: Floats) -> Iterator[Ints]:
        """For each tree in turn, the leaf of each row."""
        X = np.ascontiguousarray(X, np.float32)
        missing, together = bool(np.isnan(X.min())), max(1, BLOCK_WALKS // len(X))
        row_starts = np.tile(np.arange(0, X.size, X.shape[1]), min(together, len(self.roots)))
        for first in range(0, len(self.roots), together):
            roots = self.roots[first : first + together]
            nodes = roots.repeat(len(X))
            for start in range(0, len(nodes), BLOCK_WALKS):
                block = slice(start, min(start + BLOCK_WALKS, len(nodes)))
                self._walk(nodes[block], X.ravel(), row_starts[block], missing)
            yield from nodes.reshape(len(roots), -1) - roots[:, None]

    def _walk(self, ends: Ints, cells: Floats, row_starts: Ints, missing: bool) -> None:
        """Move each node of `ends` down to a leaf."""
        nodes, places, steps = ends, np.arange(len(ends)), self.first_steps
        while len(nodes):
            for _ in range(steps):
                values = cells.take(self.features.take(nodes) + row_starts)
                nodes = self.step(nodes, values, missing)
            ends[places] = nodes
            on = self.is_split.take(nodes).nonzero()[0]
            nodes, places, row_starts = nodes.take(on), places.take(on), row_starts.take(on)
            steps = STEPS_AT_ONCE
