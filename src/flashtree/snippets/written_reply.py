"""The reply that a card expects, where its answer is written out."""

import random

from flashtree.decks.faces import Face
from flashtree.decks.model import Card
from flashtree.replies.expected import Expected, written_answer


def written_expectation(card: Card, face: Face, seed: int) -> Expected | None:
    if face.variant == "reverse":  # the alternatives and choices belong to the other side
        card = card._replace(accept=(), choices=(), mistakes=())
    if not (card.typed or card.choices):
        return None
    expected = written_answer(card, face.answer if face.variant else card.answer)
    return shuffled(expected, seed)


def shuffled(expected: Expected, seed: int) -> Expected:
    choices = list(expected.choices)
    # With the bare seed, the order would follow the snippet's own draws and give the answer away.
    random.Random(f"choices {seed}").shuffle(choices)
    return expected._replace(choices=tuple(choices))
