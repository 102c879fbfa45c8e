import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.decks_for_tests import numbered

PROBLEM = """
- id: problem
  question: Take {{ n }}.
  code: |
    import random
    n = random.randint(100, 999)
  parts:
    - {question: 'Times nought, plus 1?', expect: 0 * n + 1}
    - {question: 'Times nought, plus 2?', expect: 0 * n + 2}
"""


def typed(count, topic):
    return "".join(
        f"- {{id: {topic}{n}, question: 'What is {topic} {n}?', answer: secret, typed: true, "
        f"tags: [{topic}]}}\n"
        for n in range(count)
    )


def asked(result):
    return re.findall(r"What is (\w+) (\d+)\?", result.out.partition("Question ")[0])


def logged(home):
    with closing(sqlite3.connect(home / "progress.db")) as db:
        return db.execute("SELECT kind, grade FROM log ORDER BY number").fetchall()


def test_topics_are_mixed_and_verdicts_wait_for_the_end(run, cards, write_deck, home):
    write_deck("deck", typed(30, "big") + typed(2, "small") + numbered(5))
    before = cards()
    result = run("quiz", "--count", 4, input="secret\nnope\nsecret\n?\n")
    first, second, *rest = (topic for topic, _ in asked(result))
    assert rest == [first, second] and first != second
    questions, _, review = result.out.partition("Question 2")
    assert not re.search("Right|Wrong|secret", questions) and "Answer: secret" in review
    assert "Score: 2 of 4 (50%)" in review and "flashtree study --cram --weak" in review
    assert re.search(rf"{second} +0 of 2 *\n{first} +2 of 2", review)
    assert logged(home) == [("quiz", 3), ("quiz", 1)] * 2
    assert cards() == before
    assert run("stats", "--json").json["topics"][0]["recalled"] == 0
    assert {topic for topic, _ in asked(run("study", "--cram", "--weak"))} == {second}


def test_a_seed_gives_the_same_paper(run, write_deck):
    write_deck("deck", typed(5, "word") + PROBLEM)
    first, again, other = (run("quiz", "--seed", seed, input="?\n" * 7).out for seed in (1, 1, 2))
    assert first == again != other and "Score: 0 of 6" in first


def test_a_problem_is_marked_by_its_worst_part_and_no_part_gives_a_verdict(run, write_deck, home):
    write_deck("deck", PROBLEM)
    questions, _, review = run("quiz", input="1\n5\n").out.partition("Question 1")
    assert not re.search("Right|Wrong", questions)
    assert re.search("Take.*Right.*Wrong.*Score: 0 of 1", review, re.DOTALL)
    assert logged(home) == [("quiz", 1)]


def test_code_is_handed_in_at_a_full_stop(run, write_deck):
    write_deck(
        "deck",
        """
        - question: Write `double`.
          starter: "def double(n): ..."
          solution: "def double(n): return 2 * n"
          tests: [double(4)]
        """,
    )
    assert "Score: 1 of 1" in run("quiz", input="def double(n):\n  return n + n\n.\n").out
    assert "double(4)" in run("quiz", input="def double(n):\n  return n\n.\n").out


def test_placing_passes_unseen_cards_and_leaves_the_day_its_new_ones(run, cards, write_deck):
    write_deck("deck", typed(30, "word"))
    assert "Placed 4 new cards" in run("quiz", "--place", input="secret\n" * 4 + "no\n").out
    placed = [(card["box"], card["reviews"]) for card in cards().values() if card["reviews"]]
    assert placed == [(3, 1)] * 4
    assert "Today: 20 new cards" in run("study").out


def test_a_question_can_be_put_off_and_the_rest_left(run, write_deck):
    write_deck("deck", typed(2, "word"))
    result = run("quiz", input=":s\nsecret\n:q\n")
    first, _, last = asked(result)
    assert first == last and "Score: 1 of 2" in result.out and "1 question not" in result.out


def test_no_question_is_asked_once_the_time_is_up(run, write_deck, clock):
    write_deck("deck", typed(20, "word"))
    result = run("quiz", "--minutes", 0.002, input="secret\n" * 20)  # each look takes 10 ms
    assert 0 < len(asked(result)) < 20 and "Time ran out" in result.out


def test_a_faulty_card_gives_way_to_another(run, write_deck):
    write_deck("deck", typed(2, "word") + "- {question: Q, code: 1/0, expect: '1', tags: [bad]}\n")
    result = run("quiz", "--count", 2, input="secret\n" * 2)
    assert "Score: 2 of 2" in result.out and "Skipped" in result.err


@pytest.mark.parametrize(
    ("arguments", "message"), [([], "check their reply"), (["--minutes", "nan"], "more than 0")]
)
def test_a_quiz_that_cannot_be_set_says_why(run, write_deck, arguments, message):
    write_deck("deck", numbered(2))
    result = run("quiz", *arguments)
    assert result.status and message in result.err


def test_a_killed_quiz_loses_no_answer(write_deck, home):
    write_deck("deck", typed(5, "word"))
    command = [sys.executable, "-c", "from flashtree.cli.main import main; main()", "quiz"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as quiz:
        quiz.stdin.write(b"secret\nno\n")
        quiz.stdin.flush()
        next(line for line in quiz.stdout if b"3/5" in line)
        quiz.kill()
    assert logged(home) == [("quiz", 3), ("quiz", 1)]


def test_earlier_parts_replies_stay_in_view_and_a_question_has_one_topic(run, write_deck):
    write_deck("deck", PROBLEM + "  tags: [all, rare]\n" + typed(1, "all"))
    out = run("quiz", input="7171\n" * 3).out
    assert re.search("> 7171.*plus 2", out.partition("Question 1")[0], re.DOTALL)
    assert sorted(re.findall(r"(\w+) +0 of (\d)", out)) == [("all", "1"), ("rare", "1")]


def test_only_seen_cards_are_asked_if_there_are_any(run, write_deck):
    write_deck("deck", typed(6, "one"))

    def count(*options):
        return len(asked(run("quiz", *options, input="no\n" * 6)))

    assert count() == 6
    run("study", "--new", 2, input="secret\n\n" * 2)
    assert (count(), count("--all"), count("--place")) == (2, 6, 6)


EXPLAIN = """
- {id: why, question: Why?, key_points: [Point a, Point b, Point c]}
- id: both
  question: Take 2.
  parts:
    - {question: How?, key_points: [Point d]}
    - {question: Twice?, expect: 4}
"""


def test_explanations_are_ticked_at_the_end(run, write_deck, home):
    write_deck("deck", EXPLAIN)
    out = run("quiz", "--seed", 1, input="4\n" * 3 + "1\n" * 2).out
    questions, _, rest = out.partition("Now mark your explanations.")
    assert "Point" not in questions and "Twice?" in questions and "Score: 1 of 2" in rest
    assert "You made 1 of 3 points." in rest and sorted(logged(home)) == [("quiz", 1), ("quiz", 3)]


def test_finishing_early_still_ticks_what_was_explained(run, write_deck, home):
    write_deck("deck", "".join(f"- {{question: Why {n}?, key_points: [a]}}\n" for n in range(3)))
    out = run("quiz", input="one\ntwo\n:q\n1\n:q\n").out
    assert "Score: 1 of 3" in out and "1 explanation not marked" in out and "1 question not" in out
    assert logged(home) == [("quiz", 3)]
