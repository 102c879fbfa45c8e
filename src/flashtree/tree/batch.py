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
        return Summary._make([column[nodes] for column in self])


class Batch(Runs):
    """Nodes to search together. Line f of `order` lists each node's rows, sorted by feature f."""

    def __init__(self, ids: Ints, nodes: Summary, order: Ints) -> None:
        super().__init__(nodes.samples)
        self.ids = ids
        self.nodes = nodes
        self.order = order

    def only(self, node: int) -> "Batch":
        order = self.order[:, self.starts[node] : self.lasts[node] + 1].copy()
        return Batch(self.ids[[node]], self.nodes.take(np.array([node])), order)

    def chosen_line(self, lines: NDArray[Any], features: Ints) -> NDArray[Any]:
        """One line, pieced together from each node's stretch of its own feature's line."""
        width = lines.shape[1]
        cells: Ints = self.spread(features * width) + np.arange(width)
        return lines.take(cells)

    def shares(self, weights: Floats, order: Ints) -> Ints:
        """Each row's part of its node's weight, in units and never zero."""
        return np.maximum(units(weights.take(order) / self.spread(self.nodes.weight)), 1)

    def side_weights(self, shares: Ints) -> Floats:
        """The units left and right of each cut. An empty side gets 1, to be safe to divide by."""
        weights: Floats = np.maximum(np.array(self.sides(shares), float), 1.0)
        return weights


def flat(positions: Ints, width: int) -> Ints:
    """Turn positions within each line into indexes of the flattened lines."""
    if len(positions) == 1:
        return positions
    return positions + np.arange(0, len(positions) * width, width)[:, None]
