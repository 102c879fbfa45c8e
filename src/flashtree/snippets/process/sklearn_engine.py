"""Real scikit-learn behind the engine's names, for `--cross-check`."""

from typing import Any

import numpy as np
import sklearn.ensemble
import sklearn.model_selection
import sklearn.tree

from flashtree import tree
from flashtree.snippets.process.protocol import Reference
from flashtree.tree import inputs

_TREES = ("DecisionTreeClassifier", "DecisionTreeRegressor")
_ENSEMBLES = (
    *("AdaBoostClassifier", "GradientBoostingClassifier", "GradientBoostingRegressor"),
    *("RandomForestClassifier", "RandomForestRegressor"),
)
_SHARED_NAMES = {
    *("predict", "predict_proba", "decision_function", "score", "get_depth", "get_n_leaves"),
    *("staged_predict", "staged_predict_proba", "staged_decision_function", "staged_score"),
    *("classes_", "feature_importances_", "train_score_", "estimator_errors_"),
    *("estimator_weights_", "oob_score_", "oob_decision_function_", "oob_prediction_"),
}


def install(reference: Reference) -> tuple[list[str], list[str]]:
    """Swap the names for good, in a worker that serves only this card.

    The first list gains each name for which scikit-learn computes something. The second gains
    each ensemble that samples rows or features, which the two libraries do differently.
    """
    _StandIn.reference, _StandIn.computed, _StandIn.sampled = reference, [], []
    vars(tree).update(_STAND_INS)
    return _StandIn.computed, _StandIn.sampled


def _note(names: list[str], name: str) -> None:
    if name not in names:
        names.append(name)


class _StandIn:
    """Answers from scikit-learn's model. `root_` and the other extras describe its trees."""

    reference: Reference
    computed: list[str]
    sampled: list[str]
    _theirs: Any = None

    def __getattribute__(self, name: str) -> Any:
        if (name in _SHARED_NAMES or name == "estimators_") and self._theirs is not None:
            _note(self.computed, type(self).__name__)
            if name in _SHARED_NAMES:
                return getattr(self._theirs, name)
        return super().__getattribute__(name)

    def fit(self: Any, X: Any, y: Any, sample_weight: Any = None, **names: Any) -> Any:
        self._theirs, name = None, type(self).__name__
        super().fit(X, y, sample_weight, **names)  # type: ignore[misc]
        if name in _TREES:
            self._theirs = _their(self).fit(X, y, sample_weight)
            tree.adopt(self, self._theirs.tree_)
            _note(self.computed, name)
        elif _samples(self):
            _note(self.sampled, name)
            if self.reference.with_sampling:
                self._theirs = _their(self, is_seeded=False).fit(X, y, sample_weight)
        elif name.startswith("Random") or not np.isnan(np.asarray(X, float)).any():
            theirs = _their(self).fit(X, y, sample_weight)  # its boosting takes no missing values
            for own, other in zip(_flat(self.estimators_), _flat(theirs.estimators_), strict=False):
                tree.adopt(own, other.tree_)
            self._theirs = theirs
        return self

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> Any:
        _note(self.computed, type(self).__name__)
        path = _their(self).cost_complexity_pruning_path(X, y, sample_weight)
        return tree.PruningPath(path.ccp_alphas.tolist(), path.impurities.tolist())


def _samples(ensemble: Any) -> bool:
    parameters = ensemble.get_params(deep=False)
    features = getattr(parameters.get("estimator") or ensemble, "max_features", None)
    is_all = features is None or (type(features) is float and features == 1)
    return bool(parameters.get("bootstrap") or parameters.get("subsample", 1) < 1 or not is_all)


def _their(ours: Any, is_seeded: bool = True) -> Any:
    """scikit-learn's estimator. Where the seed only breaks ties, each state is tried instead."""
    name, parameters = type(ours).__name__, ours.get_params(deep=False)
    if not is_seeded or None in (parameters.get("max_features"), parameters["random_state"]):
        parameters["random_state"] = _StandIn.reference.random_state
    if parameters.get("estimator"):
        parameters["estimator"] = _their(parameters["estimator"])
    return getattr(sklearn.tree if name in _TREES else sklearn.ensemble, name)(**parameters)


def _flat(trees: Any) -> list[Any]:
    return list(trees.flat if isinstance(trees, np.ndarray) else trees)


def _train_test_split(*arrays: Any, random_state: Any = None, **options: Any) -> Any:
    _note(_StandIn.computed, "train_test_split")
    source = inputs.random_source(random_state)
    return sklearn.model_selection.train_test_split(*arrays, random_state=source, **options)


_STAND_INS = {
    "train_test_split": _train_test_split,
    **{name: type(name, (_StandIn, getattr(tree, name)), {}) for name in (*_TREES, *_ENSEMBLES)},
}
