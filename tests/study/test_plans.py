"""Exam plans, followed through the real commands. The clock starts on 1 March 2027."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.decks_for_tests import AGAIN, GOOD, numbered

pytestmark = pytest.mark.usefixtures("clock")
DRILL = """
- id: drill
  question: What is drill {{ n }}?
  code: |
    import random
    n = random.randint(1, 9)
  answer: It is.
"""


def asked(result):
    return re.findall(r"What is (\w+ \d+)\?", result.out)


@pytest.fixture
def study(run, home):
    """A session in which each answer takes so many seconds."""

    def call(*arguments, keys=GOOD * 200, seconds=20):
        result = run("study", *arguments, input=keys)
        with closing(sqlite3.connect(home / "progress.db")) as db, db:
            db.execute("UPDATE log SET duration_ms = ? WHERE duration_ms < 1000", (1000 * seconds,))
        return result

    return call


def test_a_plan_day_by_day_with_days_missed_and_the_date_moved(
    run, study, cards, write_deck, clock
):
    write_deck("exam", numbered(84))
    (plan,) = run("plan", "2027-03-11", "--json").json
    assert (plan["cards"], plan["unseen"], plan["new_per_day"]) == (84, 84, 12)

    started, unseen, last_asked = {}, 84, {}
    for day in range(1, 17):
        clock.set(f"2027-03-{day:02} 18:00")
        if day == 6:
            (plan,) = run("plan", "2027-03-16", "--json").json
            assert (plan["date"], plan["new_per_day"]) == ("2027-03-16", 6)
        if day in (3, 4, 8, 16):
            continue
        last_asked |= dict.fromkeys(asked(study(keys=AGAIN + GOOD * 200)), day)
        assert not asked(study())
        (plan,) = run("plan", "--json").json
        started[day], unseen = unseen - plan["unseen"], plan["unseen"]
        assert plan["on_course"]
    assert list(started.values()) == [12, 12, 20, 6, 6, 7, 7, 7, 7, 0, 0, 0]
    assert len(last_asked) == 84 and min(last_asked.values()) >= 13  # all in the last three days

    clock.set("2027-03-17 18:00")
    write_deck("exam", numbered(120))
    assert run("plan", "--json").json == []
    due = len(cards("--due"))
    assert len(asked(study())) == due + 20


def test_new_cards_come_first_and_beyond_the_allowance_of_other_decks(
    run, study, write_deck, clock
):
    write_deck("a", numbered(45, "other"))
    write_deck("exam", numbered(60))
    study("a")
    clock.advance(4)
    run("plan", "+3", "exam")
    result = study()
    assert "20 reviews and 50 new cards. The exam is on 2027-03-08" in result.out
    assert asked(result)[:31] == [*(f"item {n}" for n in range(30)), "other 0"]


def test_a_plan_that_cannot_fit_says_what_would_and_keeps_to_its_minutes(run, study, write_deck):
    write_deck("exam", numbered(140))
    needed = re.search(r"does not fit.*--minutes (\d+)", run("plan", "+10", "--minutes", 2).out)[1]
    assert "does not fit" in run("plan", "+10", "--minutes", int(needed) - 1).out
    assert "On course" in run("plan", "+10", "--minutes", needed).out
    run("plan", "+10", "--minutes", 2)
    assert len(asked(study())) == 6
    assert not asked(study())


def test_minutes_come_from_the_learners_own_durations(run, study, write_deck):
    write_deck("exam", numbered(140))
    (before,) = run("plan", "+10", "--minutes", 99, "--json").json
    study(seconds=120)
    (after,) = run("plan", "--json").json
    assert after["minutes_per_day"] > 3 * before["minutes_per_day"]


def test_spare_time_goes_first_to_drills_and_an_early_pass_keeps_the_box(
    run, study, cards, write_deck, clock
):
    write_deck("exam", numbered(2) + DRILL)
    study(keys="\n4\n" * 3)
    clock.advance(2)
    run("plan", "+4")
    idle = study()
    assert not asked(idle) and "3 reviews tomorrow" in idle.out
    clock.advance(1)
    assert asked(study("--limit", 2))[0].startswith("drill")
    assert [(card["box"], card["reviews"]) for card in cards().values()] == [(5, 2), (5, 1), (5, 2)]


def test_a_chain_of_needs_is_learnt_in_order_and_in_time(run, study, write_deck, clock):
    chain = (
        f"- {{id: c{n}, question: 'What is step {n}?', answer: A, needs: [c{n + 1}]}}\n"
        for n in range(11)
    )
    write_deck("exam", "".join(chain) + "- {id: c11, question: 'What is step 11?', answer: A}\n")
    run("plan", "+6", "--minutes", 10)
    met = []
    for _ in range(4):
        met += [
            card for card in dict.fromkeys(asked(study(keys=AGAIN + GOOD * 20))) if card not in met
        ]
        assert len(met) % 3 == 0
        clock.advance(1)
    assert met == [f"step {n}" for n in reversed(range(12))]


def test_in_the_last_days_siblings_do_not_wait(run, study, cards, write_deck):
    write_deck("exam", "- cloze: '{{c1::a}} {{c2::b}} {{c3::c}}'\n")
    run("plan", "+1")
    study()
    assert not cards("--new")


def test_a_card_in_two_plans_follows_the_nearer(run, study, write_deck):
    write_deck("bio/one", numbered(9) + "  tags: [Cells]\n")
    run("plan", "+100", "BIO")
    run("plan", "+1", "--tag", "cells")
    write_deck("bio/two", numbered(2, "late"))
    assert [(plan["decks"], plan["cards"]) for plan in run("plan", "--json").json] == [
        ([], 1),
        (["bio/"], 11),
    ]
    assert asked(study()) == ["item 8", "item 0"]
    assert "Cleared the plan for bio/" in run("plan", "--clear", "bio").out
    assert run("plan", "--clear", "--json").json == []


def test_a_deck_outside_the_library_can_be_planned(run, study, tmp_path):
    (tmp_path / "loose.yaml").write_text(numbered(6))
    assert "outside the library" in run("plan", "+3", tmp_path / "loose.yaml").err
    assert run("plan", "--json").json[0]["cards"] == 6
    assert len(asked(study(tmp_path / "loose.yaml"))) == 3


def test_recall_is_forecast_only_on_enough_reviews_and_over_a_short_break(
    run, study, write_deck, clock, monkeypatch
):
    write_deck("exam", numbered(20))
    for _ in range(2):
        study(keys=AGAIN * 2 + GOOD * 30)
        clock.advance(4)
    assert run("plan", "+5", "--json").json[0]["recall"] is None
    monkeypatch.setattr("flashtree.scheduling.retention.FEWEST_REVIEWS", 20)
    assert "your last 20 reviews have 2" in run("plan").out
    monkeypatch.setattr("flashtree.scheduling.retention.FEWEST_MISSES", 2)
    assert re.search(r"about \d\d% \(±10\) of the 20 cards seen", run("plan").out)
    assert run("plan", "+27", "--json").json[0]["recall"] is None


def test_the_later_change_wins_a_merge_and_a_restore_brings_plans_back(run, write_deck, tmp_path):
    write_deck("a", numbered(1))
    write_deck("b", numbered(1, "other"))
    run("plan", "+5", "a")
    run("plan", "+6", "b")
    run("progress", "backup", tmp_path / "early.db")
    run("plan", "+7", "a")
    run("plan", "--clear", "b")
    run("progress", "backup", tmp_path / "late.db")

    def dates():
        return [plan["date"] for plan in run("plan", "--json").json]

    run("progress", "merge", tmp_path / "early.db")
    assert dates() == ["2027-03-08"]
    run("progress", "restore", tmp_path / "early.db", input="y\n")
    assert dates() == ["2027-03-06", "2027-03-07"]
    run("progress", "merge", tmp_path / "late.db")
    assert dates() == ["2027-03-08"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["2027-02-28"], "has passed"),
        (["2027-02-30"], "not a date"),
        (["03/04/2027"], "year first"),
        (["2207-03-04"], "ten years"),
        (["+5", "exma"], "Did you mean 'exam'"),
        (["+5", "--tag", "none"], "No card has the tag"),
        (["--minutes", "5"], "goes with a date"),
    ],
)
def test_a_bad_plan_is_explained(run, write_deck, arguments, message):
    write_deck("exam", numbered(1))
    result = run("plan", *arguments)
    assert (result.status, message in result.err) == (2, True), result.err
    assert "There is no plan" in run("plan").out


def planned(run):
    result = run("plan", "--json")
    return [(plan["decks"], plan["cards"]) for plan in result.json], result.err


@pytest.mark.parametrize(
    ("named", "old", "new", "followed"),
    [
        ("term/exam", "term/exam.yaml", "term/final.yaml", ["other", "term/final"]),
        ("term", "term/exam.yaml", "term/final.yaml", ["other", "term/"]),
        ("term", "term/exam.yaml", "exam.yaml", ["exam", "other"]),
        ("term", "term", "spring", ["other", "spring/exam"]),
    ],
)
def test_a_plan_follows_a_renamed_deck(named, old, new, followed, run, write_deck, home, tmp_path):
    write_deck("term/exam", numbered(5))
    write_deck("other", numbered(2, "other"))
    run("plan", "+10", named, "other")
    run("progress", "backup", tmp_path / "earlier.db")
    (home / "decks" / old).rename(home / "decks" / new)
    assert planned(run) == ([(followed, 7)], "")
    run("progress", "merge", tmp_path / "earlier.db")
    assert planned(run) == ([(followed, 7)], "")


def test_a_plan_takes_in_a_deck_split_off_but_not_one_that_gains_a_card(run, write_deck):
    first, second, third = (numbered(1, topic) for topic in ("first", "second", "third"))
    write_deck("exam", first + second + third)
    write_deck("other", numbered(4))
    run("plan", "+10", "exam")
    write_deck("exam", first)
    write_deck("part", second)
    write_deck("other", numbered(4) + third)
    assert planned(run) == ([(["exam", "part"], 2)], "")


def test_a_planned_deck_that_is_gone_is_named(run, write_deck):
    gone, _ = write_deck("gone", numbered(2)), write_deck("kept", numbered(2, "kept"))
    run("plan", "+10", "gone", "kept")
    gone.unlink()
    assert "2027-03-11 names `gone`" in run("study", input="q\n").err


def test_an_untried_deck_of_drills_is_reckoned_longer_than_one_of_words(run, write_deck):
    write_deck("words", "".join(f"- {{question: w{n}, answer: a}}\n" for n in range(100)))
    write_deck("sums", "".join(f"- {{question: s{n}, expect: {n}}}\n" for n in range(100)))
    assert "On course" in run("plan", "+10", "words", "--minutes", 15).out
    assert "On course" not in run("plan", "+10", "sums", "--minutes", 15).out


def test_no_more_are_new_a_day_than_are_unseen(run, study, write_deck):
    write_deck("exam", numbered(20))
    study("--new", 19)
    assert "1 unseen: 1 new a day" in run("plan", "+7").out


def test_a_plan_lifts_the_daily_limit_as_far_as_catching_up_takes(
    run, study, cards, write_deck, home, clock
):
    (home / "config.yaml").write_text("builtin_decks: false\nreviews_per_day: 5\n")
    write_deck("exam", numbered(60))
    study("--new", 60)
    clock.advance(100)
    assert "On course" in run("plan", "+7").out
    left = []
    for _ in range(4):
        study()
        assert not asked(study())
        left.append(len(cards("--due")))
        clock.advance(1)
    assert left == [45, 30, 15, 0]


def test_the_minutes_stated_include_spare_time_and_add_up(run, study, write_deck, clock):
    write_deck("a", numbered(90))
    write_deck("b", numbered(90, "other"))
    study("--new", 180, keys="\n4\n" * 180)
    clock.advance(1)
    assert "It will take about 15 minutes a day." in run("plan", "+1", "a").out
    assert "about 25 minutes a day for now" in run("plan", "+1", "b", "--minutes", 10).out
    assert len(asked(study(seconds=10))) == 25 * 6


def test_after_days_away_reviews_come_first_and_a_line_says_why(run, study, write_deck, clock):
    write_deck("exam", numbered(70))
    run("plan", "+20")
    study()
    clock.advance(6)
    result = study()
    assert "After 5 days away, 5 reviews are overdue. The plan's new cards follow" in result.out
    assert asked(result)[:6] == [f"item {n}" for n in range(6)]


def test_a_circle_of_needs_is_named_and_keeps_a_plan_off_course(run, study, write_deck):
    circle = (
        "- {id: a, question: A, answer: A, needs: b}\n- {id: b, question: B, answer: B, needs: a}\n"
    )
    write_deck("exam", circle + "- {question: C, answer: C, needs: b}\n" + numbered(1))
    planning, studying = run("plan", "+5"), study()
    assert "a circle of needs holds back 3 cards" in planning.out
    assert "a → b → a" in planning.err and "a → b → a" in studying.err
    assert "3 new cards cannot open" in studying.out and "will open up" not in studying.out
    run("progress", "suspend", "a")
    assert "On course" in run("plan").out
    write_deck("exam", circle.replace(", needs: a", ""))
    assert "circle" not in run("plan").err


def test_a_plan_is_not_on_course_while_a_nearer_one_with_its_cards_is_not(run, write_deck):
    write_deck("a", numbered(90))
    write_deck("b", numbered(9, "other"))
    for arguments in (["+5", "a", "--minutes", 1], ["+6"], ["+7", "b"]):
        run("plan", *arguments)
    assert "until the plan for 2027-03-06 is" in run("plan").out
    run("plan", "+6", "--clear")
    assert [plan["on_course"] for plan in run("plan", "--json").json] == [False, True]


def test_no_plan_fits_that_needs_more_hours_than_a_day_has(run, write_deck):
    write_deck("exam", numbered(4400))
    assert "over 24 hours" in run("plan", "+1").out
    assert "On course" in run("plan", "+9").out


def test_a_later_plan_counts_the_time_of_shared_cards_once_the_nearer_exam_is_over(run, write_deck):
    write_deck("a", numbered(150))
    (alone,) = run("plan", "+10", "--json").json
    run("plan", "+4", "a")
    later = run("plan", "--json").json[1]
    assert later["minutes_busiest"] == alone["minutes_busiest"] > 20
    assert later["minutes_expected"] < alone["minutes_expected"]


def test_what_is_done_today_is_not_reckoned_twice(run, study, write_deck, clock):
    write_deck("exam", numbered(400))
    study("--new", 400, keys=GOOD * 400, seconds=10)
    clock.advance(40)
    (before,) = run("plan", "+30", "--json").json
    assert "400 reviews are overdue" in study("--limit", 200, seconds=10).out
    (after,) = run("plan", "--json").json
    assert after["minutes_busiest"] <= before["minutes_busiest"] + 2
