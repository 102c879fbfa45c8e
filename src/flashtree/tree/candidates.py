"""Every legal split of one node, ranked. Keeping them while fitting would cost far more."""

from dataclasses import dataclass

import numpy as np

from flashtree.tree.inputs import Ints
from flashtree.tree.search import Search
from flashtree.tree.structure import Tree


@dataclass(frozen=True)
class Split:
    """A way to split a node. `impurity` is that of its two sides, weighted by their size."""

    feature: int
    feature_name: str
    threshold: float
    left_samples: int
    right_samples: int
    impurity: float
    gain: float
    best: bool


class Ranking:
    """A node's splits from the highest gain down. The first `tied` of them are the best."""

    def __init__(self, search: Search, tree: Tree, node: int, names: list[str]) -> None:
        self._search, self._names = search, names
        self._batch = batch = search.batch_of(_rows_at(search, tree, node))
        self._tolerance = search.criterion.tolerance(batch.nodes.impurity)
        self._gains = gains = search.gains(batch)
        if node in tree.tried:
            gains[~tree.tried[node]] = -np.inf
        features, positions = np.isfinite(gains).nonzero()
        gain = gains[features, positions]
        best = gain >= gains.max() - self._tolerance
        ranked = np.where(best, -np.inf, -np.round(gain / self._tolerance)).argsort(kind="stable")
        self.features, self._positions = features[ranked], positions[ranked]
        self.tied = int(best.sum())

    def __len__(self) -> int:
        return len(self.features)

    def split(self, rank: int) -> Split:
        feature, position = int(self.features[rank]), int(self._positions[rank])
        lower, upper = self._search.X[self._batch.order[feature, position : position + 2], feature]
        gain = self._without_noise(self._gains[feature, position])
        return Split(
            feature=feature,
            feature_name=self._names[feature],
            threshold=written_threshold(lower, upper),
            left_samples=position + 1,
            right_samples=int(self._batch.sizes[0]) - position - 1,
            impurity=self._without_noise(self._batch.nodes.impurity[0] - gain),
            gain=gain,
            best=rank < self.tied,
        )

    def _without_noise(self, amount: float) -> float:
        return float(amount) if amount > self._tolerance else 0.0


def written_threshold(lower: float, upper: float) -> float:
    """The midpoint as a reader would write it: 2.45, where the 32-bit values give 2.449999988."""
    middle = np.float32((lower + upper) / 2)
    return float(
        np.format_float_scientific(middle if middle < np.float32(upper) else np.float32(lower))
    )


def _rows_at(search: Search, tree: Tree, node: int) -> Ints:
    rows = search.rows
    for child in list(tree.ancestry(node))[:-1]:
        split, side = divmod(child - 1, 2)
        goes_right = search.columns[tree.features[split], rows] > tree.thresholds[split]
        rows = rows[goes_right == side]
    return rows
