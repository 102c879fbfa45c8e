"""FSRS's weights for a learner: the true ones where they exist, else fitted to a review log."""

from collections.abc import Sequence
from math import log

from fsrs.scheduler import DEFAULT_PARAMETERS, LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS
from scipy.optimize import minimize

from benchmarks.scheduling.learners import FsrsLearner, FsrsMemory, Learner
from benchmarks.scheduling.schedulers import Fsrs
from benchmarks.scheduling.simulation import History, simulate
from flashtree.scheduling.model import Grade

FITTING_STEPS = 20
LOG_SEED_OFFSET = 1_000_000  # the log is of other cards than those in the comparison


def personal_weights(learner: Learner, seed: int) -> Sequence[float]:
    if isinstance(learner, FsrsLearner):
        return learner.weights
    year = simulate(learner, Fsrs(DEFAULT_PARAMETERS, 0.9), 1, seed + LOG_SEED_OFFSET)
    return fit(year.histories)


def fit(histories: list[History]) -> list[float]:
    """All 21 weights by maximum likelihood, searched as multiples of the defaults."""

    def weights(factors: Sequence[float]) -> list[float]:
        return [
            min(max(float(factor) * default, low), high)
            for factor, (default, low, high) in zip(factors, ranges, strict=True)
        ]

    ranges = list(
        zip(DEFAULT_PARAMETERS, LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS, strict=True)
    )
    best = minimize(
        lambda factors: log_loss(weights(factors), histories),
        x0=[1.0] * len(ranges),
        bounds=[(low / default, high / default) for default, low, high in ranges],
        options={"maxiter": FITTING_STEPS},
    )
    return weights(best.x)


def log_loss(weights: Sequence[float], histories: list[History]) -> float:
    loss = 0.0
    for (first_grade, _), *reviews in histories:
        memory = FsrsMemory(weights)
        memory.learn(first_grade)
        for grade, days in reviews:
            chance = memory.recall(days)
            loss -= log(1 - chance if grade == Grade.AGAIN else chance)
            memory.review(grade, days)
    return loss / len(histories)
