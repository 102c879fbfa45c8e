"""What an import adds to the log: another tool's review history, and corrections."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence, Set
from datetime import date, datetime
from functools import cache, partial
from hashlib import blake2b
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from flashtree.decks.library import DeckFile
from flashtree.scheduling.leitner import box_for_wait
from flashtree.scheduling.model import Grade, Rules
from flashtree.store import log, needs, orphans
from flashtree.store.database import insert_rows, transaction
from flashtree.store.progress import Progress

_MINUTE_MS = 60_000
_BEFORE_ANY_ANSWER_MS = 365 * 24 * 60 * _MINUTE_MS  # early in 1971
_QUARTER_HOUR_MS = 15 * _MINUTE_MS
_AGAIN = int(Grade.AGAIN)
_JUST_AFTER_MS = 1000
_CARDS_PER_BATCH = 2000
_CACHE_KB = 65_536
_IMPORTED = "imported"  # as its `reply`, this tells the other tool's suspension from the learner's
_INSERT_ANSWER = """INSERT OR IGNORE INTO log (id, card, kind, utc_ms, offset_minutes, day, grade,
    duration_ms, from_box, from_missed_days, elapsed_days, from_wait_days, box, wait_days)"""


class PastAnswer(NamedTuple):
    utc_ms: int
    grade: int
    interval_days: int  # 0 while learning
    duration_ms: int


class History(NamedTuple):
    variant: str
    answers: Sequence[PastAnswer]  # oldest first
    interval_days: int
    due: date | None  # None for a card that is new, or was reset
    lapses: int
    suspended: bool


def card_names(progress: Progress, file: DeckFile) -> dict[int, str]:
    """The id of each card of a deck, written or derived, by its position."""
    query = "SELECT position, cards.name FROM cards JOIN decks ON deck = decks.id WHERE place = ?"
    return dict(progress.db.execute(query, (file.place,)))


def import_history(
    progress: Progress,
    file: DeckFile,
    histories: Iterable[tuple[str, History]],
    rules: Rules,
    today: date,
) -> int:
    """Log what is not logged yet for each card id, and count the answers added."""
    db = progress.db
    db.execute(f"PRAGMA cache_size = -{_CACHE_KB}")  # the log's indexes grow all over at once
    with transaction(db):
        rows = db.execute(
            """SELECT cards.name, variant, cards.id, revision
            FROM cards JOIN decks ON deck = decks.id WHERE place = ? AND position IS NOT NULL""",
            (file.place,),
        )
        cards = {row[:2]: row[2:] for row in rows}
        writer = _Writer(db, rules, today)
        for name, history in histories:
            if found := cards.get((name, history.variant)):
                card, revision = found
                if not (revision or history.answers or history.due or history.suspended):
                    continue
                logged = log.entries_of(db, card) if revision else []
                key = f"{file.name}/{name}:{history.variant}"
                writer.add(_Card(card, key, logged), history)
        writer.flush()
        needs.resolve(db)
    return writer.answers_added


def mark_corrected(
    progress: Progress, cards: Iterable[tuple[Path, int, Set[str]]], now: datetime, rules: Rules
) -> None:
    """Each is a deck in scope, a position and variants. Only studied cards are marked."""
    decks = {file.path: deck for deck, file in progress.files.items()}
    rows = progress.db.execute("SELECT deck, position, variant, id FROM cards WHERE box")
    studied = {(deck, position, variant): card for deck, position, variant, card in rows}
    places = (
        (decks.get(path), at, variant) for path, at, variants in cards for variant in variants
    )
    marked = (studied[place] for place in places if place in studied)
    log.append(
        progress.db, [log.new_entry(card, "correction", now, rules) for card in marked], rules
    )


def follow_split_notes(db: sqlite3.Connection, rules: Rules) -> None:
    """Where a blank or the reverse of an Anki note has become a card of its own, move its progress.

    The new card's id is the old one with a number after it.
    """
    pairs = db.execute(
        """SELECT orphan.id, card.id FROM cards orphan JOIN cards card USING (deck)
        WHERE orphan.orphaned AND orphan.name LIKE 'anki-%' AND NOT card.orphaned
            AND orphan.name = rtrim(rtrim(card.name, '0123456789'), '-')
            AND (card.variant = orphan.variant AND card.variant != '' AND card.name != orphan.name
                OR orphan.variant = 'reverse' AND card.name = orphan.name || '-2')"""
    )
    orphans.relink(db, pairs.fetchall(), rules)


def mend_old_imports(db: sqlite3.Connection, rules: Rules) -> None:
    """Up to version 2, an imported card's box ignored its divisor, so a pass cut its wait."""
    with transaction(db):
        rows = db.execute("""SELECT id, card, wait_days, lapses
            FROM old_imports JOIN log USING (id) WHERE wait_days > 1""").fetchall()
        boxes = ((box_for_wait(wait, lapses, rules), entry) for entry, _, wait, lapses in rows)
        db.executemany("UPDATE log SET box = max(box, ?) WHERE id = ?", boxes)
        log.replay(db, {card for _, card, *_ in rows}, rules)
        db.execute("DELETE FROM old_imports")


class _Card(NamedTuple):
    id: int
    key: str
    logged: list[log.Entry]

    def mark(self, kind: log.Kind) -> bytes:
        """Two machines that import the same history log it under the same ids."""
        return blake2b(f"{self.key} {kind}".encode(), digest_size=log.UNIQUE_ID_BYTES).digest()


class _Writer:
    """Turns histories into log entries, and writes them a batch of cards at a time."""

    def __init__(self, db: sqlite3.Connection, rules: Rules, today: date) -> None:
        self._db, self._rules, self._today = db, rules, today.toordinal()
        self._local_time = cache(partial(_local_time, rules=rules))
        self._box_for_wait = cache(partial(box_for_wait, rules=rules))
        self._had_entries = bool(db.execute("SELECT 1 FROM log").fetchone())
        self._answers: list[tuple[Any, ...]] = []
        self._standings: list[log.Entry] = []
        self._states: list[tuple[int | None, ...]] = []
        self.answers_added = 0

    def add(self, card: _Card, history: History) -> None:
        answers = self._past(card, history)
        standings = list(self._standing(card, history, has_news=bool(answers)))
        if self._had_entries and any(self._is_taken(row[0]) for row in answers[:1] + standings):
            # A deck of the same name in another folder was given this history too.
            self.add(card._replace(key=f"{card.key} again"), history)
        elif standings:
            self._answers += answers
            self._standings += standings
            # A `place` follows the new answers and sets the state outright, so they only count.
            entries = standings
            if card.logged:
                entries = sorted(card.logged + standings, key=attrgetter("utc_ms", "id"))
            self._states.append(log.state_row(card.id, entries, self._rules, len(answers)))
        if len(self._states) == _CARDS_PER_BATCH:
            self.flush()

    def flush(self) -> None:
        log.insert(self._db, self._standings)
        insert_rows(self._db, _INSERT_ANSWER, self._answers)
        log.save_states(self._db, self._states)
        self.answers_added += len(self._answers)
        self._answers, self._standings, self._states = [], [], []

    def _is_taken(self, entry_id: bytes) -> bool:
        return bool(self._db.execute("SELECT 1 FROM log WHERE id = ?", (entry_id,)).fetchone())

    def _past(self, card: _Card, history: History) -> list[tuple[Any, ...]]:
        """Each answer not logged yet, with the box that matches the wait that it was given.

        As with our own answers, only the first of a day moves the card. The wait is the one that
        the day's last answer left.
        """
        known = {entry.utc_ms for entry in card.logged if entry.kind == "answer"}
        rows, mark = [], card.mark("answer")
        box = missed_days = last_day = 0
        wait = None
        times = [self._local_time(answer.utc_ms // _QUARTER_HOUR_MS) for answer in history.answers]
        timed = list(zip(times, history.answers, strict=True))
        intervals = {day: answer.interval_days for (_, day), answer in timed}
        for (offset_minutes, day), (utc_ms, grade, _, duration_ms) in timed:
            move: tuple[int | None, ...] = (None,) * 6
            if day > last_day:
                before = box, missed_days, day - last_day if last_day else None, wait
                missed_days += grade == _AGAIN
                box, last_day = self._box_for_wait(intervals[day], missed_days), day
                wait = intervals[day] or 1
                move = (*before, box, wait)
            if utc_ms not in known:
                entry_id = log.entry_id(utc_ms, mark)
                row = entry_id, card.id, "answer", utc_ms, offset_minutes, day, grade, duration_ms
                rows.append(row + move)
        return rows

    def _standing(self, card: _Card, history: History, has_news: bool) -> Iterator[log.Entry]:
        """What has changed in the other tool, dated just after the card's last answer there.

        Whatever happened since, in flashtree or in a newer export, is later in the log and stands.
        """
        answered_ms = history.answers[-1].utc_ms if history.answers else _BEFORE_ANY_ANSWER_MS
        by_then = [entry for entry in card.logged if entry.utc_ms < answered_ms + _JUST_AFTER_MS]
        places = [entry for entry in by_then if entry.kind == "place"]
        switches = [e for e in by_then if e.reply == _IMPORTED and e.kind != "answer"]
        utc_ms = max([answered_ms, *(entry.utc_ms for entry in places + switches)]) + 2
        if history.due or history.answers or places:
            place = self._place(card, history, utc_ms)
            if has_news or not places or _outcome(places[-1]) != _outcome(place):
                yield place
        kind: log.Kind = "suspend" if history.suspended else "resume"
        if kind != (switches[-1].kind if switches else "resume"):
            yield log.Entry(*self._head(card, kind, utc_ms, card.mark(kind)), reply=_IMPORTED)

    def _place(self, card: _Card, history: History, utc_ms: int) -> log.Entry:
        head = self._head(card, "place", utc_ms, card.mark("place"))
        if history.due is None:
            return log.Entry(*head)
        due = history.due.toordinal()
        last_seen = head[-1] if history.answers else due - history.interval_days
        day = min(last_seen, due - 1, self._today)
        box = self._box_for_wait(history.interval_days, history.lapses)
        return log.Entry(*head[:-1], day, box=box, wait_days=due - day, lapses=history.lapses)

    def _head(
        self, card: _Card, kind: log.Kind, utc_ms: int, mark: bytes
    ) -> tuple[bytes, int, log.Kind, int, int, int]:
        """The fields that every entry starts with."""
        offset_minutes, day = self._local_time(utc_ms // _QUARTER_HOUR_MS)
        return log.entry_id(utc_ms, mark), card.id, kind, utc_ms, offset_minutes, day


def _local_time(quarter_hour: int, rules: Rules) -> tuple[int, int]:
    """The offset from UTC and the study day, which all answers of a quarter of an hour share."""
    start = datetime.fromtimestamp(quarter_hour * _QUARTER_HOUR_MS // 1000).astimezone()
    entry = log.new_entry(0, "answer", start, rules)
    return entry.offset_minutes, entry.day


def _outcome(place: log.Entry) -> tuple[int | None, ...]:
    return place.box, place.wait_days and place.day + place.wait_days, place.lapses
