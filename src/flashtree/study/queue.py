"""Which cards a session holds, and in what order."""

import sys
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from itertools import chain, islice
from typing import NamedTuple

from flashtree.scheduling import plans
from flashtree.scheduling.model import Rules
from flashtree.store.agenda import Agenda, Candidate
from flashtree.store.portions import EVERY_CARD, Portion
from flashtree.store.workload import day_counts
from flashtree.study.goals import Goal, divide_library

RETRY_GAP = 3  # cards between a miss and its next try


class Selection(NamedTuple):
    """What the learner asked for."""

    tags: Sequence[str] = ()
    limit: int | None = None  # cards in this session
    new: int | None = None  # new cards in this session, in place of the daily allowance
    cram: bool = False
    weak: bool = False  # cram only the cards missed lately
    search: str = ""  # cram only the cards that hold these words
    only: Collection[int] | None = None  # cram only these, as the search or the keys named came out
    ranked: bool = True  # False where only the number of cards matters


class Queue(NamedTuple):
    reviews: Sequence[int] = ()
    new: Sequence[int] = ()
    retries: Sequence[int] = ()  # missed earlier today, and not passed since
    backlog: int = 0  # reviews due beyond the day's limit
    new_paused: bool = False
    early: Sequence[int] = ()  # not due yet, but an exam is near
    planned_new: int = 0  # so many of `new` are for an exam, and come ahead of the reviews
    exam_day: date | None = None  # the nearest that any of these cards is for

    @property
    def order(self) -> list[int]:
        ahead, after = self.new[: self.planned_new], self.new[self.planned_new :]
        cards = [*ahead, *self.reviews, *after, *self.early]
        cards[RETRY_GAP:RETRY_GAP] = self.retries
        return cards


def build_queue(
    agenda: Agenda,
    rules: Rules,
    today: date,
    selection: Selection,
    excluded: Collection[int] = (),
    passed: Sequence[int] = (),
) -> Queue:
    """`passed` is for looking ahead: needs that will have been met by then."""
    if selection.cram:
        return Queue(reviews=_practice(agenda, today, selection, excluded))

    day = _Day(agenda, rules, today, selection, set(excluded), passed)
    goals, unplanned = divide_library(agenda.progress, today)
    for goal in goals:
        day.follow(goal)
    planned_new = len(day.new)

    done, usual = day_counts(agenda.progress.db, unplanned, today), agenda.within(unplanned)
    backlog = day.take_due(usual, max(0, rules.reviews_per_day - done.reviews))
    new_paused = backlog > 0 and selection.new is None
    day.take_new(usual, 0 if new_paused else rules.new_per_day - done.new)

    missed = (card.id for card in agenda.still_missed(today) if card.id not in excluded)
    retries = _first(missed, day.room)
    early = _first(day.early, day.room and day.room - len(retries))
    return Queue(
        day.reviews, day.new, retries, day.backlog, new_paused, early, planned_new, day.exam_day
    )


class _Day:
    """A day's cards, as they are picked."""

    def __init__(
        self,
        agenda: Agenda,
        rules: Rules,
        today: date,
        selection: Selection,
        excluded: Collection[int],
        passed: Sequence[int],
    ) -> None:
        self._agenda, self._rules, self._today = agenda, rules, today
        self._selection, self._excluded = selection, excluded
        self._families = {card.family for card in agenda.answered(today)}
        self._taken = dict.fromkeys(passed)  # needs that a later new card can count on
        self.reviews: list[int] = []
        self.new: list[int] = []
        self.early: list[int] = []
        self.backlog = 0
        self.exam_day: date | None = None

    @property
    def room(self) -> int | None:
        limit = self._selection.limit
        return limit and limit - len(self.reviews) - len(self.new)

    def follow(self, goal: Goal) -> None:
        agenda, today, exam_day = self._agenda.within(goal.portion), self._today, goal.plan.exam_day
        ration = goal.ration(self._rules)
        is_final = today >= plans.final_days_start(goal.plan)
        new, reviews = len(self.new), len(self.reviews)
        self.take_new(agenda, ration.new, is_final, goal.covered)
        self.take_due(agenda, ration.reviews, with_siblings=is_final)
        if is_final:
            spare = ration.reviews - (len(self.reviews) - reviews)
            waiting = agenda.not_yet_due(today, plans.DRILL_WEIGHT)
            self.early += _first(self._eligible(waiting), spare)
        if self.new[new:] or self.reviews[reviews:] or self.early:
            self.exam_day = self.exam_day or exam_day

    def take_new(
        self,
        agenda: Agenda,
        allowance: int,
        with_siblings: bool = False,
        studied: Portion = EVERY_CARD,
    ) -> None:
        asked = self._selection.new
        most = allowance if asked is None else asked - len(self.new)
        cards = self._eligible(agenda.new(self._taken, studied), with_siblings)
        self.new += _first(map(self._take, cards), most, self.room)

    def take_due(self, agenda: Agenda, allowance: int, with_siblings: bool = False) -> int:
        """Gives the number that are due beyond the allowance."""
        ranked = agenda.due(self._today, self._selection.ranked)
        due = _first(self._eligible(ranked, with_siblings), allowance + 1)
        self.reviews += _first(due, allowance, self.room)
        backlog = agenda.count_due(self._today) - allowance if len(due) > allowance else 0
        self.backlog += backlog
        return backlog

    def _take(self, card: int) -> int:
        self._taken[card] = None
        return card

    def _eligible(self, cards: Iterable[Candidate], with_siblings: bool = False) -> Iterable[int]:
        """A card would give its sibling's answer away, so that waits a day, if there is time."""
        for card in cards:
            if (with_siblings or card.family not in self._families) and (
                card.id not in self._excluded
            ):
                self._families.add(card.family)
                yield card.id


def _practice(
    agenda: Agenda, today: date, selection: Selection, excluded: Collection[int]
) -> list[int]:
    others = () if selection.weak else agenda.lowest_box_first()
    cards = dict.fromkeys(card.id for card in chain(agenda.weak(today), others))
    chosen = cards if selection.only is None else selection.only
    return _first((c for c in cards if c in chosen and c not in excluded), selection.limit)


def _first(cards: Iterable[int], *limits: int | None) -> list[int]:
    most = min([sys.maxsize, *(limit for limit in limits if limit is not None)])
    return list(islice(cards, max(0, most)))
