"""Cards from YAML: a flat map of questions to answers, or a list of cards, one by one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from flashtree.decks.model import Card
from flashtree.decks.reader import documents_in
from flashtree.decks.yaml.composer import PastLimit
from flashtree.decks.yaml.documents import deck_of
from flashtree.decks.yaml.key_table import written_keys
from flashtree.decks.yaml.keys import card_key, is_cards_key
from flashtree.decks.yaml.nodes import (
    Mapping,
    Node,
    Pair,
    Report,
    Scalar,
    Sequence,
    children,
    is_blank,
)
from flashtree.errors import FlashtreeError
from flashtree.exchange.markdown.card_text import Surroundings, respelled
from flashtree.exchange.model import CLOZE_START, Draft, Source, UnfitCard, Value
from flashtree.text.maths.macros import definitions_in
from flashtree.wording import shortened

_ENTRY_START = re.compile(r"\n(?=[^\s#-])")
_SPELLINGS = {"q": "question", "term": "question", "a": "answer", "definition": "answer"}
_INSTALL = "to install the deck whole, name a new file with -o, or use --force"


def is_own_deck(text: str) -> bool:
    try:
        return _is_own(documents_in(text))
    except PastLimit:
        return False


def card_nodes(documents: list[Node]) -> Iterator[Mapping]:
    """The maps listed under `cards`, or in a document that is only a list."""
    for document in documents:
        lists = [document]
        if isinstance(document, Mapping):
            lists = [value for key, _, value in document.pairs if is_cards_key(key)]
        for cards in lists:
            if isinstance(cards, Sequence):
                yield from (item for item in cards.items if isinstance(item, Mapping))


def _is_own(documents: list[Node]) -> bool:
    """Cards without code that name a note `type` are another tool's."""
    cards = list(card_nodes(documents))
    if any(_has(card, "code", "expect") for card in cards):
        return True
    return any(_has(card, "question", "cloze") for card in cards) and not any(
        _has(card, "type") for card in cards
    )


def read_yaml(text: str, folder: Path) -> Source:
    try:
        documents = [document for document in documents_in(text) if not is_blank(document)]
        if any(_lists_cards(document) or any(_notes_in(document)) for document in documents):
            return _read_deck(documents, folder, _is_own(documents))
        values = [value for document in documents for value in children(document)]
        entries = card_nodes([value for value in values if isinstance(value, Sequence)])
        if 2 * len(list(entries)) > len(values):
            raise FlashtreeError(
                "This file lists entries, but none has `question` and `answer`, or `front` and "
                "`back`. Rename their keys to those."
            )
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
    return isinstance(document, Sequence) or any(card_nodes([document]))


def _notes_in(node: Node) -> Iterator[Mapping]:
    """The list items that have a question, at any depth, with their keys spelled as ours."""
    for child in children(node):
        note = _as_card(child) if isinstance(child, Mapping) else None
        if note and isinstance(node, Sequence) and _has(note, "question", "cloze"):
            yield note
        else:
            yield from _notes_in(child)


def _as_card(note: Mapping) -> Mapping:
    pairs: list[Pair] = []
    for key, line, value in note.pairs:
        pairs += (
            value.pairs if key == "fields" and isinstance(value, Mapping) else [(key, line, value)]
        )
    own = {card_key(key) for key, _, _ in pairs}
    for at, (key, line, value) in enumerate(pairs):
        name, text = key.strip().casefold(), value.text if isinstance(value, Scalar) else ""
        if name in ("front", "text") and CLOZE_START.search(text):
            pairs[at] = "cloze", line, value
        elif name == "type" and "revers" in text.casefold():
            pairs[at] = "reverse", line, Scalar("true", line)
        elif name in _SPELLINGS and _SPELLINGS[name] not in own:
            pairs[at] = _SPELLINGS[name], line, value
    return replace(note, pairs=pairs)


def _has(card: Mapping, *keys: str) -> bool:
    return any((card_key(key) or key) in keys for key, _, _ in card.pairs)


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


def _read_deck(documents: list[Node], folder: Path, is_own: bool) -> Source:
    source = Source()
    if not is_own:
        documents = [_as_deck(document, source) for document in documents]
    deck, around = deck_of(documents, Report("")), Surroundings(folder, source)
    source.title = deck.title
    source.left_out += [(f"line {error.line}", error.message) for error in deck.errors]
    warnings = (problem for problem in deck.problems if problem.severity == "warning")
    source.remarks += [f"line {warning.line}: {warning.message}" for warning in warnings]
    for card in deck.cards:
        source.add(f"line {card.line}", partial(_card, card, around, is_own))
    return source


def _as_deck(document: Node, source: Source) -> Node:
    """Another tool's document, with its notes under `cards`."""
    notes = list(_notes_in(document))
    passed = dict(_passed_over(document, {note.line for note in notes}))
    if not notes:
        return document
    pairs = document.pairs if isinstance(document, Mapping) else []
    own = [pair for pair in pairs if pair[0] in ("title", "description", "tags")]
    for line in sorted(passed.keys() - {line for _, line, _ in own}):
        source.leave_out(f"line {line}", f"{passed[line]} is no card")
    cards = ("cards", document.line, Sequence([*notes], document.line))
    return Mapping([*own, cards], document.line)


def _passed_over(node: Node, note_lines: set[int]) -> Iterator[tuple[int, str]]:
    """The largest keys and items that hold no note."""
    if isinstance(node, Mapping):
        entries = [(line, f"`{shortened(key)}`", value) for key, line, value in node.pairs]
    else:
        entries = [(item.line, "this item", item) for item in children(node)]
    for line, name, value in entries:
        if isinstance(node, Sequence) and line in note_lines:
            continue
        if any(_notes_in(value)):
            yield from _passed_over(value, note_lines)
        else:
            yield line, name


def _card(card: Card, around: Surroundings, is_own: bool) -> Draft:
    if card.snippet or card.parts:
        raise UnfitCard(f"it has {'code' if card.snippet else 'parts'}: {_INSTALL}")
    fields = written_keys(card)
    if not is_own:
        fields |= {key: respelled(text) for key, text in fields.items() if isinstance(text, str)}
    doubts = [f"its `needs` were dropped: {_INSTALL}"] * bool(card.needs)
    macros = definitions_in(card.macros)[0]
    return around.finished(Draft(f"line {card.line}", fields, doubts=doubts, macros=macros))
