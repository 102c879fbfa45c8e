"""Where a learner stands: what is left today, and what comes next."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from flashtree.scheduling.model import Rules
from flashtree.scheduling.plans import final_days_start
from flashtree.store.agenda import Agenda
from flashtree.store.plans import coming_plans
from flashtree.study.queue import Selection, build_queue


class Outlook(NamedTuple):
    left_today: int  # what another session would hold
    backlog: int  # due, but over the day's limit
    next_day: date | None  # the first later day with something to study
    next_reviews: int
    next_new: int
    waiting: int  # new cards that a need holds back
    unpractised: int | None = None  # after a cram, the cards of it that were not reached


def outlook(agenda: Agenda, rules: Rules, today: date, faulty: Collection[int] = ()) -> Outlook:
    left = build_queue(agenda, rules, today, Selection(ranked=False), faulty)
    waiting = agenda.count_waiting()
    finals = map(final_days_start, coming_plans(agenda.progress.db, today))
    days = {today + timedelta(1), agenda.next_due_day(today), *finals}
    for day in sorted(day for day in days if day and day > today):
        ahead = build_queue(agenda, rules, day, Selection(ranked=False), faulty, left.order)
        if ahead.order:
            reviews = len(ahead.reviews) + len(ahead.early)
            return Outlook(len(left.order), left.backlog, day, reviews, len(ahead.new), waiting)
    return Outlook(len(left.order), left.backlog, None, 0, 0, waiting)
