"""Cards from YAML: a flat map of questions to answers, or a list of cards, one by one."""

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
from flashtree.exchange.model import CLOZE_START, Draft, Source, UnfitCard, Value, refuse_if_misread
from flashtree.text.maths.macros import definitions_in
from flashtree.wording import shortened

_ADVICE = (
    "Write each line as `question: answer`, or list cards that have `front` and `back`. "
    "Rename their keys if they have others."
)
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
    except PastLimit as limit:
        raise FlashtreeError(f"Line {limit.line}: {limit}") from limit
    if any(_lists_cards(document) or any(_notes_in(document)) for document in documents):
        return _read_deck(documents, folder)
    return _read_map(documents, text.split("\n"))


def _read_map(documents: list[Node], lines: list[str]) -> Source:
    source, entries = Source(), 0
    for document in documents:
        faults = [(each.line, each.message) for each in document.pitfalls if not each.only_in]
        if isinstance(document, Mapping):
            for question, line, answer in document.pairs:
                place, typed = f"line {line}", "".join(lines[line - 1 : line])
                source.add(place, partial(_pair, place, question, answer, typed))
        elif not faults:
            faults = [(document.line, "it is not written as `question: answer`")]
        source.left_out += [(f"line {line}", reason) for line, reason in faults]
        # Nested keys count too, or a title beside a list of unknown entries would pass for a card.
        entries += max(_count_keys(document), 1)
    refuse_if_misread(source, len(source.drafts), entries, _ADVICE)
    return source


def _count_keys(node: Node) -> int:
    own = len(node.pairs) if isinstance(node, Mapping) else 0
    return own + sum(map(_count_keys, children(node)))


def _lists_cards(document: Node) -> bool:
    """A vocabulary may hold the word "cards" too."""
    return isinstance(document, Sequence) or any(card_nodes([document]))


def _notes_in(node: Node) -> Iterator[Mapping]:
    """The list items that have a question, at any depth."""
    for child in children(node):
        is_entry = isinstance(node, Sequence)
        if is_entry and isinstance(child, Mapping) and _has(child, "question", "cloze"):
            yield child
        else:
            yield from _notes_in(child)


def _with_cloze(note: Mapping) -> Mapping:
    """As a question, a front with blanks would show their answers."""
    pairs: list[Pair] = []
    for key, line, value in note.pairs:
        has_blanks = isinstance(value, Scalar) and CLOZE_START.search(value.text)
        is_cloze = has_blanks and key.strip().casefold() == "front"
        pairs.append(("cloze" if is_cloze else key, line, value))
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


def _read_deck(documents: list[Node], folder: Path) -> Source:
    source, is_own = Source(), _is_own(documents)
    entries = sum(map(_count_entries, documents))
    if not is_own:
        documents = [_as_deck(document, source) for document in documents]
    deck, around = deck_of(documents, Report("")), Surroundings(folder, source)
    source.title = deck.title
    source.left_out += [(f"line {error.line}", error.message) for error in deck.errors]
    refuse_if_misread(source, len(deck.cards), entries, _ADVICE)
    warnings = (problem for problem in deck.problems if problem.severity == "warning")
    source.remarks += [f"line {warning.line}: {warning.message}" for warning in warnings]
    for card in deck.cards:
        source.add(f"line {card.line}", partial(_card, card, around, is_own))
    return source


def _count_entries(node: Node) -> int:
    """How many items there are in the lists that hold cards."""
    notes = list(_notes_in(node))
    if not notes:
        return len(list(card_nodes([node])))
    if any(child is notes[0] for child in children(node)):
        return len([child for child in children(node) if not is_blank(child)])
    return sum(map(_count_entries, children(node)))


def _as_deck(document: Node, source: Source) -> Node:
    """Another tool's document, with its notes under `cards`."""
    notes = list(map(_with_cloze, _notes_in(document)))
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
    doubts = [f"its `needs` were dropped: {_INSTALL}"] if card.needs else []
    macros = definitions_in(card.macros)[0]
    return around.finished(Draft(f"line {card.line}", fields, doubts=doubts, macros=macros))
