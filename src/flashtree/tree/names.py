"""Finding the names of data that came from a bundled set.

Arrays lose their origin when a snippet picks columns, splits rows or passes through the sandbox as
lists. So the values are recognised instead: every row must occur in the set, in exactly one choice
of its columns.
"""

import itertools
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flashtree import datasets
from flashtree.tree.inputs import Floats

# Less evidence than this, in distinct rows times columns, could be chance. Whole numbers agree
# by chance far more easily.
LEAST_CELLS = 20
LEAST_WHOLE_CELLS = 200
MOST_COLUMN_CHOICES = 200


class Names(NamedTuple):
    features: list[str]
    classes: list[str]


def recognise(X: Floats, y: NDArray[Any]) -> Names:
    """The names of X's columns and y's classes. What is not recognised is left empty."""
    least = LEAST_CELLS if (X % 1).any() else LEAST_WHOLE_CELLS
    if X.size < least or len(np.unique(np.c_[X, y.astype(str)], axis=0)) * X.shape[1] < least:
        return Names([], [])
    for dataset in _bundled():
        width = len(dataset.feature_names)
        if X.shape[1] > width:
            continue
        table, options = np.c_[dataset.data, dataset.target], _column_options(X, dataset.data)
        names = dataset.target_names.tolist()
        target = [names.index(v) if v in names else -1 for v in y] if y.dtype.kind == "U" else y
        if columns := _only_match(np.c_[X, target], table, [*options, [width]]):
            classes = (
                [str(names[int(label)]) for label in np.unique(y)] if target is y and names else []
            )
            return Names([dataset.feature_names[column] for column in columns[:-1]], classes)
        # With a target of the author's own, one column alone proves too little.
        if X.shape[1] > 1 and (columns := _only_match(X, table, options)):
            return Names([dataset.feature_names[column] for column in columns], [])
    return Names([], [])


def _bundled() -> Iterator[datasets.Dataset]:
    yield datasets.load_iris()
    yield datasets.load_diabetes(scaled=False)
    yield datasets.load_diabetes()
    yield datasets.load_wine()
    yield datasets.load_breast_cancer()
    yield datasets.load_digits()


def _column_options(X: Floats, data: Floats) -> list[list[int]]:
    """For each column of X, the columns of `data` that it may have come from."""
    known = [set(column) for column in data.T.astype(np.float32).tolist()]
    given = [set(column) for column in X.T.astype(np.float32).tolist()]
    if len(given) == len(known) and all(map(set.issubset, given, known)):
        return [[column] for column in range(len(known))]
    return [[at for at, values in enumerate(known) if column <= values] for column in given]


def _only_match(X: Floats, table: Floats, options: list[list[int]]) -> tuple[int, ...]:
    if not 0 < math.prod(map(len, options)) <= MOST_COLUMN_CHOICES:
        return ()
    rows = _row_set(X)
    matches = [c for c in itertools.product(*options) if rows <= _row_set(table[:, c])]
    return matches[0] if len(matches) == 1 else ()


def _row_set(table: Floats) -> set[tuple[float, ...]]:
    return set(map(tuple, table.astype(np.float32).tolist()))
