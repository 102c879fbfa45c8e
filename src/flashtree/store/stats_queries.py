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
    box: int
    suspended: bool
    cards: int
    mature: int
    leeches: int
    due: int


class AnswerGroup(NamedTuple):
    deck: int
    from_box: int
    answers: int
    passed: int


class TagGroup(NamedTuple):
    """Cards that have the same tags."""

    tags: str  # each between newlines
    cards: int
    seen: int
    answers: int
    passed: int


def tag_groups(progress: Progress, since: date) -> list[TagGroup]:
    """Answers in practice count. The repeats that follow a miss in `study` do not."""
    tagged = f"tags != '' AND {IN_SCOPE}"
    query = f"SELECT tags, count(*), sum(box > 0) FROM cards WHERE {tagged} GROUP BY tags"
    groups = progress.db.execute(query).fetchall()
    query = f"""SELECT tags, sum(answers), sum(passed) FROM (
        SELECT card, count(*) AS answers, sum(grade > {Grade.AGAIN:d}) AS passed
        FROM log INDEXED BY log_by_day
        WHERE day >= ? AND (from_box NOT NULL OR kind IN {PRACTICE_KINDS}) GROUP BY card
    ) CROSS JOIN cards ON cards.id = card WHERE {tagged} GROUP BY tags"""
    rows = progress.db.execute(query, (since.toordinal(),)) if groups else ()
    answers = {tags: counts for tags, *counts in rows}
    return [TagGroup._make((*group, *answers.get(group[0], (0, 0)))) for group in groups]


def card_groups(progress: Progress, today: date) -> list[CardGroup]:
    query = f"""SELECT deck, box, suspended, count(*), sum(wait_days >= {MATURE_WAIT_DAYS}),
        sum(lapses >= {LEECH_LAPSES}), sum(box AND due <= ? AND NOT suspended)
        FROM cards WHERE {IN_SCOPE} GROUP BY 1, 2, 3"""
    return list(map(CardGroup._make, progress.db.execute(query, (today.toordinal(),))))


def due_by_day(progress: Progress, last: date) -> dict[date, int]:
    query = f"""SELECT due, count(*) FROM cards INDEXED BY cards_by_due
        WHERE due <= ? AND NOT suspended AND {IN_SCOPE} GROUP BY due"""
    return {date.fromordinal(day): n for day, n in progress.db.execute(query, (last.toordinal(),))}


def answers_by_day(progress: Progress) -> dict[date, int]:
    # Excluding is quicker than including, since the scope is usually the whole library.
    query = """SELECT day, count(*) FROM log WHERE kind = 'answer'
        AND card NOT IN (SELECT id FROM cards WHERE deck NOT IN scope) GROUP BY day"""
    return {date.fromordinal(day): count for day, count in progress.db.execute(query)}


def recall_groups(progress: Progress, since: date) -> list[AnswerGroup]:
    """Each day's first answers to cards that were not new."""
    query = f"""SELECT deck, from_box, count(*), sum(grade > {Grade.AGAIN:d})
        FROM log CROSS JOIN cards ON cards.id = card
        WHERE day >= ? AND from_box > 0 AND {IN_SCOPE} GROUP BY 1, 2"""
    return list(map(AnswerGroup._make, progress.db.execute(query, (since.toordinal(),))))


def hardest(progress: Progress, most: int) -> list[int]:
    query = f"""SELECT id FROM cards WHERE missed_days AND {IN_SCOPE}
        ORDER BY lapses DESC, missed_days DESC, box, id LIMIT ?"""
    return [card for (card,) in progress.db.execute(query, (most,))]


def commonest_mistakes(progress: Progress, most: int = -1) -> list[tuple[int, str, int, str]]:
    """Each as its card, the mistake's expression, how often it was made, and the card's tags."""
    query = f"""SELECT card, mistake, count(*), tags FROM log CROSS JOIN cards ON cards.id = card
        WHERE mistake IS NOT NULL AND {IN_SCOPE} GROUP BY 1, 2 ORDER BY 3 DESC, 1 LIMIT ?"""
    return progress.db.execute(query, (most,)).fetchall()
