"""A deck's text, cut into its cards and its own keys, so that each can be updated alone."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from flashtree.decks.reader import documents_in
from flashtree.decks.yaml.keys import card_key, is_cards_key
from flashtree.decks.yaml.nodes import Mapping, Node, Scalar, Sequence, is_blank
from flashtree.exchange.model import Fields, prompt_of, short_hash
from flashtree.exchange.reimport.deck_text import value_of
from flashtree.exchange.reimport.provenance import Stamp, digest_of

CARDS = "cards"
WHOLE = "the whole file"  # the one key of a deck that cannot be cut up
_DASH = re.compile(r"( *)-(?:\s|$)")


class Piece(NamedTuple):
    key: str  # of the deck; empty for a card
    fields: Fields
    text: str  # as typed, with the comments and blank lines above it
    indent: int = 0

    @property
    def stamp(self) -> Stamp:
        identity = self.key or str(self.fields.get("id") or prompt_of(self.fields))
        return Stamp(short_hash(identity), digest_of(self.fields))

    def indented(self, indent: int) -> str:
        if indent == self.indent:
            return self.text
        return re.sub(rf"(?m)^ {{0,{self.indent}}}(?=.)", " " * indent, self.text)


def whole(text: str) -> list[Piece]:
    return [Piece(WHOLE, {WHOLE: text}, text)]


def pieces_of(text: str) -> list[Piece]:
    """In the file's order. Several documents, or cards within brackets, are one piece."""
    lines = [f"{line}\n" for line in text.removesuffix("\n").split("\n")]
    documents = [document for document in documents_in(text) if not is_blank(document)]
    if len(documents) != 1 or isinstance(documents[0], Scalar) or documents[0].flow:
        return whole(text)
    [top] = documents
    starts: list[tuple[int, Piece]] = []
    for key, line, value in top.pairs if isinstance(top, Mapping) else [(CARDS, 0, top)]:
        row = _with_comments(lines, max(line - 1, 0), 0)
        if not is_cards_key(key):
            starts.append((row, Piece(key.strip().casefold(), {key: value_of(value)}, "")))
        elif isinstance(value, Sequence) and not value.flow:
            starts.append((row, Piece(CARDS, {CARDS: bool(line)}, "")))
            starts += (_card(lines, item) for item in value.items)
        else:
            return whole(text)
    rows = [0, *(row for row, _ in starts[1:]), len(lines)]
    keys = [piece.key for _, piece in starts if piece.key]
    if rows != sorted(rows) or len(keys) > len(set(keys)):
        return whole(text)
    return [
        piece._replace(text="".join(lines[start:end]))
        for (_, piece), (start, end) in zip(starts, pairwise(rows), strict=True)
    ]


def joined(keys: Iterable[Piece], cards: Iterable[Piece], indent: int) -> str:
    listed = "".join(card.indented(indent) for card in cards)
    return "".join(piece.text + listed * (piece.key == CARDS) for piece in keys)


def _card(lines: list[str], node: Node) -> tuple[int, Piece]:
    row = min(node.line, len(lines)) - 1
    while row and not _DASH.match(lines[row]):  # the dash may have a line to itself
        row -= 1
    indent = len(lines[row]) - len(lines[row].lstrip(" "))
    pairs = node.pairs if isinstance(node, Mapping) else []
    fields = {card_key(key) or key: value_of(value) for key, _, value in pairs}
    return _with_comments(lines, row, indent), Piece("", fields, "", indent)


def _with_comments(lines: list[str], row: int, indent: int) -> int:
    """A `#` that is indented further may be part of the code above."""
    while row and re.match(rf" {{0,{indent}}}#|\s*$", lines[row - 1]):
        row -= 1
    return row
