"""Reviews imported from another tool, and those that earlier versions imported."""

import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from flashtree.store.history import History, PastAnswer, import_history
from flashtree.store.workload import recent_recalls
from flashtree.terminal.workspace import open_workspace
from tests.decks_for_tests import GOOD, numbered

pytestmark = pytest.mark.usefixtures("clock")
TODAY = date(2027, 3, 1)


def answer(days_ago, grade, interval, minute=0):
    moment = datetime(2027, 3, 1, 12, minute) - timedelta(days_ago)
    return PastAnswer(int(moment.timestamp() * 1000), grade, interval, 5000)


@pytest.fixture
def bring(write_deck):
    def call(answers, lapses=0):
        write_deck("deck", numbered(1))
        history = History("", answers, answers[-1].interval_days, TODAY, lapses, False)
        with open_workspace() as ws:
            progress = ws.sync(ws.select(None))
            named = [("item-0", history)]
            import_history(progress, *progress.files.values(), named, ws.settings.rules, TODAY)
            return recent_recalls(progress.db, date.max)

    return call


def wait_of(card):
    return (date.fromisoformat(card["due"]) - TODAY).days


@pytest.mark.parametrize("interval", [3, 21, 100, 300])
@pytest.mark.parametrize("lapses", [0, 2, 4, 20])
def test_a_good_does_not_shorten_an_imported_wait(bring, run, cards, interval, lapses):
    bring([answer(interval, 3, interval)], lapses)
    run("study", input=GOOD)
    card = cards()["deck/item-0"]
    assert interval <= wait_of(card) <= 4 * interval + 2 and card["lapses"] == lapses


def test_a_days_wait_is_the_one_that_its_last_answer_left(bring):
    first_day = [answer(9, 1, 0), answer(9, 3, 0, minute=1), answer(9, 4, 4, minute=20)]
    (recall,) = bring([*first_day, answer(5, 3, 5)])
    assert (recall.wait_days, recall.elapsed_days, recall.box) == (4, 4, 3)


@pytest.mark.parametrize("way", ["in place", "restore", "merge"])
def test_cards_imported_by_version_2_recover(way, run, cards, home):
    frozen = Path(__file__).with_name("imported")
    (home / "decks/Words.yaml").write_bytes((frozen / "Words.yaml").read_bytes())
    database = home / ("progress.db" if way == "in place" else "old.db")
    with closing(sqlite3.connect(database)) as db:
        db.executescript((frozen / "progress.sql").read_text())
    if way != "in place":
        assert run("progress", way, database).status == 0
    found = {card["question"]: (card["box"], card["due"]) for card in cards().values()}
    # Each had an interval of 100 days. One was passed since, which left it a wait of 30.
    assert found == {
        "waiting": (10, "2027-03-01"),
        "passed since": (10, "2027-06-30"),
        "never missed": (7, "2027-03-01"),
    }
    run("study", input=GOOD * 2)
    assert all(wait_of(card) >= 85 for card in cards().values())
