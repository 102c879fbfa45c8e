"""Fit time and peak memory of the engine, beside scikit-learn in the same run.

    python benchmarks/engine.py [--quick]

Times are the median CPU time of alternating fits. The exit status is 1 if a target is missed.
"""

import argparse
import math
import statistics
import sys
import time
import tracemalloc
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import sklearn.datasets
import sklearn.tree

import flashtree.tree
from flashtree import datasets

FEATURES = 20
LARGE_TARGET, BUNDLED_TARGET, MEMORY_TARGET = 0.5, 1.5, 10
# Time that grows as rows to this power is nearer n log n than n squared.
GROWTH_TARGET = 1.5


class Case(NamedTuple):
    data: str
    X: Any
    y: Any
    criterion: str
    max_depth: int | None = None

    def __str__(self) -> str:
        return f"{self.data:<15}{self.criterion:<16}{self.max_depth or 'any':>5}"

    def fit(self, library: Any) -> None:
        regresses = self.criterion.endswith("error")
        kind = library.DecisionTreeRegressor if regresses else library.DecisionTreeClassifier
        kind(criterion=self.criterion, max_depth=self.max_depth, random_state=0).fit(self.X, self.y)


def generated(rows: int, criterion: str, max_depth: int | None) -> Case:
    if criterion.endswith("error"):
        make = partial(sklearn.datasets.make_friedman1, noise=1)
    else:
        make = partial(sklearn.datasets.make_classification, n_informative=10)
    return Case(f"{rows:,} rows", *make(rows, FEATURES, random_state=0), criterion, max_depth)


def bundled() -> Iterator[Case]:
    for name in ("iris", "wine", "breast_cancer", "digits"):
        for criterion in ("gini", "entropy"):
            yield Case(name, *getattr(datasets, f"load_{name}")(return_X_y=True), criterion)
    yield Case("diabetes", *datasets.load_diabetes(return_X_y=True), "squared_error")


def timed(case: Case, repeats: int) -> tuple[float, float]:
    """The engine's time and scikit-learn's."""
    times: dict[Any, list[float]] = {flashtree.tree: [], sklearn.tree: []}
    for _ in range(repeats):
        for library, taken in times.items():
            start = time.process_time()
            case.fit(library)
            taken.append(time.process_time() - start)
    ours, theirs = map(statistics.median, times.values())
    return ours, theirs


def peak_memory(case: Case) -> float:
    """The most memory that a fit allocates, as a multiple of its input."""
    tracemalloc.start()
    case.fit(flashtree.tree)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return float(peak / (case.X.nbytes + case.y.nbytes))


class Report:
    def __init__(self) -> None:
        self.missed = 0

    def judged(self, figure: float, target: float | None) -> str:
        if target is None:
            return f"{figure:6.2f}"
        self.missed += figure > target
        return f"{figure:6.2f} {'<=' if figure <= target else 'MISSES'} {target}"

    def line(self, case: Case, repeats: int, target: float | None, memory: bool = False) -> float:
        ours, theirs = timed(case, repeats)
        ratio = self.judged(ours / theirs, target)
        peak = self.judged(peak_memory(case), MEMORY_TARGET) if memory else ""
        print(f"{case}{ours * 1000:11.2f}{theirs * 1000:12.2f}  {ratio:<15}{peak}", flush=True)
        return ours


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="leave out the 100,000-row fits")
    sizes = [10_000] if parser.parse_args().quick else [10_000, 100_000]
    report = Report()
    print(f"{'data':<15}{'criterion':<16}depth  engine ms  sklearn ms   ratio{'':9}memory / input")
    for case in bundled():
        report.line(case, 51, BUNDLED_TARGET)
    for rows in sizes:
        for criterion in ("gini", "entropy", "squared_error"):
            for max_depth in (3, None):
                report.line(generated(rows, criterion, max_depth), 3, LARGE_TARGET, memory=True)

    report.line(
        Case("diabetes", *datasets.load_diabetes(return_X_y=True), "absolute_error"), 11, None
    )
    report.line(generated(10_000, "absolute_error", None), 1, None, memory=True)
    small, large = (
        report.line(generated(rows, "absolute_error", 3), 1, None, memory=True)
        for rows in (sizes[-1] // 10, sizes[-1])
    )
    power = report.judged(math.log10(large / small), GROWTH_TARGET).strip()
    print(f"\nAbsolute error: time grows as rows to the power {power}")
    print(f"Targets missed: {report.missed}")
    return 1 if report.missed else 0


if __name__ == "__main__":
    sys.exit(main())
