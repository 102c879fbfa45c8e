import pytest

from flashtree.snippets.faults import CardFault
from flashtree.snippets.full_python import code_digest
from flashtree.snippets.show import show
from flashtree.snippets.verify import verify_card

PROBLEM = """
    - question: Take {{ a }}.
      lesson: Twice {{ a }} is {{ 2 * a }}.
      code: import random; a = random.randint(1, 3)
      answer: So much for {{ a }}.
      parts:
        - question: Twice that?
          expect: 2 * a
          hint: [Add it to itself., '{{ a }} + {{ a }}']
          mistakes: {a * a: That is its square.}
        - question: Is it odd?
          expect: a % 2 == 1
          claims: {a > 0: yes}
        - question: Write `double`.
          solution: 'def double(x): return 2 * x'
          tests: [double(a)]
        - {question: Why?, answer: Because of {{ a }}.}
""".replace("Because of {{ a }}.", "'Because of {{ a }}.'").replace("Why?", "'Why?'")


def test_parts_share_one_draw_that_is_fair_to_all_of_them(card_from, runner):
    for seed in range(6):
        showing = show(card_from(PROBLEM), "", seed, runner)
        a = int(showing.question.plain[5])
        twice, odd, code, why = showing.parts
        assert a != 2, "there, the mistake gives the answer"
        assert (twice.expected.value, odd.expected.value) == (2 * a, True)
        assert twice.hints[1].plain == f"{a} + {a}"
        assert code.expected.accepts("double = lambda x: x + x")
        assert (why.expected, why.answer.plain) == (None, f"Because of {a}.")
        assert (showing.expected, showing.answer.plain) == (None, f"So much for {a}.")


def test_a_lesson_is_filled_from_another_draw_when_asked_for(card_from, runner):
    assert not show(card_from(PROBLEM), "", 0, runner).lesson
    for seed in range(6):
        showing = show(card_from(PROBLEM), "", seed, runner, lesson=True)
        other = 4 - int(showing.question.plain[5])
        assert showing.lesson.plain == f"Twice {other} is {2 * other}."


@pytest.mark.parametrize(
    ("good", "bad", "line"),
    [("{{ 2 * a }}", "{{ b }}", 2), ("a > 0", "a < 0", 12), ("% 2", "% 0", 11)],
)
def test_a_fault_in_a_part_or_the_lesson_is_the_cards(card_from, runner, good, bad, line):
    card = card_from(PROBLEM.replace(good, bad))
    with pytest.raises(CardFault) as caught:
        show(card, "", 0, runner)
    assert caught.value.line == line
    assert code_digest(card) != code_digest(card_from(PROBLEM))


def test_a_problem_needs_no_code(card_from, runner):
    card = card_from("""
        - question: A stone falls.
          lesson: Things fall.
          parts:
            - {question: How fast, answer: 3, unit: m/s}
            - {question: Which way, answer: down, typed: true, mistakes: {Down: No}}
    """)
    showing = show(card, "", 0, runner, lesson=True)
    assert (showing.lesson.plain, showing.parts[0].expected.accepts("3 m/s")) == (
        "Things fall.",
        True,
    )
    assert [fault.line for fault in verify_card(card, runner, seeds=1)] == [5]
