"""SIGKILL at random moments. KILLS sets how many in all; the full trial is KILLS=200."""

import os
import random
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from flashtree.decks.reader import read_deck
from flashtree.store.schema import MIGRATIONS
from tests.decks_for_tests import GOOD, numbered
from tests.pseudo_terminal import FLASHTREE

KILLS_EACH = int(os.environ.get("KILLS", 12)) // 4


@pytest.fixture
def kills(home, tmp_path):
    """Kill a command again and again, each time on the home as it stood. Yields its output."""

    def start(command, keys):
        shutil.rmtree(home)
        shutil.copytree(tmp_path / "pristine", home)
        (tmp_path / "keys").write_text(keys)
        with (tmp_path / "keys").open() as stdin, (tmp_path / "out").open("w") as stdout:
            return subprocess.Popen(command, stdin=stdin, stdout=stdout), time.monotonic()

    def trial(*command, keys=""):
        shutil.copytree(home, tmp_path / "pristine")
        process, started = start(command, keys)
        assert process.wait() == 0
        seconds, chance, killed = time.monotonic() - started, random.Random(0), 0
        while killed < KILLS_EACH:
            process, _ = start(command, keys)
            try:
                process.wait(chance.uniform(0.2, 1) * seconds)
                seconds *= 0.95  # it finished first, which is no kill
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
                killed += 1
            yield (tmp_path / "out").read_text(errors="replace")
            for database in home.rglob("*.db"):
                with closing(sqlite3.connect(database)) as db:
                    assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

    return trial


def test_study_loses_no_confirmed_answer(kills, cards, write_deck):
    write_deck("deck", numbered(150))
    for output in kills(FLASHTREE, "study", "--new", "150", keys=GOOD * 150):
        confirmed = len(re.findall("Good · box 3", output))
        saved = [card["reviews"] for card in cards().values()]
        assert confirmed <= sum(saved) <= confirmed + 1
        assert saved == sorted(saved, reverse=True) and max(saved) <= 1


def test_import_leaves_a_whole_deck_or_none(kills, run, cards, tmp_path):
    source = tmp_path / "words.csv"
    source.write_text("front,back\n" + "".join(f"word {n},meaning {n}\n" for n in range(1500)))
    for _ in kills(FLASHTREE, "import", source):
        assert len(cards()) in (0, 1500)
        assert run("import", source).status == 0
        assert len(cards()) == 1500


def test_add_leaves_the_old_deck_or_the_new(kills, write_deck):
    path = write_deck("deck", numbered(2000))
    before = path.read_bytes()
    for _ in kills(FLASHTREE, "add", "deck", "-q", "New?", "-a", "Yes"):
        deck = read_deck(path.read_bytes(), "deck")
        assert path.read_bytes().startswith(before)
        assert len(deck.cards) in (2000, 2001) and not deck.problems


SLOW_MIGRATION = """
import sys, pathlib
from flashtree.store.database import connect
from flashtree.store.schema import MIGRATIONS
step = '''ALTER TABLE log RENAME TO old;
CREATE TABLE log AS SELECT old.* FROM old, cards, cards AS more;
DROP TABLE old'''
connect(pathlib.Path(sys.argv[1]), (*MIGRATIONS, step)).close()
"""


def test_a_migration_is_made_whole_or_not_at_all(kills, run, write_deck, home):
    write_deck("deck", numbered(100))
    run("study", input=GOOD * 20)
    for _ in kills(sys.executable, "-c", SLOW_MIGRATION, home / "progress.db"):
        with closing(sqlite3.connect(home / "progress.db")) as db:
            found = db.execute("SELECT user_version, count(*) FROM pragma_user_version, log")
            assert found.fetchone() in ((len(MIGRATIONS), 20), (len(MIGRATIONS) + 1, 200_000))
