"""Years of study: flashtree beside classic Leitner and FSRS, for one learner."""

from collections.abc import Callable, Sequence
from functools import cache
from math import exp, log
from statistics import fmean
from typing import NamedTuple

from fsrs.scheduler import DEFAULT_PARAMETERS

from benchmarks.scheduling.learners import Learner
from benchmarks.scheduling.schedulers import Flashtree, Fsrs
from benchmarks.scheduling.simulation import Card, Result, simulate
from flashtree.scheduling.model import Rules
from flashtree.scheduling.retention import LONGEST_FORECAST_DAYS

DESIRED_RETENTIONS = [1 - 0.1 * 0.8**step for step in range(-7, 11)]  # 0.52 to 0.989, with 0.9
FORECAST_EVERY_DAYS = 20


class Comparison(NamedTuple):
    runs: dict[str, Result]
    time_at_equal_retention: float  # as a multiple of that of FSRS with the learner's own weights
    time_at_equal_pass_rate: float
    factor: float  # the last
    forecast_errors: list[tuple[float, float]]  # each with the margin that was given


def compare(learner: Learner, weights: Sequence[float], years: int, seed: int) -> Comparison:
    @cache
    def fsrs_at(desired_retention: float) -> Result:
        return simulate(learner, Fsrs(weights, desired_retention), years, seed)

    scheduler, errors = Flashtree(Rules()), []

    def check_forecasts(day: int, cards: list[Card]) -> None:
        for days_on in (0, LONGEST_FORECAST_DAYS - 1) if day % FORECAST_EVERY_DAYS == 0 else ():
            foretold, margin, _ = scheduler.forecast(day, days_on)
            if foretold is not None:
                true = fmean(card.recall(day + days_on) for card in cards if card.history)
                errors.append((abs(foretold - true), margin))

    ours = simulate(learner, scheduler, years, seed, check_forecasts)
    runs = {
        "flashtree": ours,
        "FSRS, default weights": simulate(learner, Fsrs(DEFAULT_PARAMETERS, 0.9), years, seed),
        "FSRS, own weights": fsrs_at(0.9),
        "classic Leitner": simulate(learner, Flashtree(Rules(classic=True)), years, seed),
    }
    return Comparison(
        {name: run._replace(histories=[]) for name, run in runs.items()},
        ours.hours / hours_to_match(ours, lambda run: run.retention, fsrs_at),
        ours.hours / hours_to_match(ours, lambda run: run.pass_rate, fsrs_at),
        scheduler.factor,
        errors,
    )


def hours_to_match(
    ours: Result, measure: Callable[[Result], float], run: Callable[[float], Result]
) -> float:
    """Interpolated between the two settings of FSRS that score just below and above ours."""
    wanted, step = measure(ours), DESIRED_RETENTIONS.index(0.9)
    step += measure(run(0.9)) < wanted
    while 0 < step < len(DESIRED_RETENTIONS):
        low, high = run(DESIRED_RETENTIONS[step - 1]), run(DESIRED_RETENTIONS[step])
        if wanted < measure(low):
            step -= 1
        elif wanted > measure(high):
            step += 1
        else:
            # Time is close to a power of the share forgotten; a straight line would overstate it.
            forgotten = 1 - measure(low)
            share = log((1 - wanted) / forgotten) / log((1 - measure(high)) / forgotten)
            return low.hours * exp(share * log(high.hours / low.hours))
    raise ValueError(f"No setting of FSRS scores {wanted:.3f}")
