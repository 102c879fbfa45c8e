"""What the latest reviews say about a learner: how long to wait, and how much they will recall."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from typing import NamedTuple

from flashtree.scheduling.model import Cohort, Recall, Rules
from flashtree.scheduling.waits import base_wait

RECENT_REVIEWS = 1000
FEWEST_REVIEWS = 250
SHORTEST_TELLING_WAIT = 4  # shorter waits are whole days whatever the factor
GRACE_DAYS = 7
SMALLEST_FACTOR, LARGEST_FACTOR = 0.4, 3.0
# The table of waits counts as 100 reviews, of which 90% passed.
PRIOR_PASSES, PRIOR_MISSES = 90, 10
BOX_PRIOR = 20  # a box's own record outweighs that of all boxes after about this many passes
LONGEST_FORECAST_DAYS = 30
FEWEST_MISSES = 10
BLOCK, MOST_BLOCKS = 150, 20  # the reviews in a block, and the blocks behind a forecast's margin
FORECAST_REVIEWS = BLOCK * MOST_BLOCKS + RECENT_REVIEWS
_PRIOR_BLOCKS, _PRIOR_ERROR = 2, 0.05


class Forecast(NamedTuple):
    recall: float | None = None
    margin: float = 0
    reason: str = ""  # why there is none


def wait_factor(recent: Sequence[Recall], rules: Rules) -> float:
    """The multiple of the table's waits at which this learner passes `rules.retention` of reviews.

    The odds of a miss grow about in step with the wait. Each review is weighed by the wait that it
    really had, so the factor needs no memory of earlier factors, targets or schedulers.
    """
    if rules.classic:
        return 1.0
    passes, misses = float(PRIOR_PASSES), PRIOR_MISSES
    for review in recent if len(recent) >= FEWEST_REVIEWS else ():
        # What was forgotten during weeks away says nothing about whether the waits are too long.
        if not SHORTEST_TELLING_WAIT <= review.elapsed_days <= review.wait_days + GRACE_DAYS:
            continue
        if review.passed:
            waited = min(review.elapsed_days, review.wait_days)
            passes += min(waited / base_wait(review.box, review.missed_days, rules), LARGEST_FACTOR)
        else:
            misses += 1
    factor = (1 - rules.retention) / rules.retention * passes / misses
    return round(min(max(factor, SMALLEST_FACTOR), LARGEST_FACTOR), 2)


def forecast(recent: Sequence[Recall], cohorts: Iterable[Cohort], days_on: int) -> Forecast:
    """The share of these studied cards that will be recalled in so many days, without study.

    `recent` has the newest first, and holds up to FORECAST_REVIEWS.
    """
    cohorts, fitted = list(cohorts), recent[:RECENT_REVIEWS]
    if reason := _why_unfit(fitted):
        return Forecast(reason=reason)
    if not cohorts:
        return Forecast(reason="none of the cards has been seen")
    if min(cohort.elapsed_days for cohort in cohorts) + days_on > LONGEST_FORECAST_DAYS:
        return Forecast(reason=f"it would span over {LONGEST_FORECAST_DAYS} days without study")
    chance = _fitted_chance(fitted)
    recalled = sum(
        cards * chance(box, max(0, elapsed_days + days_on), wait_days)
        for box, _, wait_days, elapsed_days, cards in cohorts
    )
    return Forecast(recalled / sum(cohort.cards for cohort in cohorts), margin(recent))


def margin(recent: Sequence[Recall]) -> float:
    """Twice the usual error on this learner's own latest blocks of reviews."""
    starts = range(0, BLOCK * MOST_BLOCKS, BLOCK)
    found = (block_error(recent[start : start + BLOCK + RECENT_REVIEWS]) for start in starts)
    errors = [error for error in found if error is not None]
    squares = sum(error**2 for error in errors) + _PRIOR_BLOCKS * _PRIOR_ERROR**2
    return 2 * sqrt(squares / (len(errors) + _PRIOR_BLOCKS))


def block_error(recent: Sequence[Recall]) -> float | None:
    """The forecast for the newest block, made from the reviews before it, less what happened."""
    block, earlier = recent[:BLOCK], recent[BLOCK : BLOCK + RECENT_REVIEWS]
    if _why_unfit(earlier):
        return None
    chance = _fitted_chance(earlier)
    errors = (chance(r.box, r.elapsed_days, r.wait_days) - r.passed for r in block)
    return sum(errors) / len(block)


def _why_unfit(reviews: Sequence[Recall]) -> str:
    if len(reviews) < FEWEST_REVIEWS:
        return f"it needs {FEWEST_REVIEWS} reviews, and there are {len(reviews)}"
    misses = sum(not review.passed for review in reviews)
    if misses < FEWEST_MISSES:
        return (
            f"it needs {FEWEST_MISSES} misses to show how you forget, "
            f"and your last {len(reviews):,} reviews have {misses or 'none'}"
        )
    return ""


def _fitted_chance(reviews: Sequence[Recall]) -> Callable[[int, int, int], float]:
    """`recall_chance`, with k fitted to each box. That holds only as an average over many cards."""
    misses: defaultdict[int, int] = defaultdict(int)
    passes: defaultdict[int, float] = defaultdict(float)
    for review in reviews:
        if review.passed:
            passes[review.box] += sqrt(review.elapsed_days / review.wait_days)
        else:
            misses[review.box] += 1
    overall = (sum(misses.values()) + 1) / (sum(passes.values()) + 9)

    def chance(box: int, elapsed_days: int, wait_days: int) -> float:
        k = (misses[box] + BOX_PRIOR * overall) / (passes[box] + BOX_PRIOR)
        return recall_chance(k, elapsed_days, wait_days)

    return chance


def recall_chance(k: float, elapsed_days: int, wait_days: int) -> float:
    """`k` is the odds of a miss on the day that the card is due."""
    return 1 / (1 + k * sqrt(elapsed_days / wait_days))
