"""The classifier and the regressor, under scikit-learn's names and meanings."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flashtree.tree import inputs, working
from flashtree.tree.criteria import CLASSIFICATION, REGRESSION, Criterion
from flashtree.tree.drawing import draw
from flashtree.tree.growth import Growth
from flashtree.tree.inputs import EngineError, Floats
from flashtree.tree.limits import read_limits
from flashtree.tree.names import Names
from flashtree.tree.nodes import Fit, Node, walk
from flashtree.tree.pruning import PruningPath, prune, pruning_path
from flashtree.tree.search import Search


@dataclass(eq=False, repr=False)
class DecisionTree(ABC):
    """What the two estimators share. Parameters are checked by `fit`."""

    _: KW_ONLY
    criterion: str
    max_depth: int | None = None
    min_samples_split: float = 2
    min_samples_leaf: float = 1
    max_features: float | str | None = None
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    ccp_alpha: float = 0.0
    random_state: int | np.random.RandomState | None = None

    def __post_init__(self) -> None:
        self._last_fit: Fit | None = None

    def __repr__(self) -> str:
        changed = ", ".join(f"{name}={value!r}" for name, value in self._changed().items())
        return f"{type(self).__name__}({changed})"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **parameters: Any) -> Self:
        for name, value in parameters.items():
            setattr(self, inputs.choice(name, "A parameter", self.get_params()), value)
        return self

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        feature_names: Sequence[str] | None = None,
        class_names: Sequence[str] | None = None,
    ) -> Self:
        """Grow the tree. The names only label it; `class_names` go in the order of `classes_`."""
        fit = self._grow(X, y, sample_weight)
        if self.ccp_alpha:
            fit.tree = prune(fit.tree, self.ccp_alpha)
        columns = getattr(X, "columns", None) if feature_names is None else feature_names
        fit.given_names = Names(
            _names(columns, "feature_names", len(fit.search.columns)),
            _names(class_names, "class_names", 0 if fit.classes is None else len(fit.classes)),
        )
        self._last_fit = fit
        working.note_fit(fit, type(self).__name__, self._changed)
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self._fit.predictions(self._fit.tree.leaves_of(self._asked(X)))

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Accuracy for a classifier, R² for a regressor."""
        rows = self._rows(X)
        predicted = self._fit.predictions(self._fit.tree.leaves_of(rows))
        score = self._score(predicted, y, inputs.weights(sample_weight, len(rows)))
        working.note_score(self._fit, rows, score)
        return score

    def get_depth(self) -> int:
        return max(self._fit.tree.depths)

    def get_n_leaves(self) -> int:
        return len(self._fit.tree.parents) + 1

    def cost_complexity_pruning_path(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> PruningPath:
        return pruning_path(self._grow(X, y, sample_weight).tree)

    def path(self, row: ArrayLike) -> list[Node]:
        """The nodes that one row passes, from the root to its leaf."""
        return self._fit.path(self._asked(inputs.numbers(row, "row")[None])[0])

    def draw(self, show: Sequence[str] = (), max_depth: int | None = None) -> str:
        """The tree as text. `show` adds any of "samples", "counts" and "impurity" to each node."""
        depth = math.inf if max_depth is None else inputs.whole(max_depth, "max_depth", 1)
        return draw(self._fit, show, depth)

    @property
    def root_(self) -> Node:
        return Node(self._fit, 0)

    @property
    def nodes_(self) -> list[Node]:
        return list(walk(self.root_))

    @property
    def leaves_(self) -> list[Node]:
        return [node for node in walk(self.root_) if node.is_leaf]

    @property
    def n_features_in_(self) -> int:
        return len(self._fit.search.columns)

    @property
    def feature_importances_(self) -> Floats:
        return self._fit.tree.importances(self.n_features_in_)

    @property
    def _fit(self) -> Fit:
        if self._last_fit is None:
            raise EngineError(
                f"This {type(self).__name__} is not fitted yet. Call fit(X, y) first."
            )
        return self._last_fit

    def _changed(self) -> dict[str, Any]:
        defaults = type(self)().get_params()  # type: ignore[call-arg]
        return {k: v for k, v in self.get_params().items() if repr(v) != repr(defaults[k])}

    def _grow(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None) -> Fit:
        rows, parameters = inputs.numbers(X, "X", dimensions=2), self.get_params()
        limits = read_limits(parameters, *rows.shape)
        criterion, classes = self._criterion(y, inputs.weights(sample_weight, len(rows)))
        search = Search(rows, criterion, limits.min_samples_leaf)
        tree = Growth(search, limits).grow()
        return Fit(tree, search, classes, parameters, Names([], []))

    def _rows(self, X: ArrayLike) -> Floats:
        width, rows = self.n_features_in_, inputs.numbers(X, "X", dimensions=2)
        if rows.shape[1] != width:
            raise EngineError(f"The tree was fitted on {width} features, not {rows.shape[1]}.")
        return rows

    def _asked(self, X: ArrayLike) -> Floats:
        rows = self._rows(X)
        working.note_prediction(self._fit, rows)
        return rows

    @abstractmethod
    def _criterion(self, y: ArrayLike, weights: Floats) -> tuple[Criterion, NDArray[Any] | None]:
        """The criterion over these targets, and their classes if they have any."""

    @abstractmethod
    def _score(self, predicted: NDArray[Any], y: ArrayLike, weights: Floats) -> float: ...


@dataclass(eq=False, repr=False, kw_only=True)
class DecisionTreeClassifier(DecisionTree):
    """A tree whose leaves predict their heaviest class: the first in `classes_`, if tied."""

    criterion: str = "gini"
    class_weight: Mapping[Any, float] | str | None = None

    @property
    def classes_(self) -> NDArray[Any]:
        return np.array(self._fit.classes)

    @property
    def n_classes_(self) -> int:
        return len(self.classes_)

    def predict_proba(self, X: ArrayLike) -> Floats:
        leaves = self._fit.tree.nodes.take(self._fit.tree.leaves_of(self._asked(X)))
        return leaves.value / leaves.weight[:, None]

    def _criterion(self, y: ArrayLike, weights: Floats) -> tuple[Criterion, NDArray[Any]]:
        kind = CLASSIFICATION[inputs.choice(self.criterion, "criterion", CLASSIFICATION)]
        labels = inputs.one_per_row(inputs.labels(y, "y"), "y", len(weights))
        classes, numbered = np.unique(labels, return_inverse=True)
        if self.class_weight is not None:
            per_class = self._class_weights(classes.tolist(), np.bincount(numbered))
            weights = inputs.amounts(weights * per_class[numbered], "The weights")
        return kind(numbered, weights, len(classes)), classes

    def _class_weights(self, classes: list[Any], counts: NDArray[Any]) -> Floats:
        given = self.class_weight
        if isinstance(given, str) and given == "balanced":
            balanced: Floats = counts.sum() / (len(classes) * counts)
            return balanced
        if not isinstance(given, Mapping):
            raise EngineError(f"class_weight must be 'balanced' or a dict, not {given!r}.")
        # A class may be missing from a sample of the rows, but then the rest must all be named.
        if (unknown := given.keys() - classes) and set(classes) - given.keys():
            raise EngineError(
                f"class_weight names {unknown.pop()!r}, but the classes are {classes}."
            )
        return inputs.amounts([given.get(label, 1) for label in classes], "class_weight")

    def _score(self, predicted: NDArray[Any], y: ArrayLike, weights: Floats) -> float:
        labels = inputs.one_per_row(inputs.labels(y, "y"), "y", len(predicted))
        if (labels.dtype.kind == "U") != (predicted.dtype.kind == "U"):
            raise EngineError("y and the tree's classes must both be text or both be numbers.")
        return float(np.average(predicted == labels, weights=weights))


@dataclass(eq=False, repr=False, kw_only=True)
class DecisionTreeRegressor(DecisionTree):
    """A tree whose leaves predict their mean, or their median under the absolute error."""

    criterion: str = "squared_error"

    def _criterion(self, y: ArrayLike, weights: Floats) -> tuple[Criterion, None]:
        kind = REGRESSION[inputs.choice(self.criterion, "criterion", REGRESSION)]
        return kind(inputs.one_per_row(inputs.numbers(y, "y"), "y", len(weights)), weights), None

    def _score(self, predicted: NDArray[Any], y: ArrayLike, weights: Floats) -> float:
        targets = inputs.one_per_row(inputs.numbers(y, "y"), "y", len(predicted))
        if len(targets) < 2:
            raise EngineError("R² needs at least two rows.")
        error = np.average((targets - predicted) ** 2, weights=weights)
        variance = REGRESSION["squared_error"](targets, weights).overall().impurity[0]
        return float(1 - error / variance if variance else error == 0)


def _names(given: Any, name: str, count: int) -> list[str]:
    if given is None:
        return []
    if isinstance(given, str) or not isinstance(given, Collection) or len(given) != count:
        raise EngineError(f"{name} must be a list of {count} names.")
    return [str(item) for item in given]
