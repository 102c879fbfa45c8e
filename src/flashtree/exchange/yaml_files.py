"""Cards from YAML: a flat map of questions to answers, or a deck in our own format."""

import re
from functools import partial

from flashtree.decks.model import Card
from flashtree.decks.reader import documents_in
from flashtree.decks.yaml.composer import PastLimit
from flashtree.decks.yaml.documents import deck_of
from flashtree.decks.yaml.key_table import written_keys
from flashtree.decks.yaml.keys import is_cards_key
from flashtree.decks.yaml.nodes import Mapping, Node, Report, Scalar, Sequence, is_blank
from flashtree.errors import FlashtreeError
from flashtree.exchange.model import Draft, Source, UnfitCard, Value

_ENTRY_START = re.compile(r"\n(?=[^\s#-])")


def read_yaml(text: str) -> Source:
    try:
        documents = [document for document in documents_in(text) if not is_blank(document)]
        if any(map(_lists_cards, documents)):
            return _read_deck(documents)
        source = Source()
        if all(isinstance(document, Mapping) for document in documents):
            _add_pairs(documents, text, 0, source)
            return source
        # One line that is not YAML should cost only that line.
        lines_above = 0
        for entry in _ENTRY_START.split(text):
            _add_pairs(documents_in(entry), entry, lines_above, source)
            lines_above += entry.count("\n") + 1
        return source
    except PastLimit as limit:
        raise FlashtreeError(f"Line {limit.line}: {limit}") from limit


def _add_pairs(documents: list[Node], text: str, lines_above: int, source: Source) -> None:
    lines = text.split("\n")
    for document in documents:
        faults = [
            (pitfall.line, pitfall.message) for pitfall in document.pitfalls if not pitfall.only_in
        ]
        if isinstance(document, Mapping):
            for question, line, answer in document.pairs:
                place, typed = f"line {lines_above + line}", "".join(lines[line - 1 : line])
                source.add(place, partial(_pair, place, question, answer, typed))
        elif not faults and not is_blank(document):
            faults = [(document.line, "it is not written as `question: answer`")]
        for line, reason in faults:
            source.leave_out(f"line {lines_above + line}", reason)


def _lists_cards(document: Node) -> bool:
    """A vocabulary may hold the word "cards" too."""
    if not isinstance(document, Mapping):
        return isinstance(document, Sequence)
    return any(
        is_cards_key(key)
        and isinstance(value, Sequence)
        and any(isinstance(item, Mapping) for item in value.items)
        for key, _, value in document.pairs
    )


def _pair(place: str, question: str, answer: Node, typed: str) -> Draft:
    if typed.startswith(("!", "&", "*")):
        raise UnfitCard("YAML drops its first word: put the question in single quotes")
    items = answer.items if isinstance(answer, Sequence) else [answer]
    report = Report("")
    if any(report.pitfalls(node, "prose") for node in (answer, *items)):
        raise UnfitCard(report.problems[-1].message)
    texts = [item.text.strip() for item in items if isinstance(item, Scalar)]
    if len(texts) < len(items):
        raise UnfitCard("its answer is neither text nor a list of texts")
    texts = list(filter(None, texts))
    given: Value = texts[0] if len(texts) == 1 else texts
    return Draft(place, {"question": question.strip(), "answer": given})


def _read_deck(documents: list[Node]) -> Source:
    deck = deck_of(documents, Report(""))
    errors = [(f"line {error.line}", error.message) for error in deck.errors]
    source = Source(left_out=errors, title=deck.title)
    for card in deck.cards:
        source.add(f"line {card.line}", partial(_card, card))
    return source


def _card(card: Card) -> Draft:
    if card.snippet:
        raise UnfitCard("it has code, which no import brings in: copy the file into your decks")
    return Draft(f"line {card.line}", written_keys(card))
