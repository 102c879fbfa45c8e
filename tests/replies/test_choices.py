import pytest

from flashtree.replies.display import right_reply
from flashtree.replies.expected import Expected, KnownMistake
from flashtree.replies.judge import ambiguity, judge
from flashtree.replies.verdict import UnreadableReply

SETTINGS = ("`max_depth`", "`min_samples_leaf`", "`ccp_alpha`")
ONE = Expected("min_samples_leaf", choices=SETTINGS)
SEVERAL = Expected(frozenset(SETTINGS[1:]), choices=SETTINGS)
EITHER = Expected(SETTINGS[0], alternatives=(SETTINGS[1],), choices=SETTINGS)
LANGUAGES = Expected("C", choices=("C++", "C", "Go"))
NUMBERS = Expected("1", choices=("2", "0.50", "1"))
CASES = Expected("True", choices=("true", "True"))


@pytest.mark.parametrize(
    ("expected", "reply", "outcome"),
    [
        (ONE, "b", "right"),
        (ONE, "B)", "right"),
        (ONE, "MIN_SAMPLES_LEAF", "right"),
        (ONE, "a", "wrong"),
        (ONE, "max_depth", "wrong"),
        (SEVERAL, "c, b", "right"),
        (SEVERAL, "b c", "right"),
        (SEVERAL, "bc", "right"),
        (SEVERAL, "cb", "right"),
        (SEVERAL, "ccp_alpha and b", "right"),
        (SEVERAL, "b", "wrong"),
        (SEVERAL, "a b c", "wrong"),
        (EITHER, "a", "right"),
        (EITHER, "b", "right"),
        (EITHER, "c", "wrong"),
        (LANGUAGES, "b", "right"),
        (LANGUAGES, '"C"', "right"),
        (LANGUAGES, "c)", "wrong"),
        (LANGUAGES, "c++", "wrong"),
        (NUMBERS, "1", "right"),
        (NUMBERS, "c", "right"),
        (NUMBERS, ".5", "wrong"),
        (CASES, "True", "right"),
        (CASES, "true", "wrong"),
    ],
)
def test_verdict(expected, reply, outcome):
    assert judge(reply, expected).outcome.value == outcome


@pytest.mark.parametrize(
    ("expected", "reply", "reason"),
    [
        (ONE, "d", "a to c"),
        (ONE, "min_samples", "a to c"),
        (ONE, "a, b", "one choice"),
        (NUMBERS, "3", "a to c"),
        (CASES, "TRUE", "a to b"),
        (LANGUAGES, "c", "letter of one choice and the text of another"),
    ],
)
def test_asked_again(expected, reply, reason):
    with pytest.raises(UnreadableReply, match=reason):
        judge(reply, expected)


def test_the_right_reply_is_the_text_where_that_is_clear():
    assert right_reply(SEVERAL) == "min_samples_leaf, ccp_alpha"
    assert judge(right_reply(LANGUAGES), LANGUAGES).outcome.value == "right"


def test_missed_choices_are_named():
    assert judge("a b", SEVERAL).note == "Missed: ccp_alpha. Not in the answer: max_depth."


def test_a_mistake_explains_a_choice():
    deeper = KnownMistake("depth", "max_depth", "That grows the tree.")
    assert judge("a", ONE._replace(mistakes=(deeper,))).mistake == deeper
    assert judge("a b", SEVERAL._replace(mistakes=(deeper,))).mistake == deeper
    assert judge("c", ONE._replace(mistakes=(deeper,))).mistake is None
    half = KnownMistake("half", 0.5004, "Halved.")
    assert judge("b", NUMBERS._replace(mistakes=(half,))).mistake == half


def test_unfit_choices():
    assert "read the same" in ambiguity(Expected("a b", choices=("a b", "`a  b`")))
    assert "not among" in ambiguity(Expected("z", choices=("x", "y")))
    assert [ambiguity(fit) for fit in (ONE, SEVERAL, LANGUAGES, NUMBERS, CASES)] == [None] * 5
