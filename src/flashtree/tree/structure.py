"""A grown tree as arrays, and what follows from its shape alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from flashtree.tree.batch import Summary
from flashtree.tree.inputs import Flags, Floats, Ints

NO_SPLIT = -1
NOISE = 1e-13  # Relative to a node's cost.


@dataclass
class Tree:
    """Split s parts node `parents[s]` into nodes 2s + 1 and 2s + 2. The root is node 0."""

    nodes: Summary
    parents: Ints
    features: Ints
    thresholds: Floats
    tried: Mapping[int, Flags]  # The features drawn at each node, under `max_features`.

    @cached_property
    def split_of(self) -> Ints:
        splits = np.full(len(self.nodes.samples), NO_SPLIT)
        splits[self.parents] = np.arange(len(self.parents))
        return splits

    @cached_property
    def costs(self) -> Floats:
        """Each node's impurity, weighted by its share of all the samples."""
        costs: Floats = self.nodes.impurity * self.nodes.weight / self.nodes.weight[0]
        return costs

    @cached_property
    def decreases(self) -> Floats:
        """What each split takes off the tree's cost, with rounding noise around 0 removed."""
        before = self.costs[self.parents]
        decreases = before - self.costs[1::2] - self.costs[2::2]
        return np.where(decreases > before * NOISE, decreases, 0.0)

    @cached_property
    def depths(self) -> list[int]:
        depths = [0]
        for parent in self.parents.tolist():
            depths += [depths[parent] + 1] * 2
        return depths

    def ancestry(self, node: int) -> Iterator[int]:
        """The node, its parent and so on up to the root."""
        yield node
        while node:
            node = int(self.parents[(node - 1) // 2])
            yield node

    def descend(self, X: Floats) -> Iterator[tuple[Ints, Ints, Flags]]:
        """Level by level: the rows not yet at a leaf, the splits they meet, and which go left."""
        nodes = np.zeros(len(X), np.intp)
        rows = np.arange(len(X))
        while (rows := rows[self.split_of[nodes[rows]] != NO_SPLIT]).size:
            splits = self.split_of[nodes[rows]]
            goes_left = X[rows, self.features[splits]].astype(np.float32) <= self.thresholds[splits]
            yield rows, splits, goes_left
            nodes[rows] = 2 * splits + 2 - goes_left

    def leaves_of(self, X: Floats) -> Ints:
        leaves = np.zeros(len(X), np.intp)
        for rows, splits, goes_left in self.descend(X):
            leaves[rows] = 2 * splits + 2 - goes_left
        return leaves

    def neighbours(self, X: Floats) -> tuple[Floats, Floats]:
        """At each split, the values of X nearest to its threshold from below and from above."""
        lower, upper = np.full(len(self.parents), -np.inf), np.full(len(self.parents), np.inf)
        for rows, splits, goes_left in self.descend(X):
            values = X[rows, self.features[splits]]
            np.maximum.at(lower, splits[goes_left], values[goes_left])
            np.minimum.at(upper, splits[~goes_left], values[~goes_left])
        return lower, upper

    def importances(self, n_features: int) -> Floats:
        totals = np.bincount(self.features, self.decreases, n_features).astype(float)
        shares: Floats = totals / (totals.sum() or 1)
        return shares

    def keeping(self, splits: Flags) -> "Tree":
        """The tree with only these splits, which must include their ancestors."""
        kept = np.concatenate([[True], splits.repeat(2)]).nonzero()[0]
        tried = {new: self.tried[old] for new, old in enumerate(kept.tolist()) if old in self.tried}
        parents = kept.searchsorted(self.parents[splits])
        return Tree(
            self.nodes.take(kept), parents, self.features[splits], self.thresholds[splits], tried
        )
