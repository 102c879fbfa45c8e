"""Many nodes laid end to end, so that one numpy call serves them all."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from flashtree.tree.inputs import Floats, Ints

# Running sums count in whole units, ONE to a node. Integer sums are exact in any order, so a node
# takes no rounding from its neighbours, and two features that part its rows alike tie exactly.
ONE = 2.0**58

Arrays = TypeVar("Arrays", bound=tuple[Any, ...])


def units(share: Floats) -> Ints:
    return (share * ONE).astype(np.int64)


class Runs:
    """Consecutive stretches of an array's last axis. Sizes [2, 3] mean `a a b b b`."""

    def __init__(self, sizes: Ints) -> None:
        self.sizes = sizes
        ends = sizes.cumsum()
        self.starts = ends - sizes
        self.lasts = ends - 1

    def spread(self, per_run: NDArray[Any]) -> NDArray[Any]:
        """Repeat each run's value at all its positions."""
        return per_run.repeat(self.sizes, axis=-1)

    def numbers(self) -> Ints:
        """Which run each position lies in."""
        return self.spread(np.arange(len(self.sizes)))

    def sum(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.add.reduceat(values, self.starts)

    def running_sum(self, steps: Ints) -> Ints:
        """Sum along each line, afresh in each run. A run's total is the same in every line."""
        sums = steps.cumsum(axis=1)  # May wrap around, which the subtraction undoes.
        if len(self.sizes) > 1:
            sums -= self.spread(sums[0][self.starts] - steps[0][self.starts])
        return sums

    def rises(self, values: Ints, origins: Ints | int) -> Ints:
        """Along each line, each value less the one before it, or less its run's origin."""
        rises = np.empty_like(values)
        np.subtract(values[:, 1:], values[:, :-1], out=rises[:, 1:])
        rises[:, self.starts] = values[:, self.starts] - origins
        return rises

    def sides(self, steps: Ints) -> tuple[Ints, Ints]:
        """Within each run, the sum up to and including each position, and the sum after it."""
        left = self.running_sum(steps)
        return left, self.spread(left[0][self.lasts]) - left


class Summary(NamedTuple):
    """What is known of some nodes before any split is tried, one entry each."""

    samples: Ints
    weight: Floats
    impurity: Floats
    value: Floats  # The weight of each class, or the number to predict.

    def take(self, nodes: Ints) -> "Summary":
        return Summary._make([column.take(nodes, axis=0) for column in self])


class Batch(Runs):
    """Nodes to search together. Each line of `order` lists their rows, sorted by one feature.

    If `rows` is given, `order` lists positions in that instead.
    """

    def __init__(self, ids: Ints, nodes: Summary, order: Ints, rows: Ints | None = None) -> None:
        super().__init__(nodes.samples)
        self.ids, self.nodes, self.order = ids, nodes, order
        self.by_position = rows is not None
        self.rows = order[0] if rows is None else rows

    def stretch(self, node: int) -> slice:
        return slice(self.starts[node], self.lasts[node] + 1)

    def only(self, node: int) -> "Batch":
        own = slice(node, node + 1)
        nodes = Summary._make([column[own] for column in self.nodes])
        return Batch(self.ids[own], nodes, self.order[:, self.stretch(node)].copy())

    @staticmethod
    def joined(batches: list["Batch"]) -> "Batch":
        if len(batches) == 1:
            return batches[0]
        ids, order = np.hstack([b.ids for b in batches]), np.hstack([b.order for b in batches])
        return Batch(ids, joined([batch.nodes for batch in batches]), order)

    def chosen_line(self, lines: NDArray[Any], chosen: Ints) -> NDArray[Any]:
        """One line, pieced together from each node's stretch of its own chosen line."""
        width = lines.shape[1]
        cells: Ints = self.spread(chosen * width) + np.arange(width)
        return lines.take(cells)


def joined(parts: list[Arrays]) -> Arrays:
    """Named tuples of arrays as one, with each field's arrays end to end."""
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))


def flat(positions: Ints, width: int) -> Ints:
    """Turn positions within each line into indexes of the flattened lines."""
    if len(positions) == 1:
        return positions
    return positions + np.arange(0, len(positions) * width, width)[:, None]


class Shares:
    """Each row's part of its node's weight, and how that weight lies either side of each cut."""

    def __init__(self, batch: Batch, weights: Floats, even: bool) -> None:
        self._batch, self._row_count, self._even = batch, len(weights), even
        self.fractions = weights.take(batch.rows) / batch.spread(batch.nodes.weight)
        self._units = np.maximum(units(self.fractions), 1)

    def by_row(self, values: NDArray[Any]) -> NDArray[Any]:
        """Values for `batch.rows`, placed so that any line of the batch can take them."""
        if self._batch.by_position:
            return values
        table = np.empty(self._row_count, values.dtype)
        table[self._batch.rows] = values
        return table

    def in_order(self) -> Callable[[Ints], Ints]:
        """From lines of the batch to their rows' shares, in units and never zero."""
        if self._even:
            return lambda order: np.broadcast_to(self._units, order.shape)
        return self.by_row(self._units).take

    def side_sums(self, steps: Ints) -> Callable[[Ints], tuple[Ints, Ints]]:
        """From lines of the batch to the sums of the rows' steps left and right of each cut."""
        batch, totals, table = self._batch, self._batch.sum(steps), self.by_row(steps)
        before, whole = batch.spread(totals.cumsum() - totals), batch.spread(totals)

        def sums(order: Ints) -> tuple[Ints, Ints]:
            left = table.take(order).cumsum(axis=1)
            left -= before
            return left, whole - left

        return sums

    def by_sides(self, combine: Callable[[Floats, Floats], Any]) -> Callable[[Ints], Any]:
        """From lines of the batch to `combine` of the units left and right of each cut."""
        side_sums = self.side_sums(self._units)

        def combined(order: Ints) -> Any:
            left, right = (side.astype(float) for side in side_sums(order))
            right += 1e-9  # So that the empty side of the last cut is safe to divide by.
            return combine(left, right)

        if self._even:  # Then the order of the rows does not matter, which saves most of the work.
            shared = combined(self._batch.order[:1])
            return lambda order: shared
        return combined
