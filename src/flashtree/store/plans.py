"""Exam plans: one for each choice of decks and tags."""

import json
import sqlite3
from collections.abc import Sequence
from datetime import date, datetime

from flashtree.scheduling.model import Plan
from flashtree.store.database import transaction
from flashtree.store.progress import Progress


def coming_plans(db: sqlite3.Connection, today: date) -> list[Plan]:
    """The nearest exam first, today's included."""
    query = """SELECT first_day, exam_day, minutes, decks, tags FROM plans
        WHERE exam_day >= ? ORDER BY exam_day, decks, tags"""
    return [
        Plan(date.fromordinal(first), date.fromordinal(exam), minutes, _names(decks), _names(tags))
        for first, exam, minutes, decks, tags in db.execute(query, (today.toordinal(),))
    ]


def decks_of(progress: Progress, plan: Plan) -> list[int]:
    rows = progress.db.execute("SELECT id, place, name FROM decks WHERE digest IS NOT NULL")
    if not plan.decks:
        decks = [deck for deck, place, _ in rows if place in progress.library]
        return decks if plan.tags else [deck for deck in decks if deck not in progress.unbegun]
    return [deck for deck, _, name in rows if _covers(plan.decks, name)]


def missing_decks(db: sqlite3.Connection, names: Sequence[str]) -> list[str]:
    """Those of a plan's names that no deck answers to."""
    decks = db.execute("SELECT name FROM decks WHERE digest IS NOT NULL").fetchall()
    return [name for name in names if not any(_covers([name], deck) for (deck,) in decks)]


def follow_decks(db: sqlite3.Connection, moves: Sequence[tuple[int, int]]) -> None:
    """The second deck of each pair was made from the first, and joins or replaces it in plans."""
    if not moves:
        return
    name_of = dict(db.execute("SELECT id, name FROM decks"))
    renames = [(name_of[old], name_of[new]) for old, new in moves]
    for plan in coming_plans(db, date.min):
        followed = {old for old, _ in renames if _covers(plan.decks, old)}
        added = {new for old, new in renames if old in followed and not _covers(plan.decks, new)}
        missing = missing_decks(db, plan.decks)
        replaced = {name for name in missing if any(_covers([name], old) for old in followed)}
        if added or replaced:
            # Dated as the plan was, so that a real change on another machine still wins a merge.
            planned_ms = _changed_ms(db, plan)
            _write(db, plan, None, planned_ms)
            renamed = plan._replace(decks=tuple(sorted({*plan.decks, *added} - replaced)))
            _write(db, renamed, plan.exam_day.toordinal(), planned_ms)


def save_plan(db: sqlite3.Connection, plan: Plan, now: datetime) -> None:
    """It replaces any plan for the same decks and tags."""
    _write(db, plan, plan.exam_day.toordinal(), int(now.timestamp() * 1000))


def clear_plan(db: sqlite3.Connection, plan: Plan, now: datetime) -> None:
    _write(db, plan, None, int(now.timestamp() * 1000))


def merge_attached(db: sqlite3.Connection) -> None:
    """Take the plans of the database attached as `other`, where they were changed later."""
    db.execute("""REPLACE INTO main.plans SELECT * FROM (
        SELECT * FROM main.plans UNION SELECT * FROM other.plans
    ) ORDER BY utc_ms, exam_day, first_day, minutes""")


def _write(db: sqlite3.Connection, plan: Plan, exam_day: int | None, utc_ms: int) -> None:
    with transaction(db):
        # Later than the change that it replaces, even if the clock has gone back.
        utc_ms = max(utc_ms, _changed_ms(db, plan) + 1)
        row = *_scope(plan), plan.first_day.toordinal(), exam_day, plan.minutes, utc_ms
        db.execute("REPLACE INTO plans VALUES (?, ?, ?, ?, ?, ?)", row)


def _changed_ms(db: sqlite3.Connection, plan: Plan) -> int:
    query = "SELECT coalesce(max(utc_ms), 0) FROM plans WHERE decks = ? AND tags = ?"
    return int(db.execute(query, _scope(plan)).fetchone()[0])


def _scope(plan: Plan) -> tuple[str, str]:
    return json.dumps(plan.decks), json.dumps(plan.tags)


def _covers(names: Sequence[str], deck: str) -> bool:
    """A name that ends in `/` is a folder's."""
    return deck in names or deck.startswith(tuple(name for name in names if name.endswith("/")))


def _names(stored: str) -> tuple[str, ...]:
    return tuple(json.loads(stored))
