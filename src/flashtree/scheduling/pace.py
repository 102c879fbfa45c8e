"""The factor by which the waits of a learner who keeps missing are shortened."""

from collections.abc import Sequence
from math import sqrt

from flashtree.scheduling.model import Recall, Rules

RECENT_ANSWERS = 1000
FEWEST_ANSWERS = 250
USUAL_MISS_RATE = 0.15
SHORTEST_PACE = 0.4
GRACE_DAYS = 7


def pace_of(recent: Sequence[Recall], rules: Rules) -> float | None:
    """The factor for this learner's waits, in tenths, from their latest answers, newest first.

    None while waits do not adapt at all: under classic rules, or with too little history.
    """
    if rules.classic or len(recent) < FEWEST_ANSWERS:
        return None
    miss_rate = max(_miss_rate(recent[:RECENT_ANSWERS], rules), USUAL_MISS_RATE)
    return max(round((USUAL_MISS_RATE / miss_rate) ** 2, 1), SHORTEST_PACE)


def _miss_rate(recent: Sequence[Recall], rules: Rules) -> float:
    """The share of reviews missed, less one standard error so that bad luck changes nothing."""
    # What was forgotten during weeks away says nothing about whether the waits are too long.
    deadlines = {box: wait + GRACE_DAYS for box, wait in enumerate(rules.boxes, 1)}
    last = deadlines[len(rules.boxes)]
    on_time = [passed for box, _, elapsed, passed in recent if elapsed <= deadlines.get(box, last)]
    misses = on_time.count(False)
    return (misses - sqrt(misses)) / max(len(on_time), FEWEST_ANSWERS)
