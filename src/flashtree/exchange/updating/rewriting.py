"""A deck's text after a merge, with all that the merge did not touch as it was typed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from flashtree.decks.writing.emitter import card_yaml
from flashtree.decks.writing.insertion import with_cards
from flashtree.exchange.updating.merging import Outcome, Versions
from flashtree.exchange.updating.pieces import CARDS, Piece, indent_of


def converted_text(ours: Sequence[Versions], theirs: Sequence[Versions], title: str) -> str:
    """New cards follow the deck's last."""
    added = [row.theirs for row in theirs if row.theirs and row.outcome is Outcome.ADDED]
    text = "".join(map(_rewritten, ours))
    if added and not ours:
        heading = card_yaml({"title": title}, 0).removeprefix("- ")
        cards = [f"{card_yaml(card.fields)}    meta: {card.meta}\n" for card in added]
        return f"{heading}cards:\n" + "\n".join(cards)
    return with_cards(text, [card.with_meta for card in added]) if added else text


def installed_text(ours: Sequence[Versions], theirs: Sequence[Versions]) -> str:
    """A new card comes after the one it follows in the source, and a new key before `cards`."""
    ours = ours or [Versions()]
    before: defaultdict[Versions, str] = defaultdict(str)
    after: defaultdict[Versions, str] = defaultdict(str)
    heading = last = next((row for row in ours if row.ours and row.ours.key == CARDS), ours[-1])
    cards = (row.ours.text for row in ours if row.ours and row.ours.is_card)
    indent = indent_of(next(cards, "  -"))
    for row in theirs:
        if row.ours and (row.ours.is_card or row.ours.key == CARDS):
            last = row
        elif row.theirs and row.outcome is Outcome.ADDED:
            if row.theirs.is_card:
                after[last] += _indented(row.theirs.text, indent)
            else:
                before[heading] += row.theirs.text
    return "".join(before[row] + _rewritten(row) + after[row] for row in ours)


def _rewritten(row: Versions) -> str:
    """Our piece as it is to be. If it is replaced, the user's comments stand above it."""
    ours, theirs = row.ours, row.theirs
    if not ours or row.outcome is Outcome.WITHDRAWN:
        return ""
    # The author may have changed only a comment.
    is_as_it_came = (
        row.base and ours.text and ours.text == row.base.text and row.outcome is Outcome.UNCHANGED
    )
    if row.new_id:
        line = card_yaml({"id": row.new_id}, 0).removeprefix("- ").rstrip()
        return re.sub(
            rf"""\bid: *(['"]?){re.escape(ours.id)}\1""", lambda _: line, ours.text, count=1
        )
    if not (theirs and (row.outcome is Outcome.UPDATED or is_as_it_came)):
        return ours.text
    indent = indent_of(ours.text) if ours.is_card else 0
    new = card_yaml(theirs.with_meta) if theirs.draft else theirs.text
    gap = ours.text[: len(ours.text) - len(ours.text.lstrip("\n"))]
    comments = "".join(f"{' ' * indent}{comment}\n" for comment in our_comments(ours, row.base))
    return gap + comments + (_indented(new, indent) if ours.is_card else new).lstrip("\n")


def our_comments(ours: Piece, base: Piece | None) -> Iterator[str]:
    """Whatever follows a `#` and was not part of the piece as it came."""
    original = base.text if base and base.text else card_yaml(ours.fields)
    own = {line.strip() for line in original.split("\n")}
    for line in map(str.strip, ours.text.split("\n")):
        starts = [match.start() for match in re.finditer(r"(?<!\S)#", line)]
        if starts and line not in own:
            after_text = (at for at in starts if line[:at].rstrip() in own)
            yield line[next(after_text, starts[0]) :]


def _indented(card: str, indent: int) -> str:
    return re.sub(rf"(?m)^ {{0,{indent_of(card)}}}(?=.)", " " * indent, card)
