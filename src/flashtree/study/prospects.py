"""What lies ahead: the minutes to expect, the recall to expect, and whether a plan will fit."""

from collections.abc import Sequence
from datetime import date
from math import ceil, inf
from typing import NamedTuple

from flashtree.scheduling import plans
from flashtree.scheduling.model import Cohort, Plan, Rules
from flashtree.scheduling.retention import LONGEST_FORECAST_DAYS, forecast
from flashtree.scheduling.workload import even_days, expected_reviews
from flashtree.store import workload
from flashtree.store.plans import decks_of
from flashtree.store.portions import Portion
from flashtree.store.progress import Progress
from flashtree.study.goals import Goal, divide_library, learner_costs, learner_factor


class Prospect(NamedTuple):
    plan: Plan
    cards: int
    unseen: int
    new_per_day: int
    minutes_per_day: int  # that it needs
    recall: float | None  # of the cards seen, on the day, if study stopped now
    is_late: bool  # cards are unseen that should have been seen by now

    @property
    def fits(self) -> bool:
        return self.plan.minutes is None or self.minutes_per_day <= self.plan.minutes

    @property
    def on_course(self) -> bool:
        return self.fits and not self.is_late and bool(self.cards)


def prospect(goal: Goal, rules: Rules) -> Prospect:
    """Cards that a nearer exam shares count here too, since this plan needs them as well."""
    progress, today, plan, covered, _ = goal
    db, days = progress.db, (plan.exam_day - today).days
    seen, unseen = workload.cohorts(db, covered, today), workload.count_unseen(db, covered)
    done = workload.day_counts(db, covered, today)
    per_day = plans.new_per_day(plan, today, unseen + done.new) if unseen else 0
    new_today = max(0, per_day - done.new)
    new = [new_today, *even_days(unseen - new_today, per_day, days - 1)]

    costs = learner_costs(progress, covered)
    reviews = expected_reviews(seen, new, rules, learner_factor(progress, today, rules))
    seconds = done.seconds + unseen * costs.new + reviews * costs.review
    return Prospect(
        plan,
        cards=unseen + sum(cohort.cards for cohort in seen),
        unseen=unseen,
        new_per_day=min(per_day, unseen),
        minutes_per_day=ceil(max(seconds / len(new), per_day * costs.new) / 60),
        recall=expected_recall(progress, seen, today, days),
        is_late=bool(unseen) and today >= plans.learning_ends(plan),
    )


def expected_recall(
    progress: Progress, seen: Sequence[Cohort], today: date, days_on: int = 0
) -> float | None:
    """None where the reviews are too few, or say too little about so long a break."""
    days_away = min((cohort.elapsed_days for cohort in seen), default=0)
    if days_away + days_on > LONGEST_FORECAST_DAYS:
        return None
    return forecast(workload.recent_recalls(progress.db, today), seen, days_on)


def plans_and_minutes(
    progress: Progress, seen: Sequence[Cohort], rules: Rules, today: date
) -> tuple[list[Prospect], float]:
    """The plans for the decks in scope, and the minutes a day that those decks will take."""
    goals, unplanned = divide_library(progress, today)
    goals = [goal for goal in goals if progress.files.keys() & set(decks_of(progress, goal.plan))]
    usual = Portion.of(progress.files) & unplanned
    seen = workload.cohorts(progress.db, usual, today) if goals else seen
    minutes = _usual_minutes(progress, usual, seen, rules, today)
    prospects = [prospect(goal, rules) for goal in goals]
    # A card that two plans share is studied only once.
    later = (prospect(goal._replace(covered=goal.portion), rules) for goal in goals[1:])
    for one in (*prospects[:1], *later):
        minutes += min(one.minutes_per_day, one.plan.minutes or inf)
    return prospects, minutes


def _usual_minutes(
    progress: Progress, portion: Portion, seen: Sequence[Cohort], rules: Rules, today: date
) -> float:
    """The minutes a day that these cards will take over the coming month, without a plan."""
    db, days = progress.db, LONGEST_FORECAST_DAYS
    new = even_days(workload.count_unseen(db, portion), rules.new_per_day, days)
    factor = learner_factor(progress, today, rules)
    reviews = min(expected_reviews(seen, new, rules, factor), days * rules.reviews_per_day)
    costs = learner_costs(progress, portion)
    return (sum(new) * costs.new + reviews * costs.review) / days / 60
