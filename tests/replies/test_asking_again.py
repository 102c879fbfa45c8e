"""Scratch work, too few digits, echoes, per cent and `calculator: false`."""

import math
from fractions import Fraction

import pytest
from scipy import special, stats

from flashtree.decks.model import Precision, Variable
from flashtree.replies.maths.calculator import calculate
from flashtree.replies.scratch import Scratch
from flashtree.replies.verdict import UnreadableReply
from tests.replies.making import expecting, mistake, outcome, rows


def test_scratch_work_names_its_values():
    scratch = Scratch()
    assert scratch.work("=1-(3/4)^2") == "ans = 0.4375"
    assert scratch.work("left = ans - (1/4)^2") == "left = 0.375"
    assert scratch.work("H1=2left") == "H1 = 0.75"
    assert scratch.work("0.75") is None
    assert outcome(expecting(1.125), "left + H1", scratch) == "right"
    assert outcome(expecting([0.375, 0.75]), "left, ans", scratch) == "right"


def test_one_line_of_scratch_work_may_name_several_values():
    scratch = Scratch()
    assert scratch.work("TP=2, FP=max(1, 0); n = TP + FP") == "TP = 2, FP = 1, n = 3"
    assert scratch.work("1, a = 2") is None and "a" not in scratch.names


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("y = 2x", "leave out `y =`"),
        ("sin = 1", "function"),
        ("=", "missing"),
        ("p = exp(-F)", "F has no value"),
    ],
)
def test_scratch_work_without_a_value_says_why(line, reason):
    with pytest.raises(UnreadableReply, match=reason):
        Scratch().work(line)


def test_where_scratch_work_is_allowed():
    assert all(expecting(value).allows_scratch for value in (1, [1.5], 1j))
    assert expecting("a", choices="ab").allows_scratch
    assert not any(expecting(value).allows_scratch for value in ("a = 1", True, {"a": 1}))
    assert not expecting("x = 1", choices=["$x = 1$", "none"]).allows_scratch
    assert not expecting("y = 2", variables=(Variable("x"),)).allows_scratch
    assert not expecting(1, calculator=False).allows_scratch


@pytest.mark.parametrize(
    ("value", "reply", "verdict"),
    [
        (0.364139, "0.36", "once"),
        (0.364139, "36%", "once"),
        (0.364139, "0.360", "wrong"),
        (0.364139, "0.37", "wrong"),
        (0.364139, "0.4", "wrong"),
        (0.364139, "9/25", "wrong"),
        (0.504, "0.50", "once"),
        (1234.5, "1200", "once"),
        (1945, "1900", "wrong"),
        ([0.364, 0.636], "0.36, 0.64", "once"),
        ([0.364, 0.636], "0.36, 0.7", "wrong"),
        (frozenset([0.364, 0.636]), "0.64, 0.364", "once"),
    ],
)
def test_too_few_digits(value, reply, verdict):
    assert outcome(expecting(value), reply) == verdict


def test_the_second_time_the_usual_verdict_stands():
    for value, verdict in ((0.364, "wrong"), (0.361, "close")):
        with pytest.raises(UnreadableReply, match="too few digits") as refusal:
            expecting(value, precision=Precision(3)).judge("0.36")
        assert refusal.value.otherwise.outcome.value == verdict


def test_a_listed_mistake_is_not_taken_for_too_few_digits():
    assert expecting(0.364, mistakes=[mistake("m", 0.36)]).judge("0.36").mistake.name == "m"


@pytest.mark.parametrize(
    ("question", "value", "reply", "verdict"),
    [
        ("What is 7 × 8?", 56, "7*8", "again"),
        ("What is 7 x 8?", 56, "(8 * 7)", "again"),
        ("What is 7 × 8?", 56, "56", "right"),
        ("What is 7 × 8?", 56, "49 + 7", "right"),
        ("What is 0xFF in decimal?", 255, "0xff", "again"),
        ("Find comb(5, 2).", 10, "comb(5,2)", "again"),
        ("Work out 2¹⁰.", 1024, "2^10", "again"),
        ("What does it print?\nprint(2 ** 10)", 1024, "2^10", "again"),
        ("The larger of 7 and 8?", 8, "8", "right"),
        ("Heads has the chance 1/2. And tails?", Fraction(1, 2), "1/2", "right"),
        ("Reduce 2/4.", Fraction(1, 2), "2/4", "again"),
    ],
)
def test_an_echo_of_a_sum(question, value, reply, verdict):
    assert outcome(expecting(value, question=question), reply) == verdict


@pytest.mark.parametrize(
    ("question", "answer", "reply", "verdict"),
    rows("""
        Expand (x + 1)². | x^2 + 2*x + 1 | (1+x)^2 | again
        Expand (x + 1)². | x^2 + 2*x + 1 | x + 1 | wrong
        Differentiate eˣ with respect to x. | exp(x) | e^x | right
        Differentiate eˣ with respect to x. | exp(x) | x | wrong
        Differentiate xeˣ − eˣ. | x*exp(x) | x e^x | right
    """),
)
def test_an_echo_of_a_formula(question, answer, reply, verdict):
    expected = expecting(answer, question=question, variables=(Variable("x"),))
    assert outcome(expected, reply) == verdict


@pytest.mark.parametrize("value", [0.008, 0.8, 1.2, 36.4])
def test_the_per_cent_sign_means_hundredths_whatever_the_question_says(value):
    for question in ("The rate, in per cent?", "The rate (%)?", "1% are ill. The ratio?"):
        expected = expecting(value, question=question)
        assert outcome(expected, f"{value * 100}%") == "right"
        assert outcome(expected, f"{value}%") == "once"
    in_per_cent = expecting(value, unit="%")
    assert outcome(in_per_cent, f"{value}%") == "right"
    assert outcome(in_per_cent, f"{value * 100}%") == "wrong"


@pytest.mark.parametrize(
    ("value", "reply", "verdict"),
    [
        (1111.0, "1110", "once"),
        (1111.0, "1.11e3", "right"),
        (1111.0, "1.11 × 10³", "right"),
        (1111.4, "1111", "right"),
        (1100.2, "1100", "right"),
        (111.1, "111", "right"),
        ([1496.08, 1503.92], "1500, 1500", "once"),
        ([1496.08, 1503.92], "1496, 1504", "right"),
    ],
)
def test_whole_digits_are_rounded_away_only_with_an_exponent(value, reply, verdict):
    assert outcome(expecting(value), reply) == verdict


@pytest.mark.parametrize(
    ("question", "value", "reply", "verdict"),
    [
        ("Which leaf is split next?", 3, "leaf 3", "right"),
        ("Which leaf is split next?", 3, "Leaf 4", "wrong"),
        ("Which leaf is split next?", 3, "node 3", "again"),
        ("Its entropy, in bits?", 0.9544, "0.954 bits", "right"),
        ("Its entropy, in bits?", 1.0, "1 bit", "right"),
        ("Its entropy, in bits?", 0.9544, "0.954 nats", "again"),
        ("How many hours is 120 minutes?", 2, "2 minutes", "again"),
        ("Which is not prime?", 4, "not 4", "again"),
        ("What is 7 minus 3?", 4, "minus 4", "again"),
        ("Is it pi, or 2?", 2, "2 pi", "wrong"),
    ],
)
def test_a_word_of_the_question_may_stand_beside_the_number(question, value, reply, verdict):
    assert outcome(expecting(value, question=question), reply) == verdict


@pytest.mark.parametrize("line", ["=log2 1/3", "=ln 2*3", "=sin pi/2"])
def test_a_function_without_brackets_may_have_two_readings(line):
    with pytest.raises(UnreadableReply, match="two readings"):
        Scratch().work(line)


@pytest.mark.parametrize(
    ("reply", "value"),
    [
        ("ln 3 / ln 2", math.log2(3)),
        ("sigmoid(2)", special.expit(2)),
        ("1 + sigmoid(-800)", 1.0),
        ("choose(5, 2)", 10),
        ("5 choose 2", 10),
        ("normcdf(1.96)", stats.norm.cdf(1.96)),
        ("Φ(-6)", stats.norm.cdf(-6)),
        ("norm.ppf(0.975)", stats.norm.ppf(0.975)),
        ("norminv(Phi(0.3))", 0.3),
    ],
)
def test_the_functions_of_statistics(reply, value):
    assert calculate(reply) == pytest.approx(value, rel=1e-12)


@pytest.mark.parametrize("reply", ["2 e-5", "2e -5", "2 E - 5"])
def test_a_spaced_exponent_is_asked_again(reply):
    assert outcome(expecting(2e-5), reply) == "again"


@pytest.mark.parametrize(
    ("value", "plain", "worked"),
    [
        (56, "56", "7*8"),
        (255, "255", "0xff"),
        (0.25, "25%", "1/4"),
        (6e23, "6 × 10²³", "6^23"),
        (Fraction(5, 36), "5/36", "5/6/6"),
        (1 - 2j, "1 - 2i", "(2 - 4i)/2"),
        ([1, 2], "1, 2", "1, 1+1"),
    ],
)
def test_without_the_calculator_only_a_plain_number_will_do(value, plain, worked):
    expected = expecting(value, calculator=False)
    assert (outcome(expected, plain), outcome(expected, worked)) == ("right", "again")


def test_where_a_word_is_accepted_another_word_is_wrong():
    species = expecting(1, alternatives=["versicolor"])
    replies = ("versicolor", "1", "setosa", "1/0")
    assert [outcome(species, reply) for reply in replies] == ["right", "right", "wrong", "again"]


@pytest.mark.parametrize(
    ("value", "keys", "reply", "verdict"),
    [
        (frozenset([1 + 2j, 1 - 2j]), {}, "1±2i", "again"),
        (frozenset([2.0, 3.0]), {"unit": "m"}, "2, 3", "again"),
        (frozenset([2.0, 3.0]), {"unit": "m"}, "2 m, 3 kg", "wrong"),
        (frozenset(["x", "-x"]), {"variables": (Variable("x"),)}, "x, -X", "again"),
        (frozenset([1, "none"]), {}, "1, any", "wrong"),
        ({"a": 1, "b": 2}, {}, "1, 2", "again"),
    ],
)
def test_an_item_that_cannot_be_read_is_asked_again_in_any_order_too(value, keys, reply, verdict):
    assert outcome(expecting(value, **keys), reply) == verdict


def test_a_scratch_value_named_mean_does_not_hide_the_function():
    scratch = Scratch()
    assert scratch.work("mean = mean(1, 3), sum = mean(3,4) + mean") == "mean = 2.0, sum = 5.5"


@pytest.mark.parametrize(
    ("question", "reply"),
    [("Find the sum 7+8.", "7+8"), ("print(sum([7, 8]))", "sum(7, 8)"), ("31 // 2?", "31//2")],
)
def test_sums_and_floor_division_can_be_echoes(question, reply):
    assert outcome(expecting(15, question=question), reply) == "again"
