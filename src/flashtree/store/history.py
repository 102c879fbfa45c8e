"""Bring another tool's review history into the log."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from hashlib import blake2b
from typing import NamedTuple

from flashtree.decks.library import DeckFile
from flashtree.scheduling.leitner import box_for_wait, next_state
from flashtree.scheduling.model import CardState, Grade, Rules
from flashtree.store import log
from flashtree.store.database import transaction
from flashtree.store.progress import Progress

_BEFORE_ANY_ANSWER = datetime(1971, 1, 1, tzinfo=UTC)


class PastAnswer(NamedTuple):
    at: datetime
    grade: Grade
    interval_days: int  # 0 while learning
    duration_ms: int


class History(NamedTuple):
    card_id: str
    variant: str
    answers: Sequence[PastAnswer]
    interval_days: int
    due: date | None  # None for a card that is new, or was reset
    lapses: int
    suspended: bool


def import_history(
    progress: Progress, file: DeckFile, histories: Iterable[History], rules: Rules
) -> int:
    """Log what is not logged yet, at the time it happened, and count the answers added."""
    db, added = progress.db, 0
    with transaction(db):
        rows = db.execute(
            """SELECT cards.name, variant, cards.id, revision, suspended
            FROM cards JOIN decks ON deck = decks.id WHERE place = ? AND position IS NOT NULL""",
            (file.place,),
        )
        cards = {(name, variant): rest for name, variant, *rest in rows}
        for history in histories:
            if (history.card_id, history.variant) not in cards:
                continue
            card, revision, suspended = cards[history.card_id, history.variant]
            logged = log.entries_of(db, card) if revision else []
            times = {entry.utc_ms for entry in logged if entry.kind == "answer"}
            answers = [e for e in _answers(card, history, rules) if e.utc_ms not in times]
            entries = [*answers, *_standing(card, history, logged, suspended, rules)]
            if entries:
                key = f"{file.name}/{history.card_id}:{history.variant}"
                log.insert(db, (_with_lasting_id(entry, key) for entry in entries))
                log.replay(db, [card], rules)
                added += len(answers)
    return added


def _answers(card: int, history: History, rules: Rules) -> Iterator[log.Entry]:
    state = CardState()
    for answer in sorted(history.answers):
        entry = log.new_entry(card, "answer", answer.at.astimezone(), rules)
        after = next_state(state, answer.grade, date.fromordinal(entry.day), rules)
        if after != state:
            wait_days = max(1, answer.interval_days)
            after = after._replace(box=box_for_wait(wait_days, rules), wait_days=wait_days)
        yield entry._replace(grade=answer.grade, duration_ms=answer.duration_ms).moving(
            state, after
        )
        state = after


def _standing(
    card: int, history: History, logged: list[log.Entry], suspended: bool, rules: Rules
) -> Iterator[log.Entry]:
    """Where the card stood in the other tool, dated just after its last answer there."""
    moment = max((answer.at for answer in history.answers), default=_BEFORE_ANY_ANSWER)
    if history.due and not history.answers:
        last_seen = history.due - timedelta(max(1, history.interval_days))
        moment = datetime.combine(last_seen, time(12), UTC)
    places = [entry for entry in logged if entry.kind == "place"]
    switches = [entry for entry in logged if entry.kind in ("suspend", "resume")]
    moment += timedelta(milliseconds=2 + len(places) + len(switches))

    place = log.new_entry(card, "place", moment.astimezone(), rules)
    if history.due:
        due = history.due.toordinal()
        day = min(place.day, due - 1)
        box = box_for_wait(history.interval_days, rules)
        place = place._replace(day=day, box=box, wait_days=due - day, lapses=history.lapses)
    if (history.due or history.answers) and not (places and places[-1][5:] == place[5:]):
        yield place
    overruled = bool(switches) and switches[-1].utc_ms > place.utc_ms
    if history.suspended != suspended and not overruled:
        yield log.new_entry(card, "suspend" if history.suspended else "resume", moment, rules)


def _with_lasting_id(entry: log.Entry, key: str) -> log.Entry:
    """Two machines that import the same history log it under the same ids."""
    unique = blake2b(f"{key} {entry.kind}".encode(), digest_size=10).digest()
    return entry._replace(id=log.entry_id(entry.utc_ms, unique))
