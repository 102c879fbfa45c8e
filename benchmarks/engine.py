"""Time and peak memory of the engine, beside scikit-learn in the same run, on one core each.

    python benchmarks/engine.py [--quick] [trees] [absolute] [forests] [boosting]

Times are the median CPU time of alternating runs. The exit status is 1 if a target is missed.
"""

import argparse
import statistics
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

import sklearn.datasets
import sklearn.ensemble
import sklearn.tree

import flashtree.tree
from flashtree import datasets

FEATURES = 20
SIZES = 1_000, 10_000, 100_000
MEMORY_TARGET = 10  # For a single tree, as a multiple of its input.


class Case(NamedTuple):
    data: str | int  # A bundled set, or a number of generated rows.
    estimator: str
    parameters: dict[str, Any]
    target: float | None  # The most fit time, over scikit-learn's.

    def models(self) -> list[Any]:
        theirs = sklearn.tree if self.estimator.startswith("Decision") else sklearn.ensemble
        kinds = (getattr(library, self.estimator) for library in (flashtree.tree, theirs))
        return [kind(random_state=0, **self.parameters) for kind in kinds]


def trees(sizes: list[int]) -> Iterator[Case]:
    for name in ("iris", "wine", "breast_cancer", "digits"):
        for criterion in ("gini", "entropy"):
            yield Case(name, "DecisionTreeClassifier", {"criterion": criterion}, 1.5)
    yield Case("diabetes", "DecisionTreeRegressor", {}, 1.5)
    for rows in sizes[1:]:
        for depth in ({"max_depth": 3}, {}):
            yield Case(rows, "DecisionTreeClassifier", depth, 0.5)
            yield Case(rows, "DecisionTreeClassifier", depth | {"criterion": "entropy"}, 0.5)
            yield Case(rows, "DecisionTreeRegressor", depth, 0.5)


def absolute(sizes: list[int]) -> Iterator[Case]:
    criterion = {"criterion": "absolute_error"}
    yield Case("diabetes", "DecisionTreeRegressor", criterion, None)
    for rows in sizes:
        for depth in ({"max_depth": 3}, {}):
            yield Case(rows, "DecisionTreeRegressor", criterion | depth, 1.0)


def forests(sizes: list[int]) -> Iterator[Case]:
    for name in ("iris", "digits"):
        yield Case(name, "RandomForestClassifier", {}, None)
    for rows in sizes:
        yield Case(rows, "RandomForestClassifier", _fewer(rows), 1.0)
        yield Case(rows, "RandomForestClassifier", _fewer(rows) | {"criterion": "entropy"}, 1.0)
        yield Case(rows, "RandomForestRegressor", _fewer(rows), 1.0)


def boosting(sizes: list[int]) -> Iterator[Case]:
    for rows in sizes:
        for kind in ("GradientBoostingClassifier", "GradientBoostingRegressor"):
            yield Case(rows, kind, _fewer(rows), 0.5)
        yield Case(rows, "AdaBoostClassifier", _fewer(rows), 0.5)


def _fewer(rows: int) -> dict[str, Any]:
    """Time grows in step with the trees, so large data gets few of them."""
    return {"n_estimators": {1_000: 100, 10_000: 20, 100_000: 5}[rows]}


GROUPS = {group.__name__: group for group in (trees, absolute, forests, boosting)}


@cache
def data_for(data: str | int, regression: bool) -> tuple[Any, Any]:
    if isinstance(data, str):
        return getattr(datasets, f"load_{data}")(return_X_y=True)
    if regression:
        return sklearn.datasets.make_friedman1(data, FEATURES, noise=1, random_state=0)
    return sklearn.datasets.make_classification(data, FEATURES, n_informative=10, random_state=0)


def timed(calls: list[Callable[[], object]], seconds: float) -> list[float]:
    """Each call's median time, over as many rounds as start within `seconds`."""
    times: list[list[float]] = [[] for _ in calls]
    while sum(map(sum, times)) < seconds:
        for call, taken in zip(calls, times, strict=True):
            start = time.process_time()
            call()
            taken.append(time.process_time() - start)
    return list(map(statistics.median, times))


def peak_memory(call: Callable[[], object]) -> int:
    tracemalloc.start()
    call()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def measure(case: Case, seconds: float) -> int:
    """Print a line for the case, and return how many targets it missed."""
    X, y = data_for(case.data, case.estimator.endswith("Regressor"))
    models = case.models()
    ours, theirs = timed([partial(model.fit, X, y) for model in models], seconds)
    predicting = timed([partial(model.predict, X) for model in models], seconds / 10)
    misses = [f"MISSES {case.target}"] if case.target and ours / theirs > case.target else []
    memory = ""
    if case.estimator.startswith("Decision") and case.data == SIZES[1]:
        multiple = peak_memory(partial(models[0].fit, X, y)) / (X.nbytes + y.nbytes)
        misses += [f"MISSES {MEMORY_TARGET}x memory"] * (multiple > MEMORY_TARGET)
        memory = f"{multiple:.1f}x"
    settings = ", ".join(map(str, case.parameters.values()))
    print(
        f"{case.data!s:<14}{f'{case.estimator}({settings})':<42}"
        f"{ours * 1000:10.1f}{theirs * 1000:10.1f}{ours / theirs:7.2f}"
        f"{predicting[0] * 1000:12.2f}{predicting[0] / predicting[1]:7.2f}{memory:>8}",
        *misses,
        flush=True,
    )
    return len(misses)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; all by default")
    parser.add_argument("--quick", action="store_true", help="few repeats, and no 100,000 rows")
    options = parser.parse_args()
    sizes, seconds = (list(SIZES[:-1]), 0.3) if options.quick else (list(SIZES), 2)
    print(f"{'data':<14}{'estimator':<42}    fit ms   sklearn  ratio  predict ms  ratio  memory")
    cases = (case for group in options.groups or GROUPS for case in GROUPS[group](sizes))
    missed = sum(measure(case, seconds) for case in cases)
    print(f"Targets missed: {missed}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
