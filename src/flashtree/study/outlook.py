"""Where a learner stands: what is left today, and what comes next."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from flashtree.scheduling.model import Rules
from flashtree.scheduling.retention import RECENT_REVIEWS, wait_factor
from flashtree.store.agenda import Agenda
from flashtree.study.queue import Selection, plan_session


class Outlook(NamedTuple):
    left_today: int  # what another session would hold
    backlog: int  # due, but over the day's limit
    next_day: date | None  # the first later day with something to study
    next_reviews: int
    next_new: int


def outlook(agenda: Agenda, rules: Rules, today: date, faulty: Collection[int] = ()) -> Outlook:
    left = plan_session(agenda, rules, today, Selection(ranked=False), faulty)
    for day in (today + timedelta(1), agenda.next_due_day(today)):
        if day:
            plan = plan_session(agenda, rules, day, Selection(ranked=False), {*left.order, *faulty})
            if plan.order:
                return Outlook(len(left.order), left.backlog, day, len(plan.reviews), len(plan.new))
    return Outlook(len(left.order), left.backlog, None, 0, 0)


def learner_factor(agenda: Agenda, rules: Rules, today: date) -> float:
    return wait_factor(agenda.recent_recalls(today, RECENT_REVIEWS), rules)
