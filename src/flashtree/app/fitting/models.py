"""Fitting a model, and scoring it on rows that it has not seen."""

import ast
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flashtree import tree
from flashtree.errors import UsageError
from flashtree.snippets.what_if import Setting
from flashtree.steps import Step
from flashtree.tabular.columns import Numbers
from flashtree.tabular.learning import CLASSIFICATION, LearningData
from flashtree.tree.events import reporting
from flashtree.tree.inputs import EngineError
from flashtree.tree.working import record
from flashtree.wording import counted, shortened

FOLDS = 5
_MODELS: dict[str, tuple[Any, Any]] = {
    "tree": (tree.DecisionTreeClassifier, tree.DecisionTreeRegressor),
    "forest": (tree.RandomForestClassifier, tree.RandomForestRegressor),
    "boosting": (tree.GradientBoostingClassifier, tree.GradientBoostingRegressor),
}


class Scores(NamedTuple):
    train: float
    cv: float


class FitReport(NamedTuple):
    """With a sweep, all but `sweep` itself is about the value that scored best."""

    data: LearningData
    scores: Scores
    baseline: float  # the score of always predicting the commonest class, or the mean
    root: str | None
    importances: dict[str, float]
    predictions: list[Any]
    steps: list[Step]
    sweep: dict[Setting, Scores]
    best: Setting | None


class Fitter:
    def __init__(self, data: LearningData, model: str, settings: Sequence[Setting]) -> None:
        self._data, self._settings = data, settings
        self._classifies = data.task == CLASSIFICATION
        self._kind = _MODELS[model][not self._classifies]
        self._folds = folds_of(data.y, self._classifies)
        self._fits_done = 0

    def report(
        self,
        sweep: Sequence[Setting],
        asked: Numbers | None,
        explain: bool,
        progress: Callable[[float], None],
    ) -> FitReport:
        """`progress` is called with the share of the work that is done."""
        fits = max(len(sweep), 1) * (len(self._folds) + 1) + bool(sweep)
        with reporting(lambda done: progress((self._fits_done + done) / fits)), _as_usage():
            swept = {each: Scores(self._trained(each)[1], self._cv_score(each)) for each in sweep}
            best = max(swept, key=lambda each: swept[each].cv, default=None)
            with record() as recorder:
                model, train = self._trained(best)
                predictions = [] if asked is None else model.predict(asked).tolist()
            scores = swept[best] if best else Scores(train, self._cv_score(None))
        y, shares = self._data.y, model.column_importances_
        return FitReport(
            self._data,
            scores,
            max(Counter(y.tolist()).values()) / len(y) if self._classifies else 0,
            self._root(model),
            dict(sorted(shares.items(), key=lambda pair: -pair[1])),
            predictions,
            recorder.steps() if explain else [],
            swept,
            best,
        )

    def _fit(self, extra: Setting | None, X: Numbers, y: NDArray[Any]) -> Any:
        settings = {each.name: value_of(each) for each in (*self._settings, extra) if each}
        model = self._kind()
        if self._kind not in _MODELS["tree"] or "max_features" in settings:
            model.set_params(random_state=0)  # so that every run gives the same result
        model.set_params(**settings).fit(X, y, feature_names=self._data.feature_names)
        self._fits_done += 1
        return model

    def _trained(self, extra: Setting | None) -> tuple[Any, float]:
        model = self._fit(extra, self._data.X, self._data.y)
        return model, model.score(self._data.X, self._data.y)

    def _cv_score(self, extra: Setting | None) -> float:
        """One score over all the rows, since a small fold may have no R² of its own."""
        X, y = self._data.X, self._data.y
        predicted = y.copy()
        for held_out in self._folds:
            seen = y[~held_out]
            if (seen == seen[0]).all():  # boosting refuses a single class
                predicted[held_out] = seen[0]
            else:
                predicted[held_out] = self._fit(extra, X[~held_out], seen).predict(X[held_out])
        if self._classifies:
            return float(np.mean(predicted == y))
        return float(1 - np.mean((predicted - y) ** 2) / y.var())

    def _root(self, model: Any) -> str | None:
        """The column of the first split: in an ensemble, the one that most trees start with."""
        columns = [each.column for each in self._data.encodings for _ in each.names]
        features = (each.root_.feature for each in np.ravel(getattr(model, "estimators_", [model])))
        roots = Counter(columns[feature] for feature in features if feature is not None)
        return max(roots, key=roots.__getitem__, default=None)


def folds_of(y: NDArray[Any], by_class: bool) -> list[NDArray[np.bool_]]:
    """The rows of each fold. Shuffled rows are dealt out in turn, class by class."""
    order = np.random.RandomState(0).permutation(len(y))
    if by_class:
        order = order[y[order].argsort(kind="stable")]
    turns = order.argsort() % FOLDS
    return [turns == fold for fold in range(min(FOLDS, len(y)))]


def rare_classes(data: LearningData) -> list[str]:
    counts = Counter(data.y.tolist() if data.task == CLASSIFICATION else ())
    rare = [f"{shortened(str(c))} ({counted(n, 'row')})" for c, n in counts.items() if n < FOLDS]
    names = ", ".join(rare[:FOLDS]) + ", …" * (len(rare) > FOLDS)
    return [f"Too rare to be in each of the {FOLDS} folds: {names}."] if rare else []


def value_of(setting: Setting) -> Any:
    """The value is only read, never run."""
    try:
        return ast.literal_eval(setting.value)
    except (ValueError, TypeError, SyntaxError) as error:
        raise UsageError(
            f"{setting.name} takes a plain value, such as 3, None or entropy, not {setting.value}."
        ) from error


@contextmanager
def _as_usage() -> Iterator[None]:
    """The data was checked, so what the engine refuses is a setting."""
    try:
        yield
    except EngineError as error:
        raise UsageError(str(error)) from error


def report_json(report: FitReport, remarks: Iterable[str]) -> dict[str, Any]:
    return {
        "task": report.data.task,
        "target": report.data.target,
        "rows": len(report.data.y),
        "root": report.root,
        "train_score": report.scores.train,
        "cv_score": report.scores.cv,
        "importances": report.importances,
        "left_out": report.data.left_out,
        "remarks": list(remarks),
        "predictions": report.predictions,
        "sweep": [
            {setting.name: value_of(setting), "train_score": train, "cv_score": cv}
            for setting, (train, cv) in report.sweep.items()
        ],
    }
