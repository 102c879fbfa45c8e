"""Read a file that is not valid YAML, so that one bad card costs that card alone.

The file is cut, by indentation, into the deck's keys and its cards, and a card that still does not
parse into its own keys. What does not parse then becomes a scalar that carries the explanation.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import yaml

from flashtree.decks.composer import Composer
from flashtree.decks.keys import CARD_KEYS, DECK_KEYS
from flashtree.decks.nodes import Mapping, Node, Pair, Scalar, Sequence, Trap
from flashtree.decks.syntax import explain

DOCUMENT_MARKER = re.compile(r"(---|\.\.\.)(\s|$)")
DASH = re.compile(r"(\s*)-(\s+|$)")
_CARDS_KEY = re.compile(r"""["']?cards["']? *(:\s*(&\S+\s*)?(#.*)?)?$""", re.IGNORECASE)
_KEY = re.compile(r"(\s*)(-\s*)?(\w[\w-]*|<<) *:(?:\s+|$)")


class _Piece(NamedTuple):
    lines: list[str]
    first_line: int

    def cut(self, rows: list[int]) -> Iterator["_Piece"]:
        """Cut before each of the rows."""
        for start, end in pairwise(dict.fromkeys([0, *rows, len(self.lines)])):
            yield _Piece(self.lines[start:end], self.first_line + start)


def salvage(text: str, composer: Composer) -> list[Node]:
    lines = text.split("\n")
    markers = [row for row, line in enumerate(lines) if DOCUMENT_MARKER.match(line)]
    for row in markers:
        lines[row] = lines[row][3:].lstrip()
    return [_document(piece, composer) for piece in _Piece(lines, 1).cut(markers)]


def _document(piece: _Piece, composer: Composer) -> Node:
    card_rows, indent = _card_rows(piece.lines)
    if not card_rows:
        return _parse(piece, composer, depth=0)
    key_rows = [
        row
        for row, line in enumerate(piece.lines)
        if _starts_deck_key(line, among_cards=card_rows[0] < row < card_rows[-1])
    ]
    starts = {piece.first_line + row for row in card_rows}
    pairs: list[Pair] = []
    cards = Sequence([], piece.first_line + card_rows[0])
    for part in piece.cut(sorted(card_rows + key_rows)):
        if part.first_line in starts:
            cards.items += _card(part, indent, composer)
        elif _is_cards_key(part):
            cards = Sequence([], part.first_line) if cards.items else cards
            pairs.append(("cards", part.first_line, cards))
        else:
            pairs += _pairs(part, composer, depth=0)
        if cards.items and not any(value is cards for _, _, value in pairs[-1:] + pairs):
            pairs.append(("cards", cards.line, cards))
    return Mapping(pairs, piece.first_line)


def _is_cards_key(piece: _Piece) -> bool:
    content = [line for line in piece.lines if _has_content(line)]
    return len(content) == 1 and ":" in content[0] and bool(_CARDS_KEY.match(content[0]))


def _card_rows(lines: list[str]) -> tuple[list[int], str]:
    """Find the rows on which cards start, and the indentation that most of them have."""
    first = next((row for row, line in enumerate(lines) if _CARDS_KEY.match(line)), None)
    content = (line for line in lines if _has_content(line) and not line.startswith("%"))
    if first is None and not DASH.match(next(content, "")):
        first = next((row for row, line in enumerate(lines) if _opens_card(line)), len(lines))
    dashes: list[tuple[int, str, bool]] = []
    in_cards = True
    for row in range(first or 0, len(lines)):
        line = lines[row]
        if _starts_deck_key(line, among_cards=True):
            in_cards = bool(_CARDS_KEY.match(line))
        elif in_cards and (dash := _opens_card(line) or DASH.match(line)):
            dashes.append((row, dash[1], dash.re is _KEY))
    if not dashes:
        return [], ""
    near_first = len(dashes[0][1]) + 1
    indents = Counter(space for _, space, keyed in dashes if keyed and len(space) <= near_first)
    indent = indents.most_common(1)[0][0] if indents else dashes[0][1]
    rows = [row for row, space, keyed in dashes if len(space) <= len(indent) + keyed]
    return rows, indent


def _opens_card(line: str) -> re.Match[str] | None:
    key = _KEY.match(line)
    return key if key and key[2] and key[3].casefold() in CARD_KEYS else None


def _starts_deck_key(line: str, among_cards: bool) -> bool:
    """Among the cards, a line at the margin is more likely a card's line that lost its indent."""
    key = _KEY.match(line)
    if not key or key[1] or key[2]:
        return bool(_CARDS_KEY.match(line))
    name = key[3].casefold()
    return name in DECK_KEYS or not (among_cards or (name in CARD_KEYS and name != "id"))


def _card(piece: _Piece, indent: str, composer: Composer) -> list[Node]:
    whole = _parse(piece, composer, depth=1)
    first = piece.lines[0]
    if isinstance(whole, Sequence):
        if whole.items and not first.startswith(f"{indent}-"):
            message = (
                f"This card's `-` is out of line. Indent it by {len(indent)}, like the others."
            )
            whole.items[0].traps += (Trap(piece.first_line, message),)
        return whole.items
    dash = re.match(r"(\s*)-(\s*)", first)
    assert dash
    if not dash[2] and first[dash.end() :]:
        whole.traps = (
            Trap(piece.first_line, "A card starts with a dash and a space. Add the space."),
        )
    column = dash.end()
    entries = _Piece(
        [first[:column].replace("-", " ") + first[column:], *piece.lines[1:]], piece.first_line
    )
    rows = [
        row
        for row, line in enumerate(entries.lines)
        if (key := _KEY.match(line)) and len(key[1]) == column and not key[2]
    ]
    pairs = [pair for entry in entries.cut(rows) for pair in _pairs(entry, composer, depth=2)]
    # Each key may parse on its own while the card does not; then the card's error stands.
    explained = any(trap in whole.traps for _, _, value in pairs for trap in value.traps)
    return [Mapping(pairs, piece.first_line, () if explained else whole.traps)]


def _pairs(piece: _Piece, composer: Composer, depth: int) -> list[Pair]:
    """Parse one key and its value. If that fails, keep the key and the rest of its line."""
    if not any(_has_content(line) and not line.startswith("%") for line in piece.lines):
        return []
    node = _parse(piece, composer, depth)
    if isinstance(node, Mapping):
        return node.pairs
    key = _KEY.match(piece.lines[0])
    text = piece.lines[0][key.end() :].strip() if key else ""
    if key and text[:1] in "|>":
        text = "\n".join(line.strip() for line in piece.lines[1:]).strip()
    stray = Trap(
        node.line,
        "This line is not a `key: value` pair. Add the key, or a `#` before it.",
        syntax=True,
    )
    value = Scalar(text, piece.first_line, node.traps or (stray,))
    return [(key[3] if key else "", piece.first_line, value)]


def _parse(piece: _Piece, composer: Composer, depth: int) -> Node:
    text = "\n".join(piece.lines)
    try:
        documents = composer.documents(text, piece.first_line, depth)
    except yaml.YAMLError as error:
        return Scalar(
            "", piece.first_line, (explain(error, text, piece.first_line)._replace(syntax=True),)
        )
    return documents[0] if documents else Scalar("", piece.first_line)


def _has_content(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")
