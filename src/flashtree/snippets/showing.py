"""A card as the learner meets it: filled in, shuffled, and with the reply that it expects."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from flashtree.decks.faces import Face, faces_of, text_of
from flashtree.snippets.faults import CardFault
from flashtree.text.document import Document

if TYPE_CHECKING:
    from flashtree.decks.model import Card, Written
    from flashtree.replies.expected import Expected
    from flashtree.replies.values import Value
    from flashtree.snippets.runner import Runner


SEEDS = 1_000_000  # short enough to type after --seed


class CheckedClaim(NamedTuple):
    expression: str
    written: Written
    computed: Value
    ok: bool
    line: int


class Showing(NamedTuple):
    question: Document
    answer: Document
    hints: tuple[Document, ...] = ()
    notes: Document = Document()
    code: str = ""  # to show with the question
    expected: Expected | None = None  # None if the learner grades the card
    seed: int | None = None  # None unless the code drew random numbers
    output: str = ""
    claims: tuple[CheckedClaim, ...] = ()
    working: Sequence[Any] = ()
    lesson: Document = Document()
    parts: tuple[Showing, ...] = ()  # of a problem, whose `question` is then their stem


def fresh_seed() -> int:
    return random.randrange(SEEDS)


def show(
    card: Card,
    variant: str,
    seed: int,
    runner: Runner,
    trusted: bool = False,
    working: bool = False,
) -> Showing:
    """Raises CardFault if the code fails or a claim is false. Plain cards load nothing heavy."""
    if card.snippet:
        from flashtree.snippets.live import open_card

        with open_card(card, runner, trusted) as live:
            draw = live.fair_draw(variant, seed, working)
        if draw.faults:
            raise draw.faults[0]
        return draw.showing
    face = face_of(card, variant)
    hints = tuple(text_of(card, hint) for hint in card.hints)
    showing = Showing(face.question, face.revealed, hints, text_of(card, card.notes))
    if not (card.typed or card.choices):
        return showing
    from flashtree.replies.written import written_expectation

    return showing._replace(expected=written_expectation(card, face, seed))


def face_of(card: Card, variant: str) -> Face:
    for face in faces_of(card):
        if face.variant == variant:
            return face
    raise CardFault(card.line, f"The card has no '{variant or 'forward'}' side any more.")
