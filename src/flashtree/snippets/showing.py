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

    @property
    def asked(self) -> list[object]:
        """Equal for two draws that put the same question."""
        options = frozenset(self.expected.options if self.expected else ())
        figures = [picture for picture in self.question.media if self.question.values]
        return [self.question.markdown, figures, options, *(part.asked for part in self.parts)]


def fresh_seed() -> int:
    return random.randrange(SEEDS)


def show(
    card: Card,
    variant: str,
    seed: int,
    runner: Runner,
    trusted: bool = False,
    working: bool = False,
    lesson: bool = False,
) -> Showing:
    """Raises CardFault if the code fails or a claim is false. Plain cards load nothing heavy."""
    if not card.snippet:
        showing = _written(card, variant, seed)
        return showing._replace(lesson=text_of(card, card.lesson)) if lesson else showing
    from flashtree.snippets.live import open_card

    with open_card(card, runner, trusted) as live:
        draw = live.fair_draw(variant, seed, working)
        if draw.faults:
            raise draw.faults[0]
        if not lesson:
            return draw.showing
        return draw.showing._replace(lesson=live.lesson_beside(draw, variant))


def _written(card: Card, variant: str, seed: int) -> Showing:
    face = face_of(card, variant)
    hints = tuple(text_of(card, hint) for hint in card.hints)
    parts = tuple(_written(part, "", seed + number) for number, part in enumerate(card.parts))
    showing = Showing(face.question, face.revealed, hints, text_of(card, card.notes), parts=parts)
    if not card.wants_reply:
        return showing
    from flashtree.replies.written import written_expectation

    return showing._replace(expected=written_expectation(card, face, seed))


def face_of(card: Card, variant: str) -> Face:
    for face in faces_of(card):
        if face.variant == variant:
            return face
    raise CardFault(card.line, f"The card has no '{variant or 'forward'}' side any more.")
