import sqlite3
from contextlib import closing

import pytest

from flashtree.store import database, log
from flashtree.terminal.workspace import open_workspace
from tests.decks_for_tests import AGAIN, GOOD, numbered

STEPS = ("CREATE TABLE a (x);\nINSERT INTO a VALUES (1)", "ALTER TABLE a ADD y DEFAULT 2")


def test_an_old_database_goes_through_the_migrations_that_it_lacks(tmp_path):
    database.connect(tmp_path / "a.db", STEPS[:1]).close()
    with closing(database.connect(tmp_path / "a.db", STEPS)) as db:
        assert db.execute("SELECT * FROM a").fetchall() == [(1, 2)]


def test_a_migration_that_fails_changes_nothing(tmp_path):
    database.connect(tmp_path / "a.db", STEPS[:1]).close()
    with pytest.raises(sqlite3.OperationalError):
        database.connect(tmp_path / "a.db", (STEPS[0], "DELETE FROM a;\nnonsense"))
    with closing(database.connect(tmp_path / "a.db", STEPS[:1])) as db:
        assert db.execute("SELECT * FROM a").fetchall() == [(1,)]


def test_a_database_from_a_newer_version_is_refused_untouched(run, write_deck, home):
    write_deck("deck", numbered(2))
    run("study", input=GOOD)
    with closing(sqlite3.connect(home / "progress.db")) as db:
        db.execute("PRAGMA user_version = 999")
    before = (home / "progress.db").read_bytes()
    result = run("study", input=GOOD)
    assert (result.status, "newer version" in result.err) == (1, True)
    assert (home / "progress.db").read_bytes() == before


def test_state_is_rebuilt_from_the_log_even_under_other_rules(run, cards, write_deck, home, clock):
    write_deck("deck", numbered(6))
    for _ in range(8):
        run("study", input=GOOD + AGAIN + "\n4\n" + GOOD * 5)
        clock.advance(5)
    run("progress", "suspend", "item-1")
    run("progress", "reset", "item-2")
    before = cards()
    (home / "config.yaml").write_text("builtin_decks: no\nrules: classic\n")
    with open_workspace() as ws:
        db = ws.progress.db
        db.execute("UPDATE cards SET box = 0, due = NULL, lapses = 9, reviews = 0, suspended = 0")
        log.replay(db, range(1, 7), ws.settings.rules)
    assert cards() == before


def test_an_answer_is_logged_in_full(run, write_deck, clock):
    write_deck(
        "deck",
        """
        - question: "{{ n }}?"
          code: |
            import random
            n = random.randint(1, 9)
          expect: n
          mistakes: {"-1": Not negative.}
        """,
    )
    clock.set("2027-07-01 02:30")
    run("study", input="-1\n")
    with open_workspace() as ws:
        (entry,) = log.entries_of(ws.progress.db, 1)
    assert (entry.grade, entry.reply, entry.mistake, entry.offset_minutes) == (1, "-1", "-1", -240)
    assert entry.utc_ms // 1000 == 1814423400  # 06:30 UTC
    assert entry.day == 740162  # 30 June: the study day had not turned yet
    assert (len(entry.id), entry.seed is None, entry.duration_ms is None) == (16, False, False)
