"""Gather the cards of a file's YAML documents into one deck."""

from typing import Any

from flashtree.decks.ids import DerivedIds
from flashtree.decks.model import BrokenCard, Card, Deck, WrittenDeck
from flashtree.decks.vocabulary import with_synonyms
from flashtree.decks.yaml import values
from flashtree.decks.yaml.cards import SIMPLE_KEYS, Shared, named_card, read_card, remains_of
from flashtree.decks.yaml.key_table import DECK_TABLE
from flashtree.decks.yaml.keys import (
    CONTENT_KEYS,
    DECK_KEYS,
    card_key,
    fields_of,
    is_cards_key,
    near_key,
    report_ignored_keys,
)
from flashtree.decks.yaml.nodes import Mapping, Node, Report, Scalar, Sequence, is_blank
from flashtree.wording import shortened

# A map with more unknown keys than these is likelier to be one of questions and their answers.
_MOST_KEYS_OF_A_CARD = 7
_MOST_KEYS_BESIDE_A_TITLE = 3
_CARD_LIST = "A deck lists its cards under `cards:`, each starting with `- question:`."


def deck_of(documents: list[Node], report: Report) -> Deck:
    gatherer = _Gatherer(report)
    for document in documents:
        gatherer.add_document(document)
    return gatherer.deck()


def deck_as_written(written: WrittenDeck, file: str) -> Deck | None:
    """What it would read as. None unless each card has only keys whose values are kept as given."""
    title, lines, cards = written
    gatherer = _Gatherer(Report(file), title)
    for line, fields in zip(lines, cards, strict=True):
        given = dict(fields)
        own_id = given.pop("id", "")
        if not SIMPLE_KEYS.issuperset(given) or type(given.get("answer")) is list:
            return None
        if "tags" in given:
            given["tags"] = values.distinct_tags(given["tags"])
        gatherer.add_written(own_id, line, given)
    return gatherer.deck()


class _Gatherer:
    def __init__(self, report: Report, title: str = "") -> None:
        self._report = report
        self._title, self._description = title, ""
        self._top: Shared | None = None
        self._cards: list[Card] = []
        self._broken: list[BrokenCard] = []
        self._own_ids: dict[str, list[int]] = {}
        self._derived_ids = DerivedIds()
        self._readable = True

    def add_document(self, document: Node) -> None:
        if isinstance(document, Mapping):
            self._add_map(document)
        elif not is_blank(document):
            self._top = self._top or Shared()
            self._add_cards(document, self._top)

    def add_written(self, own_id: str, line: int, given: dict[str, Any]) -> None:
        self._cards.append(named_card(own_id, line, given, self._derived_ids))
        if own_id:
            self._own_ids.setdefault(own_id, []).append(line)

    def deck(self) -> Deck:
        self._leave_out_repeated_ids()
        self._renumber_derived_ids()
        self._warn_of_repeated_questions()
        report_ignored_keys(self._report)
        # A fault under an anchor is met again at each alias.
        problems = sorted(dict.fromkeys(self._report.problems), key=lambda problem: problem.line)
        named = tuple(card for card in self._broken if card.id or card.question)
        return Deck(
            self._title,
            self._description,
            tuple(with_synonyms(self._cards)),
            tuple(problems),
            named,
            self._readable and len(named) == len(self._broken),
        )

    def _add_map(self, document: Mapping) -> None:
        report = self._report
        lists = [value for key, _, value in document.pairs if is_cards_key(key)]
        if not lists and (message := _not_a_deck(document)):
            report.error(document.line, message)
            self._readable = False
            return
        errors = report.errors
        report.pitfalls(document)
        fields = fields_of(document, DECK_KEYS, report)
        # A card's key that lost its indentation may have swallowed the cards after it.
        self._readable &= report.errors == errors
        blank = Scalar("", document.line)
        title = values.text("title", fields.get("title", blank), report)
        description = values.text("description", fields.get("description", blank), report)
        values.ignored("meta", fields.get("meta", blank), report)
        self._title, self._description = self._title or title, self._description or description
        shared = self._shared(fields)
        self._top = self._top or shared
        self._look_for_stray_cards(document)
        for cards in lists or [fields.get("cards", blank)]:
            self._add_cards(cards, shared)

    def _look_for_stray_cards(self, document: Mapping) -> None:
        """A card's key that slips to the margin takes the cards after it as its value."""
        for key, line, value in document.pairs:
            is_stray = isinstance(value, Sequence) and not is_cards_key(key)
            if is_stray and (strays := [card for card in remains_of(value) if card.question]):
                self._broken += strays
                message = f"The cards under `{shortened(key)}` are not studied."
                self._report.warning(
                    line, f"{message} Move them under `cards`, or comment them out."
                )

    def _shared(self, fields: dict[str, Node]) -> Shared:
        """The top of the file speaks for the whole deck, unless a later document says otherwise."""
        shared, report = self._top or Shared(), self._report
        if "tags" in fields:
            shared = shared._replace(tags=values.tags("tags", fields["tags"], report))
        if "macros" in fields:
            macros = DECK_TABLE["macros"].read_or_ignore(fields["macros"], report)
            shared = shared._replace(macros="\n".join(macros or ()))
        if "files" in fields:
            files = DECK_TABLE["files"].read_or_ignore(fields["files"], report)
            shared = shared._replace(files=files or ())
        if "typed" in fields:
            typed = DECK_TABLE["typed"].read_or_ignore(fields["typed"], report)
            shared = shared._replace(typed=typed or "")
        if "reverse" in fields:
            reverse = DECK_TABLE["reverse"].read_or_ignore(fields["reverse"], report)
            shared = shared._replace(reverse=bool(reverse))
        errors = report.errors
        if "setup" in fields:
            shared = shared._replace(setup=values.code("setup", fields["setup"], report))
        if "python" in fields:
            shared = shared._replace(python=values.python("python", fields["python"], report))
        return shared._replace(code_can_run=False) if report.errors > errors else shared

    def _add_cards(self, cards: Node, shared: Shared) -> None:
        report = self._report
        if not isinstance(cards, Sequence):
            if not is_blank(cards):
                self._readable = False
                if not report.pitfalls(cards):
                    report.error(cards.line, f"This is not a list of cards. {_CARD_LIST}")
            return
        cards.items.reverse()
        while cards.items:
            node = cards.items.pop()  # freed once read, so that a large deck is not held twice
            if not isinstance(node, Mapping) and is_blank(node):
                continue
            if card := read_card(node, shared, self._derived_ids, report):
                self._cards.append(card)
                if card.has_own_id:
                    self._own_ids.setdefault(card.id, []).append(_id_line(node))
            else:
                self._leave_out(node)

    def _leave_out(self, node: Node) -> None:
        remains = remains_of(node) or [BrokenCard("", "", node.line)]
        self._broken += remains
        if remains[0].id:
            self._own_ids.setdefault(remains[0].id, []).append(_id_line(node))

    def _leave_out_repeated_ids(self) -> None:
        """Either card could be the one that earned the id's progress, so both wait."""
        repeated = {name: lines for name, lines in self._own_ids.items() if len(lines) > 1}
        if not repeated:
            return
        for name, (first, *others) in repeated.items():
            for line in others:
                repeat = (
                    f"The id `{shortened(name)}` on line {line} repeats the one on line {first}."
                )
                self._report.error(line, f"{repeat} Give each card its own.")
        cards, self._cards = self._cards, []
        for card in cards:
            if card.has_own_id and card.id in repeated:
                self._broken.append(BrokenCard(card.id, card.question or card.cloze, card.line))
            else:
                self._cards.append(card)

    def _renumber_derived_ids(self) -> None:
        """A derived id gives way to an id that the author chose."""
        cards, own = self._cards, self._own_ids
        clashes = [at for at, card in enumerate(cards) if not card.has_own_id and card.id in own]
        if clashes:
            ids = DerivedIds([*own, *(card.id for card in cards)])
            for at in clashes:
                cards[at] = cards[at]._replace(id=ids.unique(cards[at].id))

    def _warn_of_repeated_questions(self) -> None:
        first_with: dict[object, Card] = {}
        for card in self._cards:
            asked: object = (card.question or card.cloze).casefold()
            if card.snippet or card.choices or card.parts:
                code = card.snippet and card.snippet.code.text
                asked = asked, frozenset(card.choices), code, *(p.question for p in card.parts)
            first = first_with.setdefault(asked, card)
            if first is not card:
                message = f"The card on line {first.line} asks the same question."
                self._report.warning(card.line, f"{message} Reword or delete the duplicate.")


def _id_line(card: Node) -> int:
    for key, line, _ in card.pairs if isinstance(card, Mapping) else ():
        if key == "id" or card_key(key) == "id":
            return line
    return card.line


def _not_a_deck(document: Mapping) -> str | None:
    """Explain a map without `cards`, unless it only holds the deck's title and the like."""
    names = {key.strip().casefold(): value for key, _, value in document.pairs}
    unknown = {name: value for name, value in names.items() if name not in DECK_KEYS}
    if not unknown:
        return None
    if (
        any(card_key(name) in CONTENT_KEYS for name in unknown)
        and len(unknown) <= _MOST_KEYS_OF_A_CARD
    ):
        return f"This card is not in a list. {_CARD_LIST}"
    for name, value in unknown.items():
        if remains_of(value) or (isinstance(value, Sequence) and near_key(name, True) == "cards"):
            return f"The cards are under `{shortened(name)}`. Did you mean `cards`?"
    if "title" in names and len(unknown) <= _MOST_KEYS_BESIDE_A_TITLE:
        return None
    return (
        "This file has no `cards:` list. If it maps each question to its answer, "
        "turn it into a deck with `flashtree import FILE`."
    )
