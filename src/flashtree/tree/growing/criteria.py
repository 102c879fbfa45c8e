"""The four measures of impurity: their value at a node, and the gain of every cut at once.

In a textbook, the gain of a cut is impurity(node) − w_left·impurity(left) − w_right·impurity(right)
for sides that hold the shares w_left and w_right of the node's weight. Each criterion has that
`formula` for one node, and a `scorer` that gives the same gains for all cuts from running sums.
A cut at position i sends a node's rows up to and including i to the left.
"""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flashtree.tree.growing.batch import ONE, Batch, Runs, Shares, Summary, flat, units
from flashtree.tree.growing.medians import even_deviations, middle_values, weighted_deviations
from flashtree.tree.inputs import Floats, Ints

# Gains closer than this are tied. In regression it is relative to the node's impurity.
TIE = 1e-12
# An impurity this small counts as none, since dividing by it could overflow.
PURE = 1e-200
TINY = 1e-300
# Up to this many classes, a running sum for each is quicker than regrouping the rows by class.
FEW_CLASSES = 4

Scorer = Callable[[Ints], Floats]


class Criterion(ABC):
    """Targets and their weights. A row of no weight is no sample."""

    def __init__(self, y: NDArray[Any], weights: NDArray[Any], n_classes: int = 0) -> None:
        # Classes are numbered from 0. numpy sorts small integers in linear time.
        self.y = y.astype(np.min_scalar_type(n_classes)) if n_classes else y
        self.weights: Floats = weights.astype(float, copy=False)
        self.n_classes = n_classes
        self.even = bool(((weights == weights.max()) | (weights == 0)).all())

    @abstractmethod
    def summarise(self, rows: Ints, runs: Runs) -> Summary:
        """Describe the nodes whose rows lie end to end in `rows`."""

    @abstractmethod
    def scorer(self, batch: Batch, shares: Shares) -> Scorer:
        """Return the function from lines of `batch.order` to the gain of a cut at each position."""

    def overall(self) -> Summary:
        """Describe all the rows as one node."""
        return self.summarise(np.arange(len(self.y)), Runs(np.array([len(self.y)])))

    def tolerance(self, impurity: Floats) -> Floats | float:
        return TIE if self.n_classes else TIE * impurity


class ClassCriterion(Criterion):
    """An impurity built from one term per class."""

    @staticmethod
    @abstractmethod
    def term(p: Floats) -> Floats: ...

    @classmethod
    @abstractmethod
    def formula(cls, p: Floats) -> Floats:
        """The impurity of a node whose classes have the shares `p`."""

    def summarise(self, rows: Ints, runs: Runs) -> Summary:
        cells = runs.numbers() * self.n_classes + self.y.take(rows)
        counts = np.bincount(cells, self.weights.take(rows), len(runs.sizes) * self.n_classes)
        table: Floats = counts.reshape(-1, self.n_classes).astype(float, copy=False)
        weight = table.sum(axis=1)
        return Summary(runs.sizes, weight, self.formula(table / weight[:, None]), table)

    def term_steps(self, batch: Batch, shares: Shares) -> Callable[[Ints], Ints]:
        """From lines to how each side's sum of terms changes as each row crosses to the left.

        Only the term of the row's own class changes, so more classes cost no more time.
        """
        y = self.y.take(batch.rows)
        sizes = np.bincount(y * np.intp(len(batch.sizes)) + batch.numbers())
        classes, in_order, labels = Runs(sizes[sizes > 0]), shares.in_order(), shares.by_row(y)

        def by_class(order: Ints) -> Ints:  # Within a class, still in order of node and value.
            return flat(labels.take(order).argsort(axis=1, kind="stable"), order.shape[1])

        def changes(order: Ints, places: Ints) -> list[Ints]:
            sides = classes.sides(in_order(order).take(places))
            left, right = (units(self.term(side / ONE)) for side in sides)
            # Before a class's first row crosses, the right side has all that the left ends with.
            whole = left[0][classes.lasts]
            return self.sides_to_sum(classes.rises(left, 0), classes.rises(right, whole))

        shared = changes(batch.order[:1], by_class(batch.order[:1])) if self.even else None

        def steps(order: Ints) -> Ints:
            places = by_class(order)
            sides = shared or changes(order, places)
            result = np.empty((len(sides), order.size), np.int64)
            for line, side in zip(result, sides, strict=True):
                line[places] = side
            return result.reshape(-1, *order.shape)

        return steps

    def sides_to_sum(self, left: Ints, right: Ints) -> list[Ints]:
        return [left, right]


class Gini(ClassCriterion):
    @staticmethod
    def term(p: Floats) -> Floats:
        return p * p

    @classmethod
    def formula(cls, p: Floats) -> Floats:
        """1 − Σp²"""
        impurity: Floats = 1 - cls.term(p).sum(axis=-1)
        return impurity

    def scorer(self, batch: Batch, shares: Shares) -> Scorer:
        """Σp(1 − p) is the variance of "is this class", summed over the classes."""
        if self.n_classes > FEW_CLASSES:
            return self._many_classes(batch, shares)
        y, p = self.y.take(batch.rows), batch.nodes.value.T / batch.nodes.weight
        # Two classes mirror each other, so one serves for both.
        labels = range(self.n_classes) if self.n_classes > 2 else [0]
        residuals = [(y == label) - batch.spread(p[label]) for label in labels]
        return _variance_scorer(batch, shares, residuals, self.n_classes / len(labels))

    def _many_classes(self, batch: Batch, shares: Shares) -> Scorer:
        """A side of weight w and class weights c has w·gini = w − Σc²/w."""
        steps = self.term_steps(batch, shares)
        side_weights = shares.by_sides(lambda left, right: (left, right))
        node_squares = batch.spread(1 - batch.nodes.impurity)

        def gains(order: Ints) -> Floats:
            (left_steps, right_steps), (left, right) = steps(order), side_weights(order)
            left_squares = batch.running_sum(left_steps)
            # The right side starts with what the left side ends with, and runs down to zero.
            right_squares = right_steps.cumsum(axis=1)
            right_squares += batch.spread(left_squares[0][batch.lasts].cumsum())
            gain: Floats = left_squares / left + right_squares / right - node_squares
            return gain

        return gains


class Entropy(ClassCriterion):
    @staticmethod
    def term(p: Floats) -> Floats:
        term: Floats = p * -np.log2(p + TINY)  # 0·log 0 counts as 0.
        return term

    @classmethod
    def formula(cls, p: Floats) -> Floats:
        """Σh(p), for h(p) = −p·log₂p"""
        impurity: Floats = cls.term(p).sum(axis=-1) + 0.0  # Never −0.0.
        return impurity

    def scorer(self, batch: Batch, shares: Shares) -> Scorer:
        """A side of weight w and class weights c has w·entropy = Σh(c) − h(w)."""
        if not self.even and self.n_classes <= FEW_CLASSES and self._whole_terms is not None:
            return self._from_counts(batch, shares, self._whole_terms)
        steps = self.term_steps(batch, shares)
        sides = shares.by_sides(lambda left, right: self.term(left / ONE) + self.term(right / ONE))
        # A node's steps add up to zero, so the sum starts afresh by itself.
        return lambda order: sides(order) - steps(order)[0].cumsum(axis=1) / ONE

    def sides_to_sum(self, left: Ints, right: Ints) -> list[Ints]:
        return [left + right]

    @cached_property
    def _whole_terms(self) -> Floats | None:
        """h(0), h(1) and so on, if the weights are small counts, as they are in a forest."""
        if (self.weights % 1).any() or self.weights.mean() > 10:
            return None
        return self.term(np.arange(self.weights.sum() + 1))

    def _from_counts(self, batch: Batch, shares: Shares, h: Floats) -> Scorer:
        """Looking h up takes a fraction of the time of a logarithm."""
        y, counts = self.y.take(batch.rows), self.weights.take(batch.rows).astype(np.int64)
        classes = [shares.side_sums(counts * (y == label)) for label in range(self.n_classes)]
        entropy, weight = batch.spread(batch.nodes.impurity), batch.spread(batch.nodes.weight)

        def gains(order: Ints) -> Floats:
            after = np.zeros(order.shape)
            for side in zip(*(sides(order) for sides in classes), strict=True):
                for count in side:
                    after += h.take(count)
                after -= h.take(reduce(operator.iadd, side))
            gain: Floats = entropy - after / weight
            return gain

        return gains


class SquaredError(Criterion):
    @staticmethod
    def formula(y: Floats, weights: Floats, mean: Floats, runs: Runs) -> Floats:
        """Σw·(y − mean)² / Σw"""
        variance: Floats = runs.sum(weights * (y - runs.spread(mean)) ** 2) / runs.sum(weights)
        return variance

    def summarise(self, rows: Ints, runs: Runs) -> Summary:
        y, weights = self.y.take(rows), self.weights.take(rows)
        weight = runs.sum(weights)
        # Measured from one of the node's own values, equal targets give a variance of exactly 0.
        origin = y[runs.starts]
        y -= runs.spread(origin)
        mean = runs.sum(weights * y) / weight
        return Summary(runs.sizes, weight, self.formula(y, weights, mean, runs), origin + mean)

    def scorer(self, batch: Batch, shares: Shares) -> Scorer:
        """See `_variance_scorer`. Residuals count in standard deviations, to fit the units."""
        variance = batch.spread(batch.nodes.impurity)
        residuals = self.y.take(batch.rows) - batch.spread(batch.nodes.value)
        residuals -= batch.spread(batch.sum(shares.fractions * residuals))  # The mean's rounding.
        return _variance_scorer(batch, shares, [residuals / np.sqrt(variance)], variance)


def _variance_scorer(
    batch: Batch, shares: Shares, residuals: list[Floats], scale: Floats | float
) -> Scorer:
    """If the left side's weighted residuals sum to s, a cut gains s² / (w_left · w_right)."""
    factor = shares.by_sides(lambda left, right: scale / (left * right))
    tables = []
    for residual in residuals:
        steps = units(shares.fractions * residual)
        steps[batch.starts] -= batch.sum(steps)  # Exactly 0 in all: each node's sum starts afresh.
        tables.append(shares.by_row(steps))

    def gains(order: Ints) -> Floats:
        squares = (np.square(table.take(order).cumsum(axis=1), dtype=float) for table in tables)
        gain: Floats = reduce(operator.iadd, squares)
        gain *= factor(order)
        return gain

    return gains


class AbsoluteError(Criterion):
    @staticmethod
    def formula(y: Floats, weights: Floats, median: Floats, runs: Runs) -> Floats:
        """Σw·|y − median| / Σw"""
        error: Floats = runs.sum(weights * np.abs(y - runs.spread(median))) / runs.sum(weights)
        return error

    def summarise(self, rows: Ints, runs: Runs) -> Summary:
        y, weights = self.y.take(rows), self.weights.take(rows)
        median = np.add(*middle_values(y, weights, runs)) / 2
        return Summary(
            runs.sizes, runs.sum(weights), self.formula(y, weights, median, runs), median
        )

    def scorer(self, batch: Batch, shares: Shares) -> Scorer:
        """A cut gains the node's distances from its median, less each side's from its own."""
        y, error = self.y.take(batch.rows), batch.spread(batch.nodes.impurity)
        residuals = (y - batch.spread(batch.nodes.value)) / error
        prepare = even_deviations if self.even else weighted_deviations
        deviations, scale = prepare(batch, shares, residuals), error / ONE

        def gains(order: Ints) -> Floats:
            left, right = deviations(order)
            gain: Floats = (batch.spread(left[0][batch.lasts]) - left - right) * scale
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
CRITERIA: dict[str, type[Criterion]] = {**CLASSIFICATION, **REGRESSION}
