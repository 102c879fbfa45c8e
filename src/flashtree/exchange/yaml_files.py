"""Cards from YAML: a flat map of questions to answers, or a deck in our own format."""

from functools import partial

from flashtree.decks.composer import PastLimit
from flashtree.decks.documents import deck_of
from flashtree.decks.model import Card
from flashtree.decks.nodes import Mapping, Node, Report, Scalar, Sequence, is_blank
from flashtree.decks.reader import documents_in
from flashtree.errors import FlashtreeError
from flashtree.exchange.model import Draft, Source, UnfitCard, Value
from flashtree.exchange.still import written_fields


def read_yaml(text: str) -> Source:
    try:
        documents = [document for document in documents_in(text) if not is_blank(document)]
    except PastLimit as limit:
        raise FlashtreeError(f"Line {limit.line}: {limit}") from limit
    maps = [document for document in documents if isinstance(document, Mapping)]
    if len(maps) < len(documents) or any(map(_lists_cards, maps)):
        return _read_deck(documents)
    source = Source()
    for flat in maps:
        source.left_out += [(f"line {trap.line}", trap.message) for trap in flat.traps]
        for question, line, answer in flat.pairs:
            source.add(f"line {line}", partial(_pair, f"line {line}", question, answer))
    return source


def _lists_cards(document: Mapping) -> bool:
    """A vocabulary may hold the word "cards" too."""
    return any(
        key.strip().casefold() == "cards"
        and isinstance(value, Sequence)
        and any(isinstance(item, Mapping) for item in value.items)
        for key, _, value in document.pairs
    )


def _pair(place: str, question: str, answer: Node) -> list[Draft]:
    items = answer.items if isinstance(answer, Sequence) else [answer]
    report = Report("")
    if any(report.traps(node, "prose") for node in (answer, *items)):
        raise UnfitCard(report.problems[-1].message)
    texts = [item.text.strip() for item in items if isinstance(item, Scalar)]
    if len(texts) < len(items):
        raise UnfitCard("its answer is neither text nor a list of texts")
    texts = list(filter(None, texts))
    given: Value = texts[0] if len(texts) == 1 else texts
    return [Draft(place, {"question": question.strip(), "answer": given})]


def _read_deck(documents: list[Node]) -> Source:
    deck = deck_of(documents, Report(""))
    errors = [(f"line {p.line}", p.message) for p in deck.problems if p.severity == "error"]
    source = Source(left_out=errors, title=deck.title)
    for card in deck.cards:
        source.add(f"line {card.line}", partial(_card, card))
    return source


def _card(card: Card) -> list[Draft]:
    if card.snippet:
        raise UnfitCard("it has code, which no import brings in: copy the file into your decks")
    return [Draft(f"line {card.line}", written_fields(card))]
