"""Which cards a session holds, and in what order."""

import sys
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from flashtree.scheduling.model import Rules
from flashtree.store.agenda import Agenda, Candidate

RETRY_GAP = 3  # cards between a miss and its next try


class Selection(NamedTuple):
    """What the learner asked for."""

    tags: Sequence[str] = ()
    limit: int | None = None  # cards in this session
    new: int | None = None  # new cards in this session, in place of the daily allowance
    cram: bool = False
    ranked: bool = True  # False where only the number of cards matters


class Queue(NamedTuple):
    reviews: Sequence[int] = ()
    new: Sequence[int] = ()
    retries: Sequence[int] = ()  # missed earlier today, and not passed since
    backlog: int = 0  # reviews due beyond the day's limit
    new_paused: bool = False

    @property
    def order(self) -> list[int]:
        cards = [*self.reviews, *self.new]
        cards[RETRY_GAP:RETRY_GAP] = self.retries
        return cards


def plan_session(
    agenda: Agenda, rules: Rules, today: date, selection: Selection, excluded: Collection[int] = ()
) -> Queue:
    if selection.cram:
        cards = (card.id for card in agenda.weakest_first() if card.id not in excluded)
        return Queue(reviews=_first(cards, selection.limit))

    done = agenda.day_counts(today)
    families = {card.family for card in agenda.answered(today)}

    def take(candidates: Iterable[Candidate], *limits: int | None) -> list[int]:
        return _first(_one_per_family(candidates, families, excluded), *limits)

    allowance = max(0, rules.reviews_per_day - done.reviews)
    due = take(agenda.due(today, selection.ranked), allowance + 1)
    backlog = agenda.count_due(today) - allowance if len(due) > allowance else 0
    reviews = _first(due, allowance, selection.limit)

    new_paused = backlog > 0 and selection.new is None
    daily_new = 0 if new_paused else rules.new_per_day - done.new
    room = None if selection.limit is None else selection.limit - len(reviews)
    new = take(agenda.new(), daily_new if selection.new is None else selection.new, room)

    missed = (card.id for card in agenda.still_missed(today) if card.id not in excluded)
    retries = _first(missed, room and room - len(new))
    return Queue(reviews, new, retries, backlog, new_paused)


def _first(cards: Iterable[int], *limits: int | None) -> list[int]:
    most = min([sys.maxsize, *(limit for limit in limits if limit is not None)])
    return list(islice(cards, max(0, most)))


def _one_per_family(
    candidates: Iterable[Candidate], families: set[tuple[int, int]], excluded: Collection[int]
) -> Iterable[int]:
    """A card would give its sibling's answer away, so the sibling waits for another day."""
    for card in candidates:
        if card.family not in families and card.id not in excluded:
            families.add(card.family)
            yield card.id
