"""Permutation importance: how much the score drops when one column's values are shuffled."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from flashtree.tree import inputs
from flashtree.tree.estimators.base import Estimator, Ranked
from flashtree.tree.events import listening, report, tell
from flashtree.tree.inputs import EngineError, Floats


@dataclass(frozen=True, eq=False)
class PermutationImportance:
    """A row of `importances` for each of `columns`, with the drop in score at each repeat."""

    columns: list[str]
    importances: Floats
    importances_mean: Floats
    importances_std: Floats

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]


def permutation_importance(
    estimator: Estimator[Any],
    X: ArrayLike,
    y: ArrayLike,
    *,
    n_repeats: int = 5,
    random_state: int | np.random.RandomState | None = None,
    sample_weight: ArrayLike | None = None,
) -> PermutationImportance:
    """The shuffles are scikit-learn's for the same seed. A text column is shuffled as one."""
    if not isinstance(estimator, Estimator):
        raise EngineError("For this estimator, use sklearn.inspection.permutation_importance.")
    model, rows = estimator._fitted, estimator._rows(X)
    y, columns = estimator._targets(y, len(rows)), model.training.columns
    drops = np.empty((len(columns), inputs.whole(n_repeats, "n_repeats", 1)))
    seed = inputs.random_source(random_state).randint(2**31)
    with listening(None):
        baseline = estimator.score(rows, y, sample_weight)
        for number, features in enumerate(columns.values()):
            random, order = np.random.RandomState(seed), np.arange(len(rows))
            shuffled = rows.copy()
            for repeat in range(n_repeats):
                random.shuffle(order)
                shuffled[:, features] = shuffled[:, features][order]
                drops[number, repeat] = baseline - estimator.score(shuffled, y, sample_weight)
            report((number + 1) / len(columns))
    means = drops.mean(axis=1)
    tell(Ranked(model, dict(zip(columns, means.tolist(), strict=True))))
    return PermutationImportance(list(columns), drops, means, drops.std(axis=1))
