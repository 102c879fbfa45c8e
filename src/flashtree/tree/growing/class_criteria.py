"""Gini impurity and entropy. `criteria` says what a formula and a scorer are."""

import operator
from abc import abstractmethod
from collections.abc import Callable
from functools import cached_property, reduce

import numpy as np

from flashtree.tree.growing.batch import ONE, Batch, Runs, Shares, Summary, flat, units
from flashtree.tree.growing.criteria import Criterion, Scorer, variance_scorer
from flashtree.tree.inputs import Floats, Ints

TINY = 1e-300
# Up to this many classes, a running sum for each is quicker than regrouping the rows by class.
FEW_CLASSES = 4
LARGEST_MEAN_COUNT = 10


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
        return variance_scorer(batch, shares, residuals, self.n_classes / len(labels))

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
        if (self.weights % 1).any() or self.weights.mean() > LARGEST_MEAN_COUNT:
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


CLASSIFICATION: dict[str, type[ClassCriterion]] = {
    "gini": Gini,
    "entropy": Entropy,
    "log_loss": Entropy,
}
