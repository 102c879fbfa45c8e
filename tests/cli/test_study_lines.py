"""The lines that piped `study` takes for lessons, parts, scratch work, code and new cards."""

import pytest

from tests.decks_for_tests import GOOD, numbered

PROBLEM = """
- id: p
  lesson: Area is width times height.
  question: A rectangle is 3 by 5.
  parts:
    - {question: Area?, expect: 3 * 5}
    - {question: Width over the diagonal?, expect: 3 / 34**0.5}
"""
POINTS = "- {id: p, question: Why?, key_points: [a, b, c]}"
CODE = """
- id: p
  question: Write `double(n)`.
  solution: "def double(n):\\n    return 2 * n"
  tests: [double(4)]
"""


@pytest.mark.parametrize(
    ("deck", "lines", "box"),
    [
        (PROBLEM, "15\n=34^0.5\n0.51\n3/ans\n\n", 2),
        (PROBLEM, "8\n0.514\n\n", 1),
        (PROBLEM, "8\n:u\n15\n0.514\n\n", 2),
        (PROBLEM, "8\n0.514\nu\n15\n0.514\n\n", 2),
        (CODE, "def double(n):\n\n    return n + n\n.\n\n", 3),
        (CODE, "def double(n):\n    return n\n.\n\n", 1),
        (CODE, "?\n\n", 1),
        (POINTS, "My words.\n1 2 3\n\n", 3),
        (POINTS, "\n1,3\n\n", 2),
        (POINTS, "\n2-3\n\n", 2),
        (POINTS, "\nAll\n\n", 3),
        (POINTS, "My words.\n4\nall of them\n\n\n", 1),
        (POINTS, "My words.\n123\n4\n", 5),
        (PROBLEM + "    - {question: Why?, key_points: [a, b]}", "15\n0.514\nSo.\n1\n\n", 1),
        ("- {id: p, question: Why?, answer: So.}", "because\n3\n", 3),
        ("- {id: p, question: Why?, answer: So.}", "k\n:h\n?\n3\n", 3),
        ("- {id: p, question: Leave vim?, answer: ':q', typed: true}", ":z\n:q\n\n", 3),
    ],
)
def test_lessons_parts_scratch_work_and_code_when_piped(run, cards, write_deck, deck, lines, box):
    write_deck("deck", deck + "\n" + numbered(1))
    run("study", input=lines + GOOD)
    assert [(card["box"], card["reviews"]) for card in cards().values()] == [(box, 1), (3, 1)]


def test_leaving_in_the_middle_of_a_problem_or_of_code_logs_nothing(run, cards, write_deck):
    for deck, lines in ((PROBLEM, "15\n"), (CODE, "def double(n):\n")):
        write_deck("deck", deck)
        assert run("study", input=lines).status == 0 and cards()["deck/p"]["reviews"] == 0


def test_n_adds_a_card_and_goes_back_to_the_one_in_hand(run, cards, write_deck):
    write_deck("deck", numbered(1))
    result = run("study", input="\nn\n\nn\nWhy?\nBecause.\n3\n" + GOOD)
    assert "Nothing was added" in result.out and "Because." in result.out
    assert [card["box"] for card in cards().values()] == [3, 3]


def test_n_leaves_a_built_in_deck_as_it_is(run, home):
    (home / "config.yaml").write_text("")
    run("study", input=":n\nWhy?\nBecause.\n")
    assert [path.name for path in (home / "decks").iterdir()] == ["my-cards.yaml"]


def test_scratch_work_says_how_to_reply_and_a_hard_says_why(run, write_deck):
    write_deck("deck", "- {question: Count them., expect: '[2, 1]', hint: Look.}\n")
    out = run("study", input=":h\nTP=2, FP=1\n2, 1\n\n").out
    assert "To reply with it, type 2, 1" in out and "Hard, since you used a hint" in out
