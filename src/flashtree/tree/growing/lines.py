"""The features as the search reads them: a line of 32-bit values for each."""

from functools import cached_property

import numpy as np

from flashtree.tree.growing.batch import Batch, Runs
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
            fill = np.full((len(self.features), 1), -np.nan, np.float32)  # Lowest, bit by bit.
            fill[self.firsts] = np.inf
            values = np.where(np.isnan(values[self.features]), fill, values[self.features])
        self.values, self.copies, self.rows_per_copy = values, copies, len(X)

    @cached_property
    def presorted(self) -> tuple[Floats, Ints]:
        """The values of all the copies, and for each line each copy's rows from lowest up."""
        order = _sorted_positions(self.values, Runs(np.array([self.rows_per_copy])))
        if self.copies == 1:
            return self.values, order
        copies = [order + copy * self.rows_per_copy for copy in range(self.copies)]
        return np.tile(self.values, self.copies), np.hstack(copies)

    def originals(self, rows: Ints) -> Ints:
        """The rows that these are copies of."""
        return rows if self.copies == 1 else rows - rows // self.rows_per_copy * self.rows_per_copy

    def of(self, features: Ints) -> Ints:
        """The lines of some features, down the first axis."""
        if not self.has_missing:
            return features
        pairs = np.stack([self.firsts[features], self.seconds[features]], axis=1)
        return pairs.reshape(-1, *features.shape[1:])

    def sort(self, batch: Batch, lines: Ints) -> tuple[Floats, Ints]:
        """Each node's values in its own column of `lines`, and their positions from lowest up."""
        cells = batch.spread(lines * self.rows_per_copy)
        cells += self.originals(batch.rows)
        values = self.values.take(cells)
        return values, _sorted_positions(values, batch)


def _sorted_positions(values: Floats, runs: Runs) -> Ints:
    """An argsort within each run, for the price of one plain sort of integers.

    A key's low bits hold its place in its run, the next 32 the value, and the rest lift it above
    the keys of the runs before.
    """
    bits = np.frexp(runs.sizes)[1].astype(np.int64)
    starts, room = runs.spread(runs.starts), 1 << bits
    signed = values.view(np.int32)
    keys = (signed ^ (signed >> 31 & 0x7FFFFFFF)).astype(np.int64)  # In the order of the floats.
    keys <<= runs.spread(bits)
    keys += runs.spread((2 * room.cumsum() - room << 31) - runs.starts) + np.arange(len(starts))
    keys.sort(axis=1)
    keys &= runs.spread(room - 1)
    keys += starts
    return keys
