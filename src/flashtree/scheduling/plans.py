"""How a plan shares out the days before an exam."""

from datetime import date, timedelta
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from flashtree.scheduling.model import Costs, DayCounts, Pending, Plan, Rules

LEARNING_PERCENT = 70
FINAL_SHARE = 1 / 7
FEWEST_FINAL_DAYS = 3
DRILL_WEIGHT = 2  # fresh numbers make each further go at a drill worth more than one at a fact


class Ration(NamedTuple):
    """The most cards that a plan still asks for today."""

    new: int
    reviews: int  # those that are due, and in the final days any others


def learning_ends(plan: Plan) -> date:
    """The first day by which every card should have been seen."""
    days = (plan.exam_day - plan.first_day).days
    return plan.first_day + timedelta(max(1, days * LEARNING_PERCENT // 100))


def is_late(plan: Plan, today: date, unseen: int) -> bool:
    """Whether cards are unseen that should have been seen by now."""
    return unseen > 0 and today >= learning_ends(plan)


def final_days_start(plan: Plan) -> date:
    """From this day on, spare time goes to cards that are not due yet."""
    days = (plan.exam_day - plan.first_day).days
    return plan.exam_day - timedelta(max(FEWEST_FINAL_DAYS, round(days * FINAL_SHARE)))


def daily_share(plan: Plan, today: date, cards: int) -> int:
    """Of the cards that were unseen, or overdue, this morning. So missed days are absorbed."""
    end = learning_ends(plan) if today < learning_ends(plan) else final_days_start(plan)
    return ceil(cards / max(1, (end - today).days))


def ration(
    plan: Plan, today: date, pending: Pending, done: DayCounts, costs: Costs, rules: Rules
) -> Ration:
    """New cards have first call on the plan's minutes.

    Without minutes, the usual limit on reviews is lifted as far as keeping up takes.
    """
    new = max(0, daily_share(plan, today, pending.unseen + done.new) - done.new)
    if plan.minutes is None:
        overdue = pending.overdue + done.overdue
        may_wait = overdue - daily_share(plan, today, overdue)
        return Ration(new, max(0, rules.reviews_per_day - done.reviews, pending.due - may_wait))
    seconds = max(0, 60 * plan.minutes - done.seconds)
    new = min(new, ceil(seconds / costs.new))
    return Ration(new, max(0, round((seconds - new * costs.new) / costs.review)))


class Demand(NamedTuple):
    """What a plan will ask for on each day from today to the eve of the exam."""

    new: list[int]
    reviews: list[float]
    spare: list[float]  # cards not due yet that could come up


def fewest_minutes(demand: Demand, done: DayCounts, costs: Costs) -> int:
    """Reviews can wait for a later day, but not past the exam, and new cards cannot wait."""
    seconds = _needed_seconds(demand, costs)
    sums_from_the_end = list(accumulate(reversed(seconds)))
    means = [total / days for days, total in enumerate(sums_from_the_end, 1)]
    # What is done counts against today, unless the later days can take all the rest.
    total, later_days = sums_from_the_end[-1], len(seconds) - 1
    with_today = (total + done.seconds) / len(seconds)
    means[-1] = min(with_today, total / later_days) if later_days else with_today
    return ceil(max(*means, max(demand.new) * costs.new, 1) / 60)


def expected_minutes(
    plan: Plan, demand: Demand, done: DayCounts, costs: Costs, rules: Rules
) -> list[float]:
    """The time that `study` will really take on each day, spare time and all."""
    minutes, put_off = [], 0.0
    days = zip(_needed_seconds(demand, costs), demand.reviews, demand.spare, strict=True)
    for needed, reviews, spare in days:
        if plan.minutes is None:
            room = max(0, rules.reviews_per_day - done.reviews - reviews)
            seconds = needed + min(spare, room) * costs.review
        else:
            needed += put_off
            seconds = min(needed + spare * costs.review, max(0, 60 * plan.minutes - done.seconds))
            put_off = max(0, needed - seconds)
        minutes.append((done.seconds + seconds) / 60)
        done = DayCounts(0, 0, 0, 0)
    return minutes


def _needed_seconds(demand: Demand, costs: Costs) -> list[float]:
    days = zip(demand.new, demand.reviews, strict=True)
    return [new * costs.new + reviews * costs.review for new, reviews in days]
