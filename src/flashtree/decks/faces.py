"""The ways in which one card is asked: forwards, in reverse, or once for each cloze number."""

from collections.abc import Mapping
from typing import NamedTuple

from flashtree.decks.model import Card, as_markdown
from flashtree.text.cloze import parse_cloze
from flashtree.text.document import Document
from flashtree.text.templates import Filling, Placeholder


class Face(NamedTuple):
    variant: str  # "", "reverse", or "c1", "c2"...
    question: Document
    revealed: Document  # what to show once the learner has answered

    @property
    def answer(self) -> Document:
        """What is asked for: of a cloze, only the hidden text."""
        shown = self.revealed
        return shown.hidden_text(shown.blank) if shown.blank else shown

    def filled(self, values: Mapping[Placeholder, Filling]) -> "Face":
        return Face(self.variant, self.question.filled(values), self.revealed.filled(values))


def faces_of(card: Card) -> tuple[Face, ...]:
    """Return one face for each card that the scheduler tracks."""
    if card.cloze:
        cloze, numbers = text_of(card, card.cloze), parse_cloze(card.cloze).numbers
        return tuple(Face(f"c{n}", cloze.hiding(n), cloze.revealing(n)) for n in numbers)
    question, answer = text_of(card, card.question), text_of(card, card.answer)
    forward = Face("", question, answer)
    return (forward, Face("reverse", answer, question)) if card.reverse else (forward,)


def text_of(card: Card, written: str | tuple[str, ...]) -> Document:
    """One of the card's texts, which may use the macros of its deck and of its question."""
    written = as_markdown(written)
    front, macros = card.question or card.cloze, card.macros
    if "$" in written and any(word in front for word in ("newcommand", "\\def", "\\DeclareMath")):
        from flashtree.text.maths.macros import definitions_in

        macros += "".join(definitions_in(front)[0].values())
    return Document(written, macros)


def as_asked(card: Card, variant: str) -> Card:
    """Reversed, a card loses what its author wrote for the forward question."""
    if variant != "reverse":
        return card
    return card._replace(
        key_points=(), hints=(), accept=(), choices=(), mistakes=(), variables=(), unit=""
    )
