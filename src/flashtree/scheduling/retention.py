"""What the latest reviews say about a learner: how long to wait, and how much they will recall."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt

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
FORECAST_MARGIN = 0.06
LONGEST_FORECAST_DAYS = 30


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


def forecast(recent: Sequence[Recall], cohorts: Iterable[Cohort], days_on: int) -> float | None:
    """The share of these studied cards that will be recalled in so many days, without study.

    A card is recalled with the chance 1 / (1 + kx), where x = √(elapsed / wait) and k is fitted
    to each box. That holds only as an average over many cards.
    """
    if len(recent) < FEWEST_REVIEWS:
        return None
    misses: defaultdict[int, int] = defaultdict(int)
    passes: defaultdict[int, float] = defaultdict(float)
    for review in recent:
        if review.passed:
            passes[review.box] += sqrt(review.elapsed_days / review.wait_days)
        else:
            misses[review.box] += 1
    overall = (sum(misses.values()) + 1) / (sum(passes.values()) + 9)
    cards, recalled = 0, 0.0
    for box, _, wait_days, elapsed_days, count in cohorts:
        k = (misses[box] + BOX_PRIOR * overall) / (passes[box] + BOX_PRIOR)
        recalled += count / (1 + k * sqrt(max(0, elapsed_days + days_on) / wait_days))
        cards += count
    return recalled / cards if cards else None
