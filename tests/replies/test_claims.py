from fractions import Fraction

import pytest

from flashtree.replies.claims import claim_holds


@pytest.mark.parametrize(
    ("written", "holds_for", "fails_for"),
    [
        ("0.360", 0.36003, 0.3606),
        ("0.36", 0.364, 0.366),
        ("0,36", 0.364, 0.366),
        ("0.13", 0.125, 0.1249),
        ("−0.5", -0.52, 0.5),
        ("3", 3.0000000000000004, 3.2),
        ("3", 3, 4),
        ("0", 0.0, 0.5**50),
        ("0.000", 0.1 + 0.2 - 0.3, 0.001),
        ("5/36", Fraction(5, 36), Fraction(5, 37)),
        ("0.139", Fraction(5, 36), Fraction(1, 7)),
        ("1 + 2i", 1 + 2j, 1 - 2j),
        ("0.71 + 0.71j", 1j**0.5, 0.72 + 0.71j),
        ("1.0", 1, 2),
        ("1", 1, True),
        ("1,000,000", 10**6, 10**6 + 0.0004),
        ("36.4%", 0.3641, 0.365),
        ("6.02e23", 6.022e23, 6.03e23),
        ("2/3", 1 - 1 / 3, 0.667),
        ("yes", True, False),
        ("False", False, 0),
        ("None", None, 0),
        ("gini", "gini", "Gini"),
        ("010", "010", "10"),
        ("1\n2", "1\n2\n", "1 2"),
        ("inf", float("inf"), float("nan")),
        (["0.395", "0.336"], [0.39497, 0.33622], [0.33622, 0.39497]),
        (["1", "2"], [1, 2], [1, 2, 3]),
        (["1"], [1], 1),
        ("1, 2", [1, 2], [1]),
        ([["0", "1"]], [[0.0, 1.0]], [0.0, 1.0]),
        (["b", "a"], frozenset("ab"), frozenset("abc")),
        ({"b": "", "a": ""}, frozenset("ab"), frozenset("a")),
        ({"a": "0.5"}, {"a": 0.52}, {"b": 0.5}),
    ],
)
def test_claim(written, holds_for, fails_for):
    assert claim_holds(written, holds_for)
    assert not claim_holds(written, fails_for)


def test_nan_and_words_never_hold_for_a_number():
    assert not claim_holds("nan", float("nan"))
    assert not claim_holds("half", 0.5)
