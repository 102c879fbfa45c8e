"""Each Leitner system against FSRS set to reach the same mean retention."""

from collections.abc import Callable, Sequence
from functools import cache
from math import exp, log
from typing import NamedTuple

from benchmarks.scheduling.learners import Learner
from benchmarks.scheduling.schedulers import Flashtree, Fsrs
from benchmarks.scheduling.simulation import Result, simulate
from flashtree.scheduling.model import Rules

SYSTEMS: dict[str, Callable[[], Flashtree]] = {
    "flashtree": lambda: Flashtree(Rules()),
    "flashtree, not adapting": lambda: Flashtree(Rules(), adapting=False),
    "classic Leitner": lambda: Flashtree(Rules(classic=True)),
}
DESIRED_RETENTIONS = [1 - 0.5 * 0.85**step for step in range(24)]  # 0.5 to 0.988


class Comparison(NamedTuple):
    retention: float
    hours: float
    time_ratio: float
    fifth_percentile: float
    fsrs_fifth_percentile: float
    gap: float
    pace: float


def compare(
    learner: Learner, weights: Sequence[float], years: int, seed: int
) -> dict[str, Comparison]:
    @cache
    def fsrs_at(desired_retention: float) -> Result:
        return simulate(learner, Fsrs(weights, desired_retention), years, seed)

    def against_fsrs(scheduler: Flashtree) -> Comparison:
        hours, retention, fifth, _ = simulate(learner, scheduler, years, seed)
        fsrs_hours, fsrs_fifth = at_retention(retention, fsrs_at)
        ratio, gap = hours / fsrs_hours, fsrs_fifth - fifth
        return Comparison(retention, hours, ratio, fifth, fsrs_fifth, gap, scheduler.factor)

    return {name: against_fsrs(make()) for name, make in SYSTEMS.items()}


def at_retention(retention: float, run: Callable[[float], Result]) -> tuple[float, float]:
    """Hours and 5th percentile, interpolated between the two runs either side of a retention."""
    # A card is on average half-way to its due date, so this guess starts the search close by.
    step = sum(desired < 2 * retention - 1 for desired in DESIRED_RETENTIONS[1:-1]) + 1
    while 0 < step < len(DESIRED_RETENTIONS):
        low, high = run(DESIRED_RETENTIONS[step - 1]), run(DESIRED_RETENTIONS[step])
        if retention < low.retention:
            step -= 1
        elif retention > high.retention:
            step += 1
        else:
            return _between(low, high, retention)
    raise ValueError(f"No setting of FSRS gives a mean retention of {retention:.3f}")


def _between(low: Result, high: Result, retention: float) -> tuple[float, float]:
    # Time is close to a power of the share forgotten; a straight line would overstate it.
    forgotten = 1 - low.retention
    share = log((1 - retention) / forgotten) / log((1 - high.retention) / forgotten)
    hours = low.hours * exp(share * log(high.hours / low.hours))
    return hours, low.fifth_percentile + share * (high.fifth_percentile - low.fifth_percentile)
