"""How a plan shares out the days before an exam."""

from datetime import date, timedelta
from math import ceil
from typing import NamedTuple

from flashtree.scheduling.model import Costs, DayCounts, Plan, Rules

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


def final_days_start(plan: Plan) -> date:
    """From this day on, spare time goes to cards that are not due yet."""
    days = (plan.exam_day - plan.first_day).days
    return plan.exam_day - timedelta(max(FEWEST_FINAL_DAYS, round(days * FINAL_SHARE)))


def new_per_day(plan: Plan, today: date, unseen: int) -> int:
    """An even share of the cards that were unseen this morning, so missed days are absorbed."""
    end = learning_ends(plan) if today < learning_ends(plan) else final_days_start(plan)
    return ceil(unseen / max(1, (end - today).days))


def ration(
    plan: Plan, today: date, unseen: int, done: DayCounts, costs: Costs, rules: Rules
) -> Ration:
    """New cards have first call on the plan's minutes. Without minutes, the usual limit holds."""
    new = new_per_day(plan, today, unseen + done.new) - done.new
    if plan.minutes is None:
        return Ration(max(0, new), max(0, rules.reviews_per_day - done.reviews))
    seconds = max(0, 60 * plan.minutes - done.seconds)
    new = max(0, min(new, ceil(seconds / costs.new)))
    return Ration(new, max(0, round((seconds - new * costs.new) / costs.review)))
