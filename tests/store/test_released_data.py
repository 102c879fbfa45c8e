"""Decks and progress stored by each released format version still open, whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

RELEASED = sorted(Path(__file__).with_name("released").iterdir())


def records(db):
    """Every log entry, and every exam plan if the version has them."""
    has_plans = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'plans'").fetchone()
    entries = db.execute("SELECT id, kind, utc_ms, grade, reply FROM log")
    return {*entries, *(db.execute("SELECT * FROM plans") if has_plans else ())}


@pytest.mark.parametrize("way", ["in place", "restore", "merge"])
@pytest.mark.parametrize("version", RELEASED, ids=lambda version: version.name)
def test_released_data_opens(version, way, run, cards, home):
    shutil.copytree(version / "decks", home / "decks", dirs_exist_ok=True)
    database = home / ("progress.db" if way == "in place" else "old.db")
    with closing(sqlite3.connect(database)) as db:
        db.executescript((version / "progress.sql").read_text())
        stored = records(db)
    if way != "in place":
        assert run("progress", way, database).status == 0
    expected = json.loads((version / "cards.json").read_text())
    assert {
        key: {field: card[field] for field in expected[key]} for key, card in cards().items()
    } == expected
    assert [card["box"] for card in run("progress", "orphans", "--json").json] == [3]
    with closing(sqlite3.connect(home / "progress.db")) as db:
        assert records(db) == stored
