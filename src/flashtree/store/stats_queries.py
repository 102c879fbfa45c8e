"""The counts behind `stats`, for the decks in scope."""

from datetime import date
from typing import NamedTuple

from flashtree.scheduling.model import LEECH_LAPSES, Grade
from flashtree.store.log import PRACTICE_KINDS
from flashtree.store.progress import IN_SCOPE, Progress

MATURE_WAIT_DAYS = 21


class CardGroup(NamedTuple):
    """Cards that agree in all the other fields."""

    deck: int
    tags: str  # each between newlines
    box: int
    suspended: bool
    cards: int
    mature: int
    leeches: int
    due: int


class AnswerGroup(NamedTuple):
    deck: int
    tags: str
    from_box: int | None  # 0 for a new card, None for practice
    answers: int
    passed: int


class MistakeGroup(NamedTuple):
    card: int
    tags: str
    mistake: str  # its expression
    times: int


def card_groups(progress: Progress, today: date) -> list[CardGroup]:
    query = f"""SELECT deck, tags, box, suspended, count(*), sum(wait_days >= {MATURE_WAIT_DAYS}),
        sum(lapses >= {LEECH_LAPSES}), sum(box AND due <= ? AND NOT suspended)
        FROM cards WHERE {IN_SCOPE} GROUP BY 1, 2, 3, 4"""
    return list(map(CardGroup._make, progress.db.execute(query, (today.toordinal(),))))


def due_by_day(progress: Progress, last: date) -> dict[date, int]:
    query = f"""SELECT due, count(*) FROM cards INDEXED BY cards_by_due
        WHERE due <= ? AND NOT suspended AND {IN_SCOPE} GROUP BY due"""
    return {date.fromordinal(day): n for day, n in progress.db.execute(query, (last.toordinal(),))}


def answers_by_day(progress: Progress) -> dict[date, int]:
    # Excluding is quicker than including, since the scope is usually the whole library.
    others = "SELECT id FROM cards WHERE deck IN (SELECT id FROM decks WHERE id NOT IN scope)"
    query = f"""SELECT day, count(*) FROM log
        WHERE kind = 'answer' AND card NOT IN ({others}) GROUP BY day"""
    return {date.fromordinal(day): count for day, count in progress.db.execute(query)}


def answer_groups(progress: Progress, since: date) -> list[AnswerGroup]:
    """Every answer, practice included, but for the repeats that follow a miss in `study`."""
    # Grouping by card first reads the cards in order, which is several times quicker.
    query = f"""SELECT deck, tags, from_box, sum(answers), sum(passed) FROM (
        SELECT card, from_box, count(*) AS answers, sum(grade > {Grade.AGAIN:d}) AS passed
        FROM log INDEXED BY log_by_day
        WHERE day >= ? AND (from_box NOT NULL OR kind IN {PRACTICE_KINDS}) GROUP BY 1, 2
    ) CROSS JOIN cards ON cards.id = card WHERE {IN_SCOPE} GROUP BY 1, 2, 3"""
    return list(map(AnswerGroup._make, progress.db.execute(query, (since.toordinal(),))))


def hardest(progress: Progress, most: int) -> list[int]:
    query = f"""SELECT id FROM cards WHERE missed_days AND {IN_SCOPE}
        ORDER BY lapses DESC, missed_days DESC, box, id LIMIT ?"""
    return [card for (card,) in progress.db.execute(query, (most,))]


def commonest_mistakes(progress: Progress) -> list[MistakeGroup]:
    query = f"""SELECT card, tags, mistake, count(*) FROM log CROSS JOIN cards ON cards.id = card
        WHERE mistake IS NOT NULL AND {IN_SCOPE} GROUP BY 1, 3 ORDER BY 4 DESC, 1"""
    return list(map(MistakeGroup._make, progress.db.execute(query)))
