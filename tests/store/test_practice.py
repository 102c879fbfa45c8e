"""Practice answers and lessons in the log."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from flashtree.app.settings import now
from flashtree.scheduling.model import Grade
from flashtree.store import log
from flashtree.store.progress import Progress
from flashtree.study.queue import Selection
from flashtree.study.session import Answer, Session
from flashtree.terminal.workspace import open_workspace
from tests.decks_for_tests import AGAIN, GOOD, numbered

pytestmark = pytest.mark.usefixtures("clock")


def kinds():
    with open_workspace() as ws:
        return [kind for (kind,) in ws.progress.db.execute("SELECT kind FROM log ORDER BY utc_ms")]


@pytest.mark.parametrize("way", ["restore", "merge"])
def test_practice_changes_no_card_and_travels_in_a_backup(way, run, cards, write_deck, home):
    write_deck("deck", numbered(2))
    run("study", "--limit", 1, input=GOOD)
    before = cards()
    run("study", "--cram", input=AGAIN + GOOD * 2)
    run("progress", "backup", home / "sent.db")
    (home / "progress.db").unlink()
    assert run("progress", way, home / "sent.db").status == 0
    assert kinds() == ["answer", "practice", "practice", "practice"]
    assert cards() == before
    assert run("stats", "--json").json["reviews"] == 1


def test_a_miss_in_practice_is_owed_no_other_try(run, write_deck):
    write_deck("deck", numbered(1))
    run("study", input=GOOD)
    run("study", "--cram", input=AGAIN)
    assert "Nothing is due" in run("study").out


def test_practice_can_be_undone(run, write_deck):
    write_deck("deck", numbered(2))
    run("study", "--cram", input=GOOD + "u\n" + AGAIN)
    assert kinds() == ["practice"]


@pytest.mark.parametrize(("grade", "box"), [(Grade.GOOD, 2), (Grade.EASY, 5), (Grade.AGAIN, 1)])
def test_a_first_good_after_a_lesson_goes_to_box_2_also_in_a_replay(grade, box, cards, write_deck):
    write_deck("deck", numbered(1))
    with open_workspace() as ws:
        session = Session(ws.sync(ws.select(None)), ws.settings.rules, now, Selection())
        session.answer(session.current(), Answer(grade, after_lesson=True))
        assert session.steps[0].after.box == box
        ws.progress.db.execute("UPDATE log SET from_box = NULL, box = NULL")  # as after a merge
        log.replay(ws.progress.db, [1], ws.settings.rules)
    assert cards()["deck/item-0"]["box"] == box


def test_version_1_reviews_gain_the_wait_that_they_ended(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript((Path(__file__).parent / "released/1/progress.sql").read_text())
        db.execute("""INSERT INTO log SELECT 99, x'99', card, kind, utc_ms + 1, 0, day + 20, 3,
            NULL, NULL, 1, NULL, box, 0, 20, 6, 30, NULL FROM log WHERE number = 1""")
        db.commit()
        *earlier, review = db.execute("SELECT * FROM log")
    with closing(Progress(tmp_path / "old.db")) as progress:
        assert progress.db.execute("SELECT * FROM log").fetchall() == [
            *((*entry, None, None) for entry in earlier),
            (*review, 14, None),
        ]
