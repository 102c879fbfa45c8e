import pytest

from flashtree.replies.verdict import UnreadableReply
from tests.replies.making import expecting, written

COLOURS = frozenset(["red", "green", "blue"])


@pytest.mark.parametrize(
    ("value", "reply", "outcome"),
    [
        (True, "Yes", "right"),
        (True, "true", "right"),
        (False, "y", "wrong"),
        ([1, 2, 3], "1,2,3", "right"),
        ([1, 2, 3], "[1, 2, 3]", "right"),
        ([1, 2, 3], "1 2 3", "right"),
        ([1, 2, 3], "1, 2", "wrong"),
        ([1, 2, 3], "1, 2, 3, 4", "wrong"),
        ([1, 200], "1,200", "right"),
        ([100, 200], "100 200", "right"),
        ([0.25, 0.75], "1/4, 1 - 1/4", "right"),
        ([0.25, 0.75], "(1+0)/4, (1+2)/(2+2)", "right"),
        ([0.25, 0.75], "0,25; 0,75", "right"),
        ([0.25, 0.75], "0,25, 0,75", "right"),
        ([0.25, 0.75], "0.25, 0.751", "close"),
        ([0.25, 0.75], "0.75, 0.25", "wrong"),
        ([2.5], "2,5", "right"),
        ([[0.0, 1.0, 0.0]], "0, 1, 0", "right"),
        ([[0.0, 1.0, 0.0]], "[[0, 1, 0]]", "right"),
        ([[1, 2], [3, 4]], "(1,2), (3,4)", "right"),
        ([[1, 2], [3, 4]], "(1,2), (4,3)", "wrong"),
        (["a", "b, c"], "['a', 'b, c']", "right"),
        ([], "[]", "right"),
        ([], "None", "right"),
        ([], "1", "wrong"),
        ([1, 2], "none", "wrong"),
        (COLOURS, "Blue, red, green", "right"),
        (COLOURS, "blue, red, and green", "right"),
        (COLOURS, "blue red green", "right"),
        (COLOURS, "blue, red, gréen", "close"),
        (COLOURS, "red, red, blue", "wrong"),
        (COLOURS, "red, green, blue, pink", "wrong"),
        (frozenset(["salt and pepper", "oil"]), "oil, salt and pepper", "right"),
        (frozenset(["Washington, D.C.", "Paris"]), "washington, d.c.; paris", "right"),
        (frozenset([1.5, 2.5]), "{5/2, 1.5}", "right"),
        (frozenset([(1, 2), (3, 4)]), "(3, 4), (1, 2)", "right"),
        ({"a": 1, "b": 2}, "{'b': 2, 'a': 1}", "right"),
        ({"a": 1, "b": 2}, "a: 2, b: 1", "wrong"),
    ],
)
def test_verdict(value, reply, outcome):
    assert expecting(value).judge(reply).outcome.value == outcome


@pytest.mark.parametrize(
    ("value", "reply"),
    [
        (True, "maybe"),
        ([0.25, 0.75], "0,25,0,75"),
        ([0.25, 0.75], "0.25, 1/0"),
        (frozenset([1, 2]), "1, nan"),
    ],
)
def test_asked_again(value, reply):
    with pytest.raises(UnreadableReply):
        expecting(value).judge(reply)


def test_a_list_answer_names_what_was_missed():
    expected = written(("`gini`", "entropy", "log loss"))
    assert expected.judge("log loss, entropy, gini").outcome.value == "right"
    assert expected.judge("entropy, mse").note == "Missed: gini, log loss. Not in the answer: mse."


def test_a_wrong_order_is_named():
    assert "wrong order" in expecting([1, 2]).judge("2, 1").note


def test_pairs_may_be_typed_with_an_equals_sign():
    assert expecting({"a": 4, "b": 2}).judge("b=2, a = 4").outcome.value == "right"
