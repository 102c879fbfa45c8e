"""The four measures of impurity: their value at a node, and the gain of every cut at once.

A cut at position i sends a node's rows up to and including i to the left. Moving it along by one
row changes little, so each criterion gets the gain of all cuts from running sums.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flashtree.tree.batch import ONE, Batch, Runs, Summary, flat, units
from flashtree.tree.inputs import Floats, Ints
from flashtree.tree.medians import absolute_deviations, weighted_medians

# Gains closer than this are tied. In regression it is relative to the node's impurity.
TIE = 1e-12
# An impurity this small counts as none, since dividing by it could overflow.
PURE = 1e-200

Scorer = Callable[[Ints], Floats]


class Criterion(ABC):
    def __init__(self, y: NDArray[Any], weights: Floats) -> None:
        self.y = y
        self.weights = weights

    @abstractmethod
    def summarise(self, rows: Ints, runs: Runs) -> Summary:
        """Describe the nodes whose rows lie end to end in `rows`."""

    @abstractmethod
    def scorer(self, batch: Batch, order: Ints) -> Scorer:
        """Return the function from lines of `batch.order` to the gain of a cut at each position.

        It serves the lines given here. If all rows weigh the same, one made from a single line
        serves every line, which saves most of the work.
        """

    def overall(self) -> Summary:
        """Describe all the rows as one node."""
        return self.summarise(np.arange(len(self.y)), Runs(np.array([len(self.y)])))

    def tolerance(self, impurity: Floats) -> Floats | float:
        return TIE * impurity


class ClassCriterion(Criterion):
    """An impurity built from one term per class. `y` numbers the classes from 0."""

    def __init__(self, y: Ints, weights: Floats, n_classes: int) -> None:
        # numpy sorts small integers in linear time.
        super().__init__(y.astype(np.min_scalar_type(n_classes)), weights)
        self.n_classes = n_classes

    @staticmethod
    @abstractmethod
    def term(share: Floats) -> Floats: ...

    @classmethod
    @abstractmethod
    def impurity(cls, shares: Floats) -> Floats: ...

    def tolerance(self, impurity: Floats) -> float:
        return TIE

    def summarise(self, rows: Ints, runs: Runs) -> Summary:
        cells = runs.numbers() * self.n_classes + self.y[rows]
        counts = np.bincount(cells, self.weights[rows], len(runs.sizes) * self.n_classes)
        table: Floats = counts.reshape(-1, self.n_classes).astype(float, copy=False)
        weight = table.sum(axis=1)
        return Summary(runs.sizes, weight, self.impurity(table / weight[:, None]), table)

    def by_class(self, order: Ints) -> Ints:
        """Flat positions regrouped by class, still in order of node and value within each."""
        return flat(self.y.take(order).argsort(axis=1, kind="stable"), order.shape[1])

    def steps(self, batch: Batch, order: Ints, shares: Ints) -> tuple[Ints, Ints]:
        """How each side's sum of terms changes as a row crosses to the left, in class order.

        Only the term of the row's own class changes, so more classes cost no more time.
        """
        sizes = np.bincount(self.y[order[0]] * np.intp(len(batch.sizes)) + batch.numbers())
        classes = Runs(sizes[sizes > 0])
        moved = shares.take(self.by_class(order))
        left, right = classes.sides(moved)
        terms = units(self.term(np.array([left, right, left - moved, right + moved], float) / ONE))
        return terms[0] - terms[2], terms[1] - terms[3]


def _scatter(values: Ints, places: Ints) -> Ints:
    result = np.empty(places.size, np.int64)
    result[places] = values
    return result.reshape(places.shape)


class Gini(ClassCriterion):
    """1 − Σp². A side of weight w and class weights c has w·gini = w − Σc²/w."""

    @staticmethod
    def term(share: Floats) -> Floats:
        return share * share

    @classmethod
    def impurity(cls, shares: Floats) -> Floats:
        impurity: Floats = 1 - cls.term(shares).sum(axis=-1)
        return impurity

    def scorer(self, batch: Batch, order: Ints) -> Scorer:
        shares = batch.shares(self.weights, order)
        per_left, per_right = 1 / batch.side_weights(shares)
        node_squares = batch.spread(1 - batch.nodes.impurity)
        left_steps, right_steps = self.steps(batch, order, shares)

        def gains(order: Ints) -> Floats:
            places = self.by_class(order)
            left_squares = batch.running_sum(_scatter(left_steps, places))
            # The right side starts with what the left side ends with, and runs down to zero.
            right_squares = _scatter(right_steps, places).cumsum(axis=1)
            right_squares += batch.spread(left_squares[0][batch.lasts].cumsum())
            gain: Floats = left_squares * per_left
            gain += right_squares * per_right
            gain -= node_squares
            return gain

        return gains


class Entropy(ClassCriterion):
    """Σh(p) for h(p) = −p·log₂p. A side of weight w has w·entropy = Σh(c) − h(w)."""

    @staticmethod
    def term(share: Floats) -> Floats:
        term: Floats = share * -np.log2(share + (share == 0))  # 0·log 0 counts as 0.
        return term

    @classmethod
    def impurity(cls, shares: Floats) -> Floats:
        impurity: Floats = cls.term(shares).sum(axis=-1) + 0.0  # Never −0.0.
        return impurity

    def scorer(self, batch: Batch, order: Ints) -> Scorer:
        shares = batch.shares(self.weights, order)
        sides = self.term(batch.side_weights(shares) / ONE).sum(axis=0)
        steps = np.add(*self.steps(batch, order, shares))

        def gains(order: Ints) -> Floats:
            # A node's steps add up to zero, so the sum starts afresh by itself.
            gain: Floats = sides - _scatter(steps, self.by_class(order)).cumsum(axis=1) / ONE
            return gain

        return gains


class SquaredError(Criterion):
    """The variance. If the left side's residuals sum to s, the gain is s² / (w_left · w_right)."""

    def summarise(self, rows: Ints, runs: Runs) -> Summary:
        y, weights = self.y[rows], self.weights[rows]
        weight = runs.sum(weights)
        # Measured from one of the node's own values, equal targets give a variance of exactly 0.
        origin = y[runs.starts]
        y -= runs.spread(origin)
        mean = runs.sum(weights * y) / weight
        variance = runs.sum(weights * (y - runs.spread(mean)) ** 2) / weight
        return Summary(runs.sizes, weight, variance, origin + mean)

    def scorer(self, batch: Batch, order: Ints) -> Scorer:
        left, right = batch.side_weights(batch.shares(self.weights, order))
        rows, variance = batch.order[0], batch.spread(batch.nodes.impurity)
        shares = self.weights[rows] / batch.spread(batch.nodes.weight)
        residuals = self.y[rows] - batch.spread(batch.nodes.value)
        residuals -= batch.spread(batch.sum(shares * residuals))  # What rounding the mean left.
        steps = np.empty(len(self.y), np.int64)
        steps[rows] = units(shares * residuals / np.sqrt(variance))
        scale = variance / left / right

        def gains(order: Ints) -> Floats:
            sums = batch.running_sum(steps.take(order))
            gain: Floats = sums * scale * sums
            return gain

        return gains


class AbsoluteError(Criterion):
    """The mean distance from the median."""

    def summarise(self, rows: Ints, runs: Runs) -> Summary:
        y, weights = self.y[rows], self.weights[rows]
        weight = runs.sum(weights)
        median = weighted_medians(y, weights / runs.spread(weight), runs)
        error = runs.sum(weights * np.abs(y - runs.spread(median))) / weight
        return Summary(runs.sizes, weight, error, median)

    def scorer(self, batch: Batch, order: Ints) -> Scorer:
        rows, error = batch.order[0], batch.spread(batch.nodes.impurity)
        positions = np.arange(len(rows))
        starts, ends = batch.spread(batch.starts), batch.spread(batch.lasts + 1)
        ranks = np.empty(len(self.y), np.intp)
        ranks[rows[np.lexsort((self.y[rows], starts))]] = positions - starts
        # The left and right side of each cut. A node's last position has no right side to ask for.
        lows = np.array([starts, np.minimum(positions + 1, ends - 1)])
        highs = np.array([positions + 1, ends])

        def gains(order: Ints) -> Floats:
            residuals = (self.y.take(order) - batch.spread(batch.nodes.value)) / error
            shares = batch.shares(self.weights, order)
            offsets = np.arange(0, order.size, len(rows))[:, None, None]
            deviations = absolute_deviations(
                residuals.ravel(),
                ranks[order.ravel()],
                shares.ravel(),
                lows + offsets,
                highs + offsets,
            )
            whole_node = batch.spread(deviations[0, 0, batch.lasts])
            gain: Floats = (whole_node - deviations.sum(axis=1)) * (error / ONE)
            return gain

        return gains


CLASSIFICATION: dict[str, type[ClassCriterion]] = {
    "gini": Gini,
    "entropy": Entropy,
    "log_loss": Entropy,
}
REGRESSION: dict[str, type[Criterion]] = {
    "squared_error": SquaredError,
    "absolute_error": AbsoluteError,
}
