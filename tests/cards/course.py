"""The built-in decks' cards, by key."""

from flashtree.decks.library import BUILTIN_FOLDER
from flashtree.decks.reader import read_deck

DECKS = {
    path.stem: read_deck(path.read_bytes(), path.name) for path in sorted(BUILTIN_FOLDER.iterdir())
}
CARDS = {f"{name}/{card.id}": card for name, deck in DECKS.items() for card in deck.cards}
FUNCTIONS = [key for key, card in CARDS.items() if card.snippet and card.snippet.exercise]
DRILLS = [
    key
    for key, card in CARDS.items()
    if card.snippet and "random." in card.snippet.code.text
    if key not in FUNCTIONS and not key.startswith("decision-trees/")
]
