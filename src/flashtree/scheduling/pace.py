"""The factor by which a learner's waits are scaled."""

from collections.abc import Sequence

from flashtree.scheduling.model import Recall, Rules

RECENT_ANSWERS = 1000
FEWEST_ANSWERS = 100
USUAL_MISS_RATE = 0.15


def pace_of(recent: Sequence[Recall], rules: Rules) -> float:
    """The factor for this learner's waits, from their latest answers, newest first."""
    recent = recent[:RECENT_ANSWERS]
    if rules.classic or len(recent) < FEWEST_ANSWERS:
        return 1.0
    miss_rate = sum(not recall.passed for recall in recent) / len(recent)
    return max(0.4, USUAL_MISS_RATE / max(miss_rate, USUAL_MISS_RATE))
