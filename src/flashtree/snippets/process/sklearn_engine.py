"""Real scikit-learn behind the engine's names, for `--cross-check`."""

from typing import Any

import sklearn.model_selection
import sklearn.tree

from flashtree import tree
from flashtree.tree import inputs
from flashtree.tree.estimators import trees

_SHARED_NAMES = {
    *("predict", "predict_proba", "score", "get_depth", "get_n_leaves"),
    *("classes_", "feature_importances_"),
}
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


class _Reference(trees.DecisionTree):
    """Answers from scikit-learn's model. `root_` and the other extras describe its tree."""

    _tie_breaker = 0
    _theirs: Any = None

    def __getattribute__(self, name: str) -> Any:
        if name in _SHARED_NAMES and self._theirs is not None:
            return getattr(self._theirs, name)
        return super().__getattribute__(name)

    def fit(self, X: Any, y: Any, sample_weight: Any = None, **names: Any) -> Any:
        super().fit(X, y, sample_weight, **names)
        self._theirs = self._new_model().fit(X, y, sample_weight)
        tree.adopt(self, self._theirs.tree_)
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


class DecisionTreeClassifier(_Reference, trees.DecisionTreeClassifier):
    pass


class DecisionTreeRegressor(_Reference, trees.DecisionTreeRegressor):
    pass


def train_test_split(*arrays: Any, random_state: Any = None, **options: Any) -> Any:
    _note("train_test_split")
    source = inputs.random_source(random_state)
    return sklearn.model_selection.train_test_split(*arrays, random_state=source, **options)
