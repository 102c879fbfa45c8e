"""`check` warns of cards that pass without knowledge, and of no others."""

import pytest

from flashtree.snippets.faults import CardFault, CardWarning
from flashtree.snippets.show import show
from flashtree.snippets.verify import verify_card
from tests.replies.making import outcome


@pytest.fixture
def drill(card_from):
    def card(code, *keys):
        lines = ["question: With {{ n }}?", f"code: import random; {code}", *keys]
        return card_from("- " + "\n  ".join(lines))

    return card


@pytest.fixture
def warnings(runner):
    def told(card):
        faults = verify_card(card, runner, seeds=40)
        assert all(isinstance(fault, CardWarning) for fault in faults), faults
        return " ".join(fault.message for fault in faults)

    return told


N = "n = random.randint(2, 40)"


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        (["expect: n / 1e4", "decimals: 2"], "The reply `0` passes"),
        (["expect: 1 - n / 1e4", "tolerance: 1%"], "The reply `1` passes"),
        (["expect: n / 1e4", "unit: m", "tolerance: 0.1"], "The reply `0 m` passes"),
        (["expect: '[n / 1e4, n / 1e5]'", "decimals: 2"], "`0, 0` passes"),
        (["expect: 10 * n", "tolerance: 150%"], "passes where the answer is"),
        (["expect: n", "right_if: reply % n == 0"], "Rule it out in `right_if`"),
        (["expect: str(n) * 2", "right_if: len(reply) > 0"], "The reply `0` passes"),
        (["expect: n > 2"], "The reply `yes` is right on"),
        (["expect: 100 + n / 100", "tolerance: 1%"], "can be learnt by heart"),
        (["expect: '[2, 2]'", "right_if: reply[0] == reply[1] > 1"], "`2, 2` is right on 40 of 40"),
        (
            ["expect: 2 * n", "choices: ['{{ 2 * n }}', '{{ 3 * n }}']", "shuffle: false"],
            "The reply `a)` is right on 40 of 40",
        ),
    ],
)
def test_a_drill_that_takes_no_knowledge(drill, warnings, keys, told):
    assert told in warnings(drill(N, *keys))


@pytest.mark.parametrize(
    "keys",
    [
        ["expect: 1 / n", "decimals: 2"],
        ["expect: n % 2"],
        ["expect: n > 20"],
        ["expect: '{n, -n}'"],
        ["expect: n", "accept: [-n]"],
        ["expect: n", "right_if: reply and reply % n == 0"],
        ["expect: 2 * n", "choices: ['{{ 2 * n }}', '{{ 3 * n }}']"],
        ["answer: even", "typed: true", "claims: {2 * n % 2: 0}"],
    ],
)
def test_a_sound_drill(drill, warnings, keys):
    assert warnings(drill(N, *keys)) == ""


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ("answer: 0.004, typed: true, decimals: 2", "`0` passes where the answer is 0.004."),
        ("answer: a, choices: [a, b], accept: [b]", "Every choice passes"),
        ("answer: x^2 + C, variables: [x, C]", "add `constant: C`"),
        ("answer: 0.004, typed: true", ""),
        ("answer: 1, typed: true", ""),
    ],
)
def test_a_written_card(card_from, warnings, keys, told):
    found = warnings(card_from(f"- {{question: Q, {keys}}}"))
    assert told in found if told else not found


def test_numbers_that_are_never_asked_are_reported(drill, warnings):
    keys = "expect: n ** 0.5", "mistakes: {n / 5: You divided.}"
    told = warnings(drill("n = random.choice([10, 16, 25])", *keys))
    assert "of the draws are discarded" in told and "'n / 5'" in told
    assert warnings(drill("n = random.randint(10, 60)", *keys)) == ""


@pytest.mark.parametrize(
    ("tests", "told"),
    [
        ("'ordered([1, 2]), ordered([])'", "only returns xs"),
        ("'ordered([2, 1])', 'ordered([1, 2])'", "only returns [1, 2]"),
        ("'ordered([2, 1])', 'ordered([3])'", ""),
    ],
)
def test_tests_that_a_trivial_function_passes(card_from, warnings, tests, told):
    solution = r'"def ordered(xs):\n    return sorted(xs)"'
    found = warnings(card_from(f"- {{question: Sort., solution: {solution}, tests: [{tests}]}}"))
    assert told in found if told else not found


@pytest.mark.parametrize(
    "answer", ["answer: 1/sqrt(1-v^2/9e16)", "expect: '\"1/sqrt(1-v^2/9e16)\"'"]
)
def test_a_flat_formula_stops_its_card_in_study_too(card_from, runner, answer):
    card = card_from(f"- question: Q\n  {answer}\n  tolerance: 1%\n  variables: {{v: [0, 100]}}")
    with pytest.raises(CardFault, match="cannot be told from 1"):
        show(card, "", 0, runner)


@pytest.mark.parametrize(
    ("expect", "right", "wrong"),
    [
        ("Eq(log(x), 2)", "2 - ln(x) = 0", "2"),
        ("solve(x**2 < 4)", "(-2, 2)", "[-2, 2]"),
        ("solve(x**2 >= 4)", "|x| >= 2", "x >= 2"),
        ("solveset(x**2 * (x - 1) >= 0, x, Reals)", "x = 0 or x >= 1", "x >= 1"),
        ("solveset(exp(x) < 3, x, Reals)", "x < ln(3)", "x < 3"),
        ("Ne(x, 3)", "x < 3 or x > 3", "x < 3"),
    ],
)
def test_sympy_may_give_a_relation_or_a_set(card_from, runner, expect, right, wrong):
    code = "from sympy import *; x = Symbol('x')"
    card = card_from(f"- question: Q\n  code: {code}\n  variables: [x]\n  expect: {expect}")
    expected = show(card, "", 0, runner, trusted=True).expected
    assert (outcome(expected, right), outcome(expected, wrong)) == ("right", "wrong")


@pytest.mark.parametrize(("second", "count"), [("2 * n", 0), ("n - n + 4", 2)])
def test_one_fixed_step_does_not_give_a_problem_away(drill, warnings, second, count):
    parts = f"parts: [{{question: A, expect: 1.96}}, {{question: B, expect: {second}}}]"
    assert warnings(drill(N, parts)).count("learnt by heart") == count
