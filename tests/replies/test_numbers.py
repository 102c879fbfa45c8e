import cmath
from fractions import Fraction

import pytest

from flashtree.decks.model import Precision
from flashtree.replies.values import format_value
from flashtree.replies.verdict import UnreadableReply
from tests.replies.making import expecting, mistake

DEFAULT = Precision()
ONE_PERCENT = Precision(tolerance=0.01, relative=True)


@pytest.mark.parametrize(
    ("value", "precision", "reply", "outcome"),
    [
        (0.364139, DEFAULT, "0.364", "right"),
        (0.364139, DEFAULT, "0.3641", "right"),
        (0.364139, DEFAULT, "0.365", "close"),
        (0.364139, DEFAULT, "0.366", "close"),
        (0.364139, DEFAULT, "0.367", "wrong"),
        (0.364139, DEFAULT, "0.4", "wrong"),
        (0.364139, DEFAULT, "-0.364", "wrong"),
        (0.364139, DEFAULT, "36.4%", "right"),
        (0.105, DEFAULT, "0.107", "wrong"),  # two units, but over 1%
        (0.17999999999999994, DEFAULT, "0.18", "right"),
        (0.17999999999999994, Precision(tolerance=0), "0.18", "right"),
        (0.1 + 0.2 - 0.3, Precision(3), "0", "right"),
        (1 - 0.9**2 - 0.1**2, DEFAULT, "0.18", "right"),
        (0.5**50, DEFAULT, "0", "wrong"),
        (0.5**50, ONE_PERCENT, "0", "wrong"),
        (0.5**50, ONE_PERCENT, "0.5^50", "right"),
        (0.0, DEFAULT, "0.5^50", "wrong"),
        (0.0, DEFAULT, "sin(pi)", "right"),
        (172800 / 2, DEFAULT, "86449", "wrong"),
        (172800 / 2, DEFAULT, "8.64e4", "right"),
        (299792458.0, DEFAULT, "3.00 × 10⁸", "right"),
        (299792458.0, DEFAULT, "2.998e8", "right"),
        (Fraction(5, 36), DEFAULT, "10/72", "right"),
        (Fraction(5, 36), DEFAULT, "0.139", "right"),
        (Fraction(5, 36), DEFAULT, "5/6 * 1/6", "right"),
        (Fraction(999, 1000), DEFAULT, "1000/1001", "wrong"),
        (1 + 2j, DEFAULT, "2j + 1", "right"),
        (1 + 2j, DEFAULT, "1 + sqrt(-4)", "right"),
        (1 + 2j, DEFAULT, "1 - 2i", "wrong"),
        (1 + 2j, DEFAULT, "1", "wrong"),
        (cmath.exp(1j * cmath.pi), DEFAULT, "-1", "right"),
        (frozenset([1j, -1j, 2]), DEFAULT, "i, 2, -i", "right"),
        (frozenset([1j, -1j]), DEFAULT, "i, i", "wrong"),
        (0.0, DEFAULT, "0.1+0.2-0.3", "right"),
        (0.0, DEFAULT, "0.001", "wrong"),
        (6.626e-34, DEFAULT, "0", "wrong"),
        (6.626e-34, DEFAULT, "6.63e-34", "right"),
        (0.125, Precision(2), "0.12", "right"),
        (0.125, Precision(2), "0.13", "right"),
        (191.5632, Precision(3), "191.563", "right"),
        (191.5632, Precision(3), "191.57", "wrong"),
        (0.36, Precision(tolerance=0.01), "0.37", "right"),
        (0.36, Precision(tolerance=1e-3), "0.362", "wrong"),
        (200.0, ONE_PERCENT, "198", "right"),
        (200.0, ONE_PERCENT, "197.9", "wrong"),
        (8849, ONE_PERCENT, "8800", "right"),
        (1945, DEFAULT, "1946", "wrong"),
        (3, DEFAULT, "3.0", "right"),
        (3, DEFAULT, "0.1*30", "right"),
        (3, Precision(2), "3.001", "wrong"),
        (2**64, DEFAULT, "2^64-1", "wrong"),
        (10**14 + 1, DEFAULT, "1e14", "wrong"),
        (10**23, DEFAULT, "1e23", "right"),
    ],
)
def test_verdict(value, precision, reply, outcome):
    assert expecting(value, precision=precision).judge(reply).outcome.value == outcome


@pytest.mark.parametrize(
    "reply", ["", "  ", "nan", "1/0", "9^9^9", "1,000", "a third", "1" * 10**6]
)
def test_an_unreadable_reply_is_asked_again(reply):
    with pytest.raises(UnreadableReply):
        expecting(0.5).judge(reply)


def test_a_close_reply_shows_the_difference_and_a_calculation_its_value():
    assert expecting(0.364).judge("0.366").note == "0.002 too high"
    assert expecting(0.364).judge("4/9").read_as == "0.444444"
    assert expecting(0.364).judge("36.4%").read_as == ""
    assert expecting(0.364).judge("-0.364").read_as == ""


def test_a_listed_mistake_is_never_close():
    mean = mistake("plain mean", 0.36561, "Weight the leaves.")
    verdict = expecting(0.364139, mistakes=(mean,)).judge("0.366")
    assert (verdict.outcome.value, verdict.mistake) == ("wrong", mean[0])


def test_two_mistakes_with_one_value_are_both_explained():
    mistakes = (mistake("mean", 0.5, "A mean."), mistake("half", 0.5, "A half."))
    assert expecting(0.3, mistakes=mistakes).judge("0.5").mistake.advice == "A mean.\n\nOr: A half."


@pytest.mark.parametrize(
    ("expected", "reason"),
    [
        (expecting(0.3641, mistakes=(mistake("m", 0.3643, ""),)), "'m' cannot be told"),
        (expecting(1, (2,), mistakes=(mistake("m", 2, ""),)), "'m' cannot be told"),
        (expecting(float("nan")), "NaN"),
        (expecting(0.5**50), "Add `decimals`"),
        (expecting([1, 0.1 + 0.2 - 0.3]), "Add `decimals`"),
        (expecting([1.0, float("inf")]), "infinite"),
        (expecting(10**5000), "too long"),
    ],
    ids=range(7),
)
def test_an_unfit_draw_is_explained(expected, reason):
    assert reason in expected.unfairness()


def test_a_mistake_one_digit_away_is_fit():
    assert expecting(0.364, mistakes=(mistake("m", 0.366, ""),)).unfairness() is None


@pytest.mark.parametrize(
    ("expected", "prompt", "reply"),
    [
        (expecting(0.17999999999999994), "a number, to 3 significant digits", "0.18"),
        (expecting(12345.6), "a number, to 3 significant digits", "12346"),
        (expecting(0.36003, precision=Precision(3)), "a number, to 3 decimals", "0.360"),
        (expecting(-1e-9, precision=Precision(1)), "a number, to 1 decimal", "0.0"),
        (expecting(0.123456, precision=Precision(None, 1e-4)), "a number, within 0.0001", "0.1235"),
        (expecting(5, precision=ONE_PERCENT), "a number, within 1%", "5"),
        (expecting(5), "a whole number", "5"),
        (expecting(False), "yes or no", "no"),
        (expecting("1\n2\n"), "text, on one line", "1 2"),
        (expecting([2, 1]), "a list in order, with commas", "2, 1"),
        (expecting([]), "a list in order, with commas", "none"),
        (
            expecting([0.7876, -1.126]),
            "numbers in order, with commas, to 3 significant digits",
            "0.788, -1.13",
        ),
        (expecting(frozenset(["a, b", "c"])), "a list in any order, with semicolons", "a, b; c"),
    ],
)
def test_the_prompt_and_the_right_reply(expected, prompt, reply):
    assert (expected.prompt(), expected.model_reply()) == (prompt, reply)


def test_values_are_shown_without_noise():
    assert format_value(0.17999999999999994) == "0.18"
    assert format_value(0.5**50) == "8.881784197e-16"
    assert format_value([Fraction(5, 36), 1 - 2j]) == "[5/36, 1 - 2i]"
    assert format_value([0.1 + 0.2, "a", {1: frozenset([10, 9])}]) == "[0.3, 'a', {1: {9, 10}}]"
