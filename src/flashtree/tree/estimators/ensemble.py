"""What the ensembles share: many trees, whose answers are added up one stage at a time."""

from abc import abstractmethod
from collections import deque
from collections.abc import Iterator
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flashtree.tree.estimators.base import Classifier, Estimator
from flashtree.tree.estimators.trees import DecisionTree, Recipe
from flashtree.tree.fitted.fit import Fit
from flashtree.tree.fitted.model import Model
from flashtree.tree.fitted.routes import Routes
from flashtree.tree.inputs import Floats


class EnsembleModel(Model):
    """Fitted trees. A stage is one more tree, or in boosting one for each class."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe.training, recipe.training.classes)
        self.recipe = recipe
        self.fits: list[Fit] = []

    @abstractmethod
    def totals(self, X: Floats) -> Iterator[Floats]:
        """After each stage, the running total for each row. The same array may come each time."""

    @abstractmethod
    def finish(self, total: Floats, stages: int) -> Floats:
        """The outputs, in a new array, that a total of so many stages stands for."""

    def last_total(self, X: Floats) -> tuple[Floats, int]:
        [(stages, total)] = deque(enumerate(self.totals(X), 1), maxlen=1)
        return total, stages

    def outputs(self, X: Floats) -> Floats:
        return self.finish(*self.last_total(X))

    def staged_outputs(self, X: Floats) -> Iterator[Floats]:
        return (self.finish(total, stages) for stages, total in enumerate(self.totals(X), 1))

    def tree_outputs(self, X: Floats) -> Iterator[Floats]:
        for fit, leaves in zip(self.fits, self.routes.leaves(X), strict=True):
            yield fit.node_outputs.take(leaves, axis=0)

    @cached_property
    def routes(self) -> Routes:
        return Routes([fit.tree for fit in self.fits])

    @cached_property
    def estimators(self) -> list[DecisionTree]:
        return [self.recipe.estimator(fit) for fit in self.fits]

    @cached_property
    def fingerprint(self) -> int:
        return hash(tuple(fit.fingerprint for fit in self.fits))


T = TypeVar("T", bound=EnsembleModel)


class Ensemble(Estimator[T]):
    @property
    def estimators_(self) -> Any:
        return list(self._fitted.estimators)

    def apply(self, X: ArrayLike) -> NDArray[Any]:
        """Each row's leaf in each of `estimators_`."""
        rows = self._asked(X).astype(np.float32)
        return np.array([fit.arrays.apply(rows) for fit in self._fitted.fits]).T

    def staged_predict(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        """The predictions after each stage."""
        return map(self._fitted.predictions, self._fitted.staged_outputs(self._asked(X)))


class EnsembleClassifier(Ensemble[T], Classifier[T]):
    def staged_predict_proba(self, X: ArrayLike) -> Iterator[Floats]:
        return self._fitted.staged_outputs(self._asked(X))


def softmax(scores: Floats) -> Floats:
    raised: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    raised /= raised.sum(axis=1, keepdims=True)
    return raised
