"""Exam plans: one for each choice of decks and tags."""

import json
import sqlite3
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
        return [deck for deck, place, _ in rows if place in progress.library]
    folders = tuple(name for name in plan.decks if name.endswith("/"))
    return [deck for deck, _, name in rows if name in plan.decks or name.startswith(folders)]


def save_plan(db: sqlite3.Connection, plan: Plan, now: datetime) -> None:
    """It replaces any plan for the same decks and tags."""
    _write(db, plan, plan.exam_day.toordinal(), now)


def clear_plan(db: sqlite3.Connection, plan: Plan, now: datetime) -> None:
    _write(db, plan, None, now)


def merge_attached(db: sqlite3.Connection) -> None:
    """Take the plans of the database attached as `other`, where they were changed later."""
    db.execute("""REPLACE INTO main.plans SELECT * FROM (
        SELECT * FROM main.plans UNION SELECT * FROM other.plans
    ) ORDER BY utc_ms, exam_day, first_day, minutes""")


def _write(db: sqlite3.Connection, plan: Plan, exam_day: int | None, now: datetime) -> None:
    scope = json.dumps(plan.decks), json.dumps(plan.tags)
    with transaction(db):
        latest = "SELECT coalesce(max(utc_ms), 0) FROM plans WHERE decks = ? AND tags = ?"
        # Later than the change that it replaces, even if the clock has gone back.
        utc_ms = max(int(now.timestamp() * 1000), db.execute(latest, scope).fetchone()[0] + 1)
        row = *scope, plan.first_day.toordinal(), exam_day, plan.minutes, utc_ms
        db.execute("REPLACE INTO plans VALUES (?, ?, ?, ?, ?, ?)", row)


def _names(stored: str) -> tuple[str, ...]:
    return tuple(json.loads(stored))
