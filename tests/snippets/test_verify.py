import re

import pytest

from flashtree.snippets.faults import CardFault, CardWarning, NeedsConsent
from flashtree.snippets.show import show
from flashtree.snippets.verify import verify_card

IRIS = """
    - question: About the tree
      code: |
        from flashtree.datasets import load_iris
        from flashtree.tree import DecisionTreeClassifier
        iris = load_iris()
        tree = DecisionTreeClassifier(random_state=0).fit(iris.data, iris.target)
"""


@pytest.fixture
def verify(card_from, runner):
    def problems(text, seeds=50, trusted=False, cross_check=False):
        options = {"seeds": seeds, "trusted": trusted, "cross_check": cross_check}
        return verify_card(card_from(text), runner, **options)

    return problems


def test_every_false_claim_is_reported(verify):
    problems = verify("- question: q\n  expect: 1\n  claims:\n    1 + 1: 3\n    2: 2\n    4: 5")
    assert [problem.line for problem in problems] == [4, 6]


@pytest.mark.parametrize("rest", ["expect: 1 / n", "expect: n\n  claims: {n > 0: yes}"])
def test_a_rare_failure_names_a_seed_that_repeats_it(verify, card_from, runner, rest):
    text = f"- question: q\n  code: import random; n = random.randrange(9)\n  {rest}"
    assert verify(text, seeds=1) == []
    (problem,) = verify(text)
    seed = int(re.search(r"seed (\d+)", problem.message)[1])
    with pytest.raises(CardFault):
        show(card_from(text), "", seed, runner)


def test_a_card_with_no_fit_draw_is_a_fault(verify):
    (problem,) = verify("""
        - question: q
          code: import random; n = random.random()
          expect: n
          mistakes:
            n * 1: Same
    """)
    assert (problem.line, "cannot be told" in problem.message) == (5, True)


@pytest.mark.parametrize(
    "text",
    [
        "- {question: q, expect: float('inf')}",
        "- {question: q, expect: list(range(2000))}",
        "- {question: q, answer: gini, typed: true, mistakes: {Gini: Wrong}}",
    ],
)
def test_a_card_that_cannot_be_answered_fairly_is_a_fault(verify, text):
    assert len(verify(text)) == 1


def test_a_card_that_needs_consent_is_checked_only_with_it(verify):
    text = "- {question: q, python: full, expect: 1, claims: {1: 2}}"
    with pytest.raises(NeedsConsent):
        verify(text)
    assert len(verify(text, trusted=True)) == 1


@pytest.mark.parametrize(
    "rest",
    [
        "expect: tree.root_.feature_name",
        "expect: tree.feature_importances_[2]",
        "answer: It splits on {{ tree.root_.feature_name }}",
        "answer: a\n      claims: {tree.root_.feature: 2}",
    ],
)
def test_cross_check_flags_what_a_tie_break_decides(verify, rest):
    assert verify(f"{IRIS}      {rest}") == []
    (problem,) = verify(f"{IRIS}      {rest}", cross_check=True)
    assert "tie-break" in problem.message


@pytest.mark.parametrize(
    "rest",
    [
        "expect: tree.predict([[5, 4, 3, 2]])[0]\n      claims: {tree.get_n_leaves(): 9}",
        "expect: tree.root_.feature\n      accept: ['tree.root_.ties[1].feature']",
        "expect: tree.root_.left.counts",
    ],
)
def test_cross_check_passes_what_no_tie_break_decides(verify, rest):
    assert verify(f"{IRIS}      {rest}", cross_check=True) == []


@pytest.mark.parametrize(
    ("answer", "is_wrong"),
    [
        ("{{ a * b }}", True),
        ("**{{ a * b }}**.", True),
        ("{{ [a, b] }}", True),
        ("{{ a + b:.0f }}", False),
        ("{{ round(a + b, 1) }}", False),
        ("{{ 100 * (a + b) }}%", False),
        ("Not {{ a * b }}", False),
    ],
)
def test_an_answer_may_not_contradict_expect(verify, answer, is_wrong):
    text = f"- question: q\n  code: a, b = 3, 4.42\n  expect: a + b\n  answer: '{answer}'"
    assert [fault.line for fault in verify(text)] == [4] * is_wrong


@pytest.mark.parametrize(("question", "kind"), [("q", CardFault), ("Is {{ n }}", CardWarning)])
def test_shown_code_that_draws_numbers_is_reported(verify, question, kind):
    code = "import random; n = random.randrange(999)"
    (fault,) = verify(f"- question: {question}\n  code: {code}\n  show_code: true\n  expect: n")
    assert (type(fault), fault.line) == (kind, 3)


@pytest.mark.parametrize(("value", "is_wrong"), [("a * b", True), ("a + b:.1f", False)])
def test_nor_may_an_answer_with_the_cards_unit(verify, value, is_wrong):
    text = "- question: q\n  code: a, b = 3, 4.42\n  expect: a + b\n  unit: m/s\n  answer: "
    assert len(verify(text + f"'{{{{ {value} }}}} m/s'")) == is_wrong
