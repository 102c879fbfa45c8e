"""Many nodes laid end to end, so that one numpy call serves them all."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flashtree.tree.inputs import Floats, Ints

# Running sums count in whole units, ONE to a node. Integer sums are exact in any order, so a node
# takes no rounding from its neighbours, and two features that part its rows alike tie exactly.
ONE = 2.0**58


def units(share: Floats) -> Ints:
    return (share * ONE).astype(np.int64)


class Runs:
    """Consecutive stretches of an array's last axis. Sizes [2, 3] mean `a a b b b`."""

    def __init__(self, sizes: Ints) -> None:
        self.sizes = sizes
        self.ends = sizes.cumsum()
        self.starts = self.ends - sizes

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
        sums -= self.spread((sums[0] - steps[0])[self.starts])
        return sums


class Summary(NamedTuple):
    """What is known of some nodes before any split is tried, one entry each."""

    samples: Ints
    weight: Floats
    impurity: Floats
    value: Floats  # The weight of each class, or the number to predict.

    def take(self, nodes: Ints) -> "Summary":
        return Summary._make([column[nodes] for column in self])


class Batch(Runs):
    """Nodes to search together. Line f of `order` lists each node's rows, sorted by feature f."""

    def __init__(self, ids: Ints, nodes: Summary, order: Ints) -> None:
        super().__init__(nodes.samples)
        self.ids = ids
        self.nodes = nodes
        self.order = order

    def only(self, node: int) -> "Batch":
        order = self.order[:, self.starts[node] : self.ends[node]].copy()
        return Batch(self.ids[[node]], self.nodes.take(np.array([node])), order)

    def shares(self, weights: Floats, order: Ints) -> Ints:
        """Each row's part of its node's weight, in units and never zero."""
        return np.maximum(units(weights.take(order) / self.spread(self.nodes.weight)), 1)

    def sides(self, shares: Ints) -> tuple[Ints, Ints]:
        """The weight up to and including each position, and the weight after it (at least 1)."""
        left = self.running_sum(shares)
        return left, np.maximum(self.spread(left[0][self.ends - 1]) - left, 1)


def flat(positions: Ints, width: int) -> Ints:
    """Turn positions within each line into indexes of the flattened lines."""
    return positions + np.arange(0, len(positions) * width, width)[:, None]
