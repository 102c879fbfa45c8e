"""`right_if`, and mistakes that use `reply`."""

import pytest

from flashtree.replies.verdict import Outcome, UnreadableReply
from flashtree.snippets.faults import CardFault
from flashtree.snippets.full_python import code_digest
from flashtree.snippets.show import show

VECTOR = """
    - question: Give a multiple of [1, {{ k }}].
      code: import random; k = random.randint(2, 9)
      expect: '[1, k]'
      right_if: reply[1] == k * reply[0] != 0 and len(reply) == 2
      mistakes:
        not any(reply): The zero vector does not count.
        '[k, 1]': That is {{ k }} to 1.
"""


@pytest.fixture
def expected_of(card_from, runner):
    return lambda text: show(card_from(text), "", 1, runner).expected


@pytest.mark.parametrize(
    ("reply", "outcome", "advice"),
    [
        ("1, 4", Outcome.RIGHT, None),
        ("[-1/2, -2]", Outcome.RIGHT, None),
        ("1, 5", Outcome.WRONG, None),
        ("1", Outcome.WRONG, None),
        ("1, 4, 0", Outcome.WRONG, None),
        ("0, 0", Outcome.WRONG, "The zero vector does not count."),
        ("4, 1", Outcome.WRONG, "That is 4 to 1."),
    ],
)
def test_the_condition_decides(expected_of, reply, outcome, advice):
    verdict = expected_of(VECTOR).judge(reply)
    assert (verdict.outcome, verdict.mistake and verdict.mistake.advice) == (outcome, advice)


def test_an_error_that_the_reply_causes_is_shown(expected_of):
    assert "IndexError" in expected_of(VECTOR).judge("1").note


def test_a_reply_is_data_and_never_code(expected_of):
    with pytest.raises(UnreadableReply):
        expected_of(VECTOR).judge("1, k")
    text = expected_of("- {question: q, expect: \"'ab'\", right_if: reply.islower()}")
    assert [text.accepts(reply) for reply in ("exit()", "AB")] == [True, False]


def test_a_model_answer_keeps_the_digits_that_it_needs(expected_of):
    expected = expected_of("- {question: q, expect: 2 ** 0.5, right_if: abs(reply**2 - 2) < 1e-6}")
    assert expected.model_reply().startswith("1.414213")
    assert expected.accepts("-sqrt(2)")


@pytest.mark.parametrize(
    ("good", "bad", "message"), [("!= 0", "== 0", "does not pass"), ("len(", "lne(", "NameError")]
)
def test_the_model_answer_must_pass(expected_of, card_from, good, bad, message):
    with pytest.raises(CardFault, match=message) as caught:
        expected_of(VECTOR.replace(good, bad))
    assert caught.value.line == 4
    assert code_digest(card_from(VECTOR.replace(good, bad))) != code_digest(card_from(VECTOR))


def test_a_mistake_may_be_a_condition_without_right_if(expected_of):
    card = "- question: q\n  expect: 5\n  mistakes: {reply < 0: Sign}"
    assert expected_of(card).judge("-3").mistake.advice == "Sign"
    with pytest.raises(CardFault, match="names a choice"):
        expected_of(f"{card}\n  choices: ['5', '-3']")


def test_code_may_have_a_variable_called_reply(expected_of):
    expected = expected_of("- {question: q, code: reply = 3, expect: 5, mistakes: {reply + 1: No}}")
    assert [bool(expected.judge(reply).mistake) for reply in ("4", "7")] == [True, False]


def test_a_condition_never_judges_against_other_numbers(expected_of):
    with pytest.raises(CardFault, match="changes from run to run"):
        expected_of(
            "- {question: q, code: import os, expect: os.urandom(9).hex(), right_if: reply}"
        )


@pytest.mark.parametrize("reply", ["13.0", "26/2", "1.3e1", "sqrt(13)^2"])
def test_a_whole_number_arrives_as_an_int(expected_of, reply):
    prime = "all(reply % k for k in range(2, reply))"
    assert expected_of(f"- {{question: q, expect: 11, right_if: '{prime}'}}").accepts(reply)


def test_a_calculation_arrives_without_noise(expected_of):
    expected = expected_of("- {question: q, expect: '[1.5, 1.5]', right_if: 'len({*reply}) == 1'}")
    assert expected.accepts("0.1 + 0.2, 0.3")


@pytest.mark.parametrize(
    ("condition", "outcome"),
    [("reply[0] == reply[1] != 0", Outcome.WRONG), ("reply[0] == min(reply)", Outcome.RIGHT)],
)
def test_further_items_count_only_if_the_condition_can_see_them(expected_of, condition, outcome):
    expected = expected_of(f"- question: q\n  expect: '[1, 1]'\n  right_if: {condition}\n")
    assert expected.judge("2, 2").outcome is Outcome.RIGHT
    assert expected.judge("1, 1, 5").outcome is outcome


STAFF = """
    - question: Who earns over 50?
      code: |
        import sqlite3
        db = sqlite3.connect(":memory:")
        db.execute("CREATE TABLE staff(name, pay)")
        db.executemany("INSERT INTO staff VALUES (?, ?)", [(f"p{n}", n) for n in range(99)])
        rows = lambda query: sorted(db.execute(query))
        model = "SELECT name FROM staff WHERE pay > 50"
        agrees = lambda query: rows(query) == rows(model)
      expect: model
      right_if: %s
"""


@pytest.mark.parametrize("condition", ["rows(reply) == rows(model)", "agrees(reply)"])
@pytest.mark.parametrize("query", ["DELETE FROM staff", "UPDATE staff SET pay = 0"])
def test_a_reply_cannot_change_what_it_is_compared_with(expected_of, condition, query):
    expected = expected_of(STAFF % condition)
    verdict = expected.judge(query)
    assert (verdict.outcome, "changed `db`" in verdict.note) == (Outcome.WRONG, True)
    assert expected.accepts("select name from staff where not pay <= 50")


def test_a_reply_may_change_what_the_model_answer_changes(expected_of):
    card = STAFF.replace("expect: model", "expect: \"'DELETE FROM staff WHERE pay > 50'\"")
    expected = expected_of(card % "db.execute(reply).rowcount == 48 and not rows(model)")
    assert expected.accepts("DELETE FROM staff WHERE pay >= 51")
    assert not expected.accepts("DELETE FROM staff")


def test_numpys_closeness_is_not_fooled_by_tiny_numbers(expected_of):
    expected = expected_of("""
        - question: q
          code: import numpy as np; A = np.array([[2, 1], [1, 2]])
          expect: '[1, 1]'
          right_if: any(reply) and np.allclose(A @ reply, 3 * np.array(reply))
    """)
    assert [expected.accepts(reply) for reply in ("1e-9, 0", "0.01, 0.01")] == [False, True]
