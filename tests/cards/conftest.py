from pathlib import Path

import pytest

from flashtree.decks.reader import read_deck


@pytest.fixture(scope="package")
def builtin():
    """Each built-in deck's cards, by id."""
    decks = {}
    for path in (Path(__file__).parents[2] / "cards").glob("*.yaml"):
        deck = read_deck(path.read_bytes(), path.name)
        assert deck.problems == ()
        decks[path.stem] = {card.id: card for card in deck.cards}
    return decks
