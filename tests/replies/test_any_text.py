from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from flashtree.decks.model import Variable
from flashtree.replies.scratch import Scratch
from flashtree.replies.verdict import UnreadableReply
from tests.replies.making import expecting, outcome

PIECES = [*"0123456789+-*/^()|!%.,ex y²√π½[]", "9^9", "comb(", "max(", "sin", "ln", "1e308", "i"]
PIECES += ["km", "°C", "/s", "dB", "tan", "floor", "=", "_", "0x", " choose "]


def survives(text):
    """Any text gets a verdict or a reason, from each kind that calculates."""
    for expected in KINDS:
        assert outcome(expected, text)
    try:
        Scratch().work(f"={text}")
    except UnreadableReply as refusal:
        assert refusal.reason


KINDS = [
    expecting(0.364, question="Is 7*8 in %?"),
    expecting(1 + 2j),
    expecting(Fraction(5, 36)),
    expecting(frozenset([1, 2.5])),
    expecting("x^2/y", variables=(Variable("x"), Variable("y"))),
    expecting("exp(i*x)", variables=(Variable("x"),)),
    expecting(29.43, unit="m/s"),
    expecting(20, unit="degC"),
]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_text_crashes_the_calculator(text):
    survives(text)
