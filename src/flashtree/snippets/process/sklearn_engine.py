"""Real scikit-learn behind the engine's names, for `--cross-check`."""

from typing import Any

import numpy as np
import sklearn.model_selection
import sklearn.tree

from flashtree import tree
from flashtree.tree import estimators, inputs
from flashtree.tree.batch import Summary
from flashtree.tree.structure import Tree

_SHARED_NAMES = {
    *("predict", "predict_proba", "score", "get_depth", "get_n_leaves"),
    *("classes_", "feature_importances_"),
}
_LEAF = -1
_computed: list[str] = []


def install(random_state: int) -> list[str]:
    """Swap the names for good, in a worker that serves only this card.

    The list that is returned gains each name for which scikit-learn computes something.
    """
    _Reference._tie_breaker = random_state
    for stand_in in (DecisionTreeClassifier, DecisionTreeRegressor, train_test_split):
        setattr(tree, stand_in.__name__, stand_in)
    _computed.clear()
    return _computed


def _note(name: str) -> None:
    if name not in _computed:
        _computed.append(name)


class _Reference(estimators.DecisionTree):
    """Answers from scikit-learn's model. `root_` and the other extras describe its tree."""

    _tie_breaker = 0
    _model: Any = None

    def __getattribute__(self, name: str) -> Any:
        if name in _SHARED_NAMES and self._model is not None:
            return getattr(self._model, name)
        return super().__getattribute__(name)

    def fit(self, X: Any, y: Any, sample_weight: Any = None, **names: Any) -> Any:
        super().fit(X, y, sample_weight, **names)
        self._model = self._new_model().fit(X, y, sample_weight)
        self._fit.tree = _converted(self._model.tree_, self._fit.tree)
        return self

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> Any:
        path = self._new_model().cost_complexity_pruning_path(X, y, sample_weight)
        return tree.PruningPath(path.ccp_alphas.tolist(), path.impurities.tolist())

    def _new_model(self) -> Any:
        _note(type(self).__name__)
        parameters = self.get_params()
        if self.max_features is None or self.random_state is None:
            parameters["random_state"] = self._tie_breaker
        return getattr(sklearn.tree, type(self).__name__)(**parameters)


class DecisionTreeClassifier(_Reference, estimators.DecisionTreeClassifier):
    pass


class DecisionTreeRegressor(_Reference, estimators.DecisionTreeRegressor):
    pass


def _converted(theirs: Any, ours: Tree) -> Tree:
    """scikit-learn's arrays, renumbered so that the children of split s are 2s + 1 and 2s + 2."""
    order = [0]
    for node in order:
        if theirs.children_left[node] != _LEAF:
            order += [theirs.children_left[node], theirs.children_right[node]]
    weight, value = theirs.weighted_n_node_samples[order], theirs.value[order, 0]
    nodes = Summary(
        samples=theirs.n_node_samples[order],
        weight=weight,
        impurity=theirs.impurity[order],
        value=value * weight[:, None] if ours.nodes.value.ndim == 2 else value[:, 0],
    )
    parents = np.flatnonzero(theirs.children_left[order] != _LEAF)
    thresholds = theirs.threshold[order][parents].astype(ours.thresholds.dtype)
    return Tree(nodes, parents, theirs.feature[order][parents], thresholds, {})


def train_test_split(*arrays: Any, random_state: Any = None, **options: Any) -> Any:
    _note("train_test_split")
    source = inputs.random_source(random_state)
    return sklearn.model_selection.train_test_split(*arrays, random_state=source, **options)
