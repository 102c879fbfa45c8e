"""Finding the names of data that came from a bundled set.

Arrays lose their origin when a snippet picks columns, splits rows or passes through the sandbox as
lists. So the values are recognised instead: every row must occur in the set, under exactly one
choice of its columns.
"""

import itertools
import math
from functools import cache, partial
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

LOADERS = (
    datasets.load_iris,
    partial(datasets.load_diabetes, scaled=False),
    datasets.load_diabetes,
    datasets.load_wine,
    datasets.load_breast_cancer,
    datasets.load_digits,
)


class Names(NamedTuple):
    features: list[str]
    classes: list[str]


def recognise(X: Floats, y: NDArray[Any]) -> Names:
    """The names of X's columns and y's classes. What is not recognised is left empty."""
    if X.size < LEAST_CELLS:
        return Names([], [])
    for dataset, known in map(_indexed, range(len(LOADERS))):
        options = _column_options(X, known)
        if all(options) and (found := _names_in(dataset, X, y, options)):
            return found
    return Names([], [])


def _names_in(
    dataset: datasets.Dataset, X: Floats, y: NDArray[Any], options: list[list[int]]
) -> Names | None:
    table, classes = np.c_[dataset.data, dataset.target], dataset.target_names.tolist()
    is_text = y.dtype.kind not in "biuf"
    target = [classes.index(label) if label in classes else -1 for label in y] if is_text else y
    rows = _row_set(np.c_[X, target])
    if len(rows) * X.shape[1] < (LEAST_CELLS if (X % 1).any() else LEAST_WHOLE_CELLS):
        return None
    target_column = len(dataset.feature_names)
    # y is the set's target, or the author's own, or (as one column proves little) another feature.
    if picked := _only_match(rows, table, [*options, [target_column]]):
        named = (
            [str(classes[int(label)]) for label in np.unique(y)] if classes and not is_text else []
        )
        return Names([dataset.feature_names[column] for column in picked[:-1]], named)
    if X.shape[1] > 1:
        picked = _only_match(_row_set(X), table, options)
    else:
        picked = _only_match(rows, table, [*options, list(range(target_column))])[:-1]
    return Names([dataset.feature_names[column] for column in picked], []) if picked else None


@cache
def _indexed(number: int) -> tuple[datasets.Dataset, list[set[float]]]:
    dataset = LOADERS[number]()
    return dataset, [_value_set(column) for column in dataset.data.T]


def _column_options(X: Floats, known: list[set[float]]) -> list[list[int]]:
    """For each column of X, the set's columns that hold all its values."""
    options = []
    for column in X.T:
        values = _value_set(column)
        options.append([at for at, held in enumerate(known) if values <= held])
        if not options[-1]:
            return options
    whole_set = len(options) == len(known) and all(at in own for at, own in enumerate(options))
    return [[at] for at in range(len(known))] if whole_set else options


def _only_match(
    rows: set[tuple[float, ...]], table: Floats, options: list[list[int]]
) -> tuple[int, ...]:
    if math.prod(map(len, options)) > MOST_COLUMN_CHOICES:
        return ()
    matches = [pick for pick in itertools.product(*options) if rows <= _row_set(table[:, pick])]
    return matches[0] if len(matches) == 1 else ()


def _value_set(column: Floats) -> set[float]:
    return set(column.astype(np.float32).tolist())


def _row_set(table: Floats) -> set[tuple[float, ...]]:
    return set(map(tuple, table.astype(np.float32).tolist()))
