import pytest

from flashtree.replies.verdict import UnreadableReply
from tests.replies.making import expecting, mistake

SETTINGS = ("`max_depth`", "`min_samples_leaf`", "`ccp_alpha`")
ONE = expecting("min_samples_leaf", choices=SETTINGS)
SEVERAL = expecting(frozenset(SETTINGS[1:]), choices=SETTINGS)
EITHER = expecting(SETTINGS[0], alternatives=(SETTINGS[1],), choices=SETTINGS)
LANGUAGES = expecting("C", choices=("C++", "C", "Go"))
NUMBERS = expecting("1", choices=("2", "0.50", "1"))
CASES = expecting("True", choices=("true", "True"))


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
    assert expected.judge(reply).outcome.value == outcome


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
        expected.judge(reply)


def test_the_right_reply_is_the_text_where_that_is_clear():
    assert SEVERAL.model_reply() == "min_samples_leaf, ccp_alpha"
    assert LANGUAGES.judge(LANGUAGES.model_reply()).outcome.value == "right"


def test_missed_choices_are_named():
    assert SEVERAL.judge("a b").note == "Missed: ccp_alpha. Not in the answer: max_depth."


def test_a_mistake_explains_a_choice():
    deeper = mistake("depth", "max_depth", "That grows the tree.")
    assert (
        expecting(SETTINGS[1], mistakes=[deeper], choices=SETTINGS).judge("a").mistake == deeper[0]
    )
    assert (
        expecting([*SETTINGS[1:]], mistakes=[deeper], choices=SETTINGS).judge("a b").mistake
        == deeper[0]
    )
    one = expecting(SETTINGS[1], mistakes=[deeper], choices=SETTINGS)
    several = expecting([*SETTINGS[1:]], mistakes=[deeper], choices=SETTINGS)
    assert one.judge("a").mistake == several.judge("a b").mistake == deeper[0]
    assert one.judge("c").mistake is None
    half = mistake("half", 0.5004, "Halved.")
    assert expecting("1", mistakes=[half], choices=NUMBERS.options).judge("b").mistake == half[0]


def test_unfit_choices():
    assert "read the same" in expecting("a b", choices=("a b", "`a  b`")).unfairness()
    assert "none of the choices" in expecting("z", choices=("x", "y")).unfairness()
    assert [fit.unfairness() for fit in (ONE, SEVERAL, LANGUAGES, NUMBERS, CASES)] == [None] * 5
