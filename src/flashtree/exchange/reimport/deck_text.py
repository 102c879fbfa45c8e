"""A deck file that an import adds to: its cards as typed, and edits that leave the rest alone."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from flashtree.decks.model import Card
from flashtree.decks.reader import decode, documents_in, encoding_of, read_deck
from flashtree.decks.writing.emitter import card_yaml
from flashtree.decks.writing.insertion import line_end, with_cards
from flashtree.decks.yaml import nodes
from flashtree.decks.yaml.key_table import written_keys
from flashtree.decks.yaml.keys import is_cards_key
from flashtree.errors import FlashtreeError
from flashtree.exchange.model import Fields, Value
from flashtree.exchange.reimport.provenance import Stamp, digest_of, stamps_in

_FIRST_LINE = re.compile(r"( *)- +\w")


class OldCard(NamedTuple):
    id: str
    fields: Fields  # less `meta`
    stamp: Stamp | None  # None on a card of the user's own
    rows: range  # the lines that an update would replace; empty if it has been rearranged

    @property
    def is_as_imported(self) -> bool:
        return bool(self.stamp and self.rows and self.stamp.digest == digest_of(self.fields))


def new_deck(title: str, cards: Sequence[Fields]) -> bytes:
    heading = card_yaml({"title": title}, 0).removeprefix("- ")
    return (f"{heading}cards:\n" + "\n".join(map(card_yaml, cards))).encode(errors="replace")


class DeckText:
    def __init__(self, path: Path, data: bytes) -> None:
        self._path = path
        deck = read_deck(data, str(path))
        # A broken card may be one that was imported, and would then come in twice.
        if errors := deck.errors:
            raise FlashtreeError(
                f"{errors[0]}\nNothing was imported. Fix that deck, name another with -o, "
                "or replace it with --force."
            )
        self._encoding = encoding_of(data)
        self._lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", data.decode(self._encoding))
        found = zip(deck.cards, card_nodes(documents_in(decode(data))), strict=False)
        self.cards = [self._old_card(card, node) for card, node in found]

    def edited(self, updates: Sequence[tuple[OldCard, Fields]], added: Sequence[Fields]) -> bytes:
        lines = list(self._lines)
        for old, fields in updates:
            rewritten = self._rewritten(old, fields)
            lines[old.rows.start : old.rows.stop] = [rewritten] + [""] * (len(old.rows) - 1)
        text = with_cards("".join(lines), added) if added else "".join(lines)
        data = text.encode(self._encoding, "replace")
        if len(read_deck(data, "").cards) != len(self.cards) + len(added):
            raise FlashtreeError(
                f"{self._path} would not read back whole after this import, so nothing was "
                "imported. Name another deck with -o, or replace it with --force."
            )
        return data

    def _old_card(self, card: Card, node: nodes.Mapping) -> OldCard:
        fields = {key: value_of(value) for key, _, value in node.pairs}
        stamp = next(iter(stamps_in(str(fields.pop("meta", "")))), None)
        if stamp is None:
            return OldCard(card.id, written_keys(card), None, range(0))
        last_key, last_line, _ = node.pairs[-1]
        has_our_shape = (
            last_key == "meta"
            and last_line > node.line
            and str(stamp) in self._lines[last_line - 1]
            and _FIRST_LINE.match(self._lines[node.line - 1])
        )
        return OldCard(
            card.id, fields, stamp, range(node.line - 1, last_line if has_our_shape else 0)
        )

    def _rewritten(self, old: OldCard, fields: Fields) -> str:
        """The card's new lines, under any comments that stood among its old ones."""
        lines = self._lines[old.rows.start : old.rows.stop]
        indent = lines[0].index("-")
        found = comments_among(lines, card_yaml(old.fields))
        comments = [f"{' ' * indent}{comment}\n" for comment in found]
        newline = line_end(lines[0])
        return "".join([*comments, card_yaml(fields, indent)]).replace("\n", newline)


def card_nodes(documents: list[nodes.Node]) -> Iterator[nodes.Mapping]:
    for document in documents:
        pairs = document.pairs if isinstance(document, nodes.Mapping) else [("cards", 0, document)]
        for key, _, value in pairs:
            if is_cards_key(key) and isinstance(value, nodes.Sequence):
                yield from (item for item in value.items if isinstance(item, nodes.Mapping))


def value_of(node: nodes.Node) -> Value:
    if isinstance(node, nodes.Sequence):
        return [str(value_of(item)) for item in node.items]
    if isinstance(node, nodes.Mapping):
        return {key: str(value_of(value)) for key, _, value in node.pairs}
    return node.text


def comments_among(lines: list[str], card: str) -> Iterator[str]:
    """Whatever follows a `#` and is not part of the card's own text."""
    own = {line.strip() for line in card.split("\n")}
    for line in map(str.strip, lines):
        starts = [match.start() for match in re.finditer(r"(?<!\S)#", line)]
        if starts and line not in own:
            after_text = (at for at in starts if line[:at].rstrip() in own)
            yield line[next(after_text, starts[0]) :]
