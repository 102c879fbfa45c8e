"""What a day holds, followed through the real command and a clock in New York."""

import re
from datetime import date

import pytest

from tests.decks_for_tests import AGAIN, GOOD, numbered

pytestmark = pytest.mark.usefixtures("clock")
HARD = "\n2\n"


def asked(result):
    return [int(number) for number in re.findall(r"What is \w+ (\d+)\?", result.out)]


def configure(home, settings):
    (home / "config.yaml").write_text("builtin_decks: false\n" + settings)


def test_cards_through_a_month_with_a_restart_each_day_and_a_clock_change(
    run, cards, write_deck, clock
):
    """One card always passes, one is always hard, and one is missed in its first two reviews."""
    write_deck("deck", numbered(3))
    seen = {0: [], 1: [], 2: []}
    for day in range(1, 32):
        clock.set(f"2027-03-{day:02} 04:05")
        while shown := asked(run("study")):
            card = shown[0]
            is_missed = card == 2 and day not in seen[2] and len(seen[2]) in (1, 2)
            run("study", input=AGAIN if is_missed else HARD if card == 1 else GOOD)
            seen[card] += [day] * (day not in seen[card])
    assert (
        seen[0][:2] == [1, 5] and seen[0][2] in (11, 12, 13) and 13 <= seen[0][3] - seen[0][2] <= 15
    )
    assert seen[1] == list(range(1, 32, 2))
    assert seen[2][:5] == [1, 5, 6, 7, 8]  # two missed days halve the two-day wait
    found = cards()
    assert [found[f"deck/item-{n}"]["lapses"] for n in range(3)] == [0, 0, 2]
    assert (found["deck/item-0"]["box"], found["deck/item-1"]["box"]) == (6, 2)


@pytest.mark.parametrize(
    ("passed", "later", "is_due"),
    [
        ("2027-03-01 18:00", "2027-03-01 20:00", False),
        ("2027-03-01 21:00", "2027-03-02 08:00", True),
        ("2027-03-13 12:00", "2027-03-14 03:59", False),
        ("2027-03-13 12:00", "2027-03-14 04:00", True),
        ("2027-11-06 12:00", "2027-11-07 03:59", False),
        ("2027-11-06 12:00", "2027-11-07 04:00", True),
    ],
)
def test_a_one_day_wait_ends_at_four_local_time(run, write_deck, clock, passed, later, is_due):
    write_deck("deck", numbered(1))
    clock.set(passed)
    run("study", input=AGAIN + GOOD)
    clock.set(later)
    assert bool(asked(run("study"))) == is_due


def test_a_backlog_is_capped_most_overdue_first_and_pauses_new_cards(run, write_deck, clock):
    write_deck("deck", numbered(350))
    run("study", "--new", 300, input="\n4\n" * 100 + GOOD * 100 + HARD * 100)
    clock.advance(30)
    result = run("study", input=GOOD * 250)
    assert asked(result) == [*range(200, 300), *range(100, 200)]
    assert "100 more due beyond the day's limit, so new cards are paused" in result.out
    again = run("study")
    assert not asked(again) and "limit is reached" in again.out


def test_the_daily_limit_is_counted_from_the_log(run, write_deck, home, clock):
    configure(home, "new_per_day: 3")
    write_deck("deck", numbered(9))
    assert asked(run("study", "--limit", 2, input=GOOD * 9)) == [0, 1]
    assert asked(run("study", input=GOOD * 9)) == [2]
    idle = run("study").out
    assert "Nothing is due" in idle and "3 new cards tomorrow" in idle and "--cram" in idle
    assert asked(run("study", "--new", 1, input=GOOD * 9)) == [3]


def test_with_nothing_due_the_next_day_is_named(run, write_deck):
    write_deck("deck", numbered(1))
    run("study", input=GOOD)
    assert f"1 review in 4 days ({date(2027, 3, 5)})" in run("study").out


def test_a_miss_comes_back_a_few_cards_later_and_moves_only_once(run, cards, write_deck):
    write_deck("deck", numbered(6))
    assert asked(run("study", input=AGAIN + GOOD * 6)) == [0, 1, 2, 3, 0, 4, 5]
    assert (cards()["deck/item-0"]["box"], cards()["deck/item-0"]["reviews"]) == (1, 2)


def test_siblings_are_kept_a_day_apart(run, cards, write_deck, clock):
    write_deck(
        "deck", "- cloze: '{{c1::a}} {{c2::b}}'\n- {question: Q, answer: A, reverse: true}\n"
    )
    for expected in ([3, 0, 3, 0], [3, 3, 3, 3]):
        run("study", input=GOOD)
        run("study", input=GOOD * 4)
        assert [card["box"] for card in cards().values()] == expected
        clock.advance(1)


def test_siblings_held_back_are_no_backlog(run, write_deck, home, clock):
    configure(home, "reviews_per_day: 4")
    deck = numbered(3).replace("  answer", "  reverse: true\n  answer")
    write_deck("deck", deck)
    for _ in range(2):
        run("study", input=GOOD * 3)
        clock.advance(1)
    write_deck("deck", deck + numbered(1, "extra"))
    clock.advance(9)
    out = run("study").out
    assert "Today: 3 reviews and 1 new card." in out and "beyond the day's limit" not in out


def test_cram_starts_with_the_weakest_and_changes_nothing(run, cards, write_deck):
    write_deck("deck", numbered(3))
    run("study", input=GOOD + AGAIN)
    before = cards()
    assert asked(run("study", "--cram", input=GOOD * 3)) == [1, 2, 0]
    assert cards() == before


def test_tags_choose_cards(run, write_deck):
    write_deck("deck", numbered(2) + "  tags: [Économie]\n")
    assert asked(run("study", "--tag", "économie", input=GOOD * 2)) == [1]
    assert "Did you mean 'Économie'" in run("study", "--tag", "economy").err


def test_classic_rules(run, cards, write_deck, home, clock):
    configure(home, "rules: classic\nboxes: [1, 3, 9]")
    write_deck("deck", numbered(1))
    for keys, box in ((GOOD, 2), ("\n4\n", 3), (AGAIN, 1)):
        run("study", input=keys)
        assert cards()["deck/item-0"]["box"] == box
        clock.advance(9)


def test_a_clock_that_was_ahead_is_noticed_and_can_be_rewound(run, cards, write_deck, clock):
    write_deck("deck", numbered(1))
    run("study", input=GOOD)
    before = cards()
    clock.set("2035-01-01 12:00")
    run("study", input=GOOD)
    clock.set("2027-03-02 12:00")
    assert "progress rewind" in run("study").err
    assert run("progress", "rewind").status == 1 and cards() != before
    assert "2035-01-01" in run("progress", "rewind", input="y\n").out
    assert cards() == before
