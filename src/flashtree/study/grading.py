"""The grade that a checked reply earns."""

from flashtree.replies.verdict import Outcome, Verdict
from flashtree.scheduling.model import Grade


def grade_for(verdict: Verdict | None, aided: bool) -> Grade:
    """There is no verdict if the learner gave up. `aided`: they saw the hint or the working."""
    if verdict is None or verdict.outcome == Outcome.WRONG:
        return Grade.AGAIN
    return Grade.HARD if aided or verdict.outcome == Outcome.CLOSE else Grade.GOOD
