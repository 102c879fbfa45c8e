import textwrap

import pytest

from flashtree.decks.model import Card, Snippet, Source
from flashtree.decks.reader import read_deck
from flashtree.snippets.show import show


@pytest.fixture
def card_from():
    """Read the first card of a deck. The text's first line is line 1."""

    def read(text):
        deck = read_deck(textwrap.dedent(text).lstrip("\n").encode(), "deck.yaml")
        assert not deck.problems
        return deck.cards[0]

    return read


@pytest.fixture
def code_card():
    """A card whose code starts on line 10, with its `expect` on line 50."""

    def make(code, expect="0", full=False):
        snippet = Snippet(Source(code, 10), expect=Source(expect, 50), full_python=full)
        return Card("card", 1, question="?", snippet=snippet)

    return make


@pytest.fixture
def value_of(code_card, runner):
    def compute(code, expect="0", full=False, seed=0):
        return show(code_card(code, expect, full), "", seed, runner, trusted=full).expected.value

    return compute
