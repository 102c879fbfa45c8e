"""The split search: the best cut of every node in a batch."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from flashtree.tree.batch import Batch, Runs, flat
from flashtree.tree.criteria import Criterion
from flashtree.tree.inputs import Flags, Floats, Ints

# As in scikit-learn, features are 32-bit floats, and no cut parts two that are closer than this.
SAME_VALUE = np.float32(1e-7)
# Features are searched a few at a time, so that the temporary arrays stay in the CPU's cache.
BLOCK_CELLS = 2**14


class Cuts(NamedTuple):
    """Each node's best cut. A node with no legal cut has a gain of −inf."""

    feature: Ints
    left_samples: Ints
    gain: Floats


def blocks(order: Ints) -> Iterator[slice]:
    lines = max(1, BLOCK_CELLS // order.shape[1])
    return (slice(first, first + lines) for first in range(0, len(order), lines))


class Search:
    """The training data, and the questions that can be asked of it."""

    def __init__(self, X: Floats, criterion: Criterion, min_samples_leaf: int) -> None:
        self.X = X
        self.columns = np.array(X.T, np.float32, order="C")
        self.criterion = criterion
        self.min_samples_leaf = min_samples_leaf
        self.rows = criterion.weights.nonzero()[0]  # A row of no weight is no sample.
        self.weighted = (criterion.weights[self.rows] != criterion.weights[self.rows[0]]).any()

    def batch_of(self, rows: Ints) -> Batch:
        """One node with these rows. Growing sorts only here: children inherit the order."""
        order: Ints = self.columns.take(rows, axis=1).argsort(axis=1)
        if len(rows) < len(self.X):
            order = rows.take(order)
        node = self.criterion.summarise(rows, Runs(np.array([len(rows)])))
        return Batch(np.zeros(1, np.intp), node, order)

    def gains(self, batch: Batch) -> Floats:
        """The gain of cutting after each position of `batch.order`, or −inf where not allowed."""
        features, width = batch.order.shape
        positions = np.arange(width)
        too_small = positions > batch.spread(batch.lasts - self.min_samples_leaf)
        if self.min_samples_leaf > 1:
            too_small |= positions < batch.spread(batch.starts + self.min_samples_leaf - 1)
        shared = None if self.weighted else self.criterion.scorer(batch, batch.order[:1])
        gains = np.empty((features, width))
        for block in blocks(batch.order):
            order = batch.order[block]
            values = self.columns[block].take(flat(order, len(self.X)))
            barred = np.empty(order.shape, bool)
            np.less_equal(values[:, 1:], values[:, :-1] + SAME_VALUE, out=barred[:, :-1])
            barred |= too_small
            scorer = shared or self.criterion.scorer(batch, order)
            gains[block] = scorer(order)
            np.putmask(gains[block], barred, -np.inf)
        return gains

    def best_cuts(self, batch: Batch, tried: Flags | None) -> Cuts:
        """Of the cuts that tie for the highest gain, the lowest feature, then the lowest value."""
        gains = self.gains(batch)
        by_feature = np.maximum.reduceat(gains, batch.starts, axis=1)
        if tried is not None:
            by_feature[~tried] = -np.inf
        best = by_feature.max(axis=0)
        tied = best - self.criterion.tolerance(batch.nodes.impurity)
        feature = (by_feature >= tied).argmax(axis=0)
        line = batch.chosen_line(gains, feature)
        winners = (line >= batch.spread(tied)).nonzero()[0]
        return Cuts(feature, winners[winners.searchsorted(batch.starts)] - batch.starts + 1, best)

    def draw_features(self, batch: Batch, count: int, random: np.random.RandomState) -> Flags:
        """For each node `count` random features, and more until one of them is not constant."""
        ends = batch.order[:, batch.starts], batch.order[:, batch.lasts]
        lowest, highest = (self.columns.take(flat(rows, len(self.X))) for rows in ends)
        turn = random.random_sample(lowest.shape).argsort(axis=0)
        first_useful = np.where(highest > lowest + SAME_VALUE, turn, len(turn)).min(axis=0)
        tried: Flags = turn <= np.maximum(count - 1, first_useful)
        return tried
