"""The features as the search reads them: one line of values for each, sorted once."""

from functools import cached_property

import numpy as np

from flashtree.tree.growing.batch import Batch, flat
from flashtree.tree.inputs import Floats, Ints


class Lines:
    """A feature with missing values has two lines, since those rows may go to either side.

    In the first they sort last, as +inf. In the second they sort first, and stay NaN: no cut is
    made beside a NaN, and the first line already has the cut that parts them from all the rest.
    A forest asks for several `copies` of the rows, one for each tree that it grows at a time.
    """

    def __init__(self, X: Floats, copies: int = 1) -> None:
        values = np.array(X.T, np.float32, order="C")
        has_missing = np.isnan(values).any(axis=1)
        self.features = np.arange(len(values)).repeat(1 + has_missing)  # Each line's feature.
        self.firsts = self.features.searchsorted(np.arange(len(values)))  # Each feature's lines.
        self.seconds = self.firsts + has_missing
        self.has_missing = bool(has_missing.any())
        if self.has_missing:
            fill = np.full((len(self.features), 1), -np.inf, np.float32)
            fill[self.firsts] = np.inf
            values = np.where(np.isnan(values[self.features]), fill, values[self.features])
        order = values.argsort(axis=1)
        if self.has_missing:
            values[values == -np.inf] = np.nan
        if copies > 1:
            values = np.tile(values, copies)
            order = np.hstack([order + copy * len(X) for copy in range(copies)])
        self.values, self.order = values, order
        self.rows_per_copy, self.width = len(X), len(X) * copies

    @cached_property
    def ranks(self) -> Ints:
        """Where each row stands in each line of `order`."""
        ranks = np.empty(self.order.size, np.uint32)
        ranks[flat(self.order, self.width)] = np.arange(self.width)
        return ranks

    def of(self, features: Ints) -> Ints:
        """The lines of some features, down the first axis."""
        if not self.has_missing:
            return features
        pairs = np.stack([self.firsts[features], self.seconds[features]], axis=1)
        return pairs.reshape(-1, *features.shape[1:])

    def sorted_rows(self, batch: Batch, offsets: Ints) -> Ints:
        """Each node's rows in the order of its own lines, which begin at `offsets` when flat."""
        # One sort serves all the nodes, as each node's keys lie above those of the one before.
        kind = np.uint32 if len(batch.sizes) * self.width < 2**32 else np.int64
        floors = batch.spread((np.arange(len(batch.sizes)) * self.width).astype(kind))
        keys = self.ranks.take(offsets + batch.rows) + floors
        keys.sort(axis=1)
        keys -= floors
        rows: Ints = self.order.take(offsets + keys)
        return rows
