"""Which source file a deck's cards came from, so that another one never replaces them."""

import re
from collections.abc import Iterable, Sequence, Set
from pathlib import Path
from typing import NamedTuple

from flashtree.errors import FlashtreeError
from flashtree.exchange.model import Fields, prompt_of
from flashtree.exchange.reimport.deck_text import OldCard
from flashtree.exchange.reimport.import_log import ImportLog
from flashtree.exchange.reimport.provenance import NewCard
from flashtree.wording import counted, shortened


class Ownership(NamedTuple):
    """The keys of a deck's cards, as seen by one source. A key in neither set has no record."""

    own: frozenset[str] = frozenset()
    foreign: frozenset[str] = frozenset()


def ownership(
    import_log: ImportLog, deck: Path, source: Path, cards: Sequence[NewCard]
) -> Ownership:
    """A source that is gone, and was mostly the same as this one, is this one before it moved."""
    own: set[str] = set()
    foreign: set[str] = set()
    for other, keys in import_log.sources(deck).items():
        is_own = other == source.resolve() or (
            not other.exists() and is_mostly_the_same(import_log, deck, keys, cards)
        )
        (own if is_own else foreign).update(keys)
    return Ownership(frozenset(own), frozenset(foreign - own))


def is_mostly_the_same(
    import_log: ImportLog, deck: Path, keys: Iterable[str], cards: Sequence[NewCard]
) -> bool:
    """Whether the cards with these keys came into the deck much as those coming now."""
    stamps = import_log.stamps(deck)
    return _overlap({(key, stamps.get(key)) for key in keys}, {card.stamp for card in cards})


def refuse_replacing(
    deck: Path,
    old: Sequence[OldCard],
    new: Sequence[NewCard],
    replaced: Sequence[tuple[OldCard, NewCard]],
    owned: Ownership,
) -> None:
    """Anki's GUID vouches for a card from any file. Without a record, the deck's text decides."""
    doubted = [
        card
        for card, coming in replaced
        if card.stamp and card.stamp.key not in owned.own and not coming.draft.guid
    ]
    known = owned.own | owned.foreign
    unrecorded = [card for card in old if doubted and card.stamp and card.stamp.key not in known]
    if unrecorded and _overlap(
        {_words(card.fields) for card in unrecorded}, {_words(card.draft.fields) for card in new}
    ):
        doubted = [card for card in doubted if card.stamp and card.stamp.key in owned.foreign]
    if doubted:
        raise FlashtreeError(
            f"This would replace {counted(len(doubted), 'card')} of {deck} that seem to have come "
            f"from another file, such as `{shortened(prompt_of(doubted[0].fields))}`. Nothing was "
            "imported. Name another deck with -o, or replace this one with --force."
        )


def _overlap(old: Set[object], new: Set[object]) -> bool:
    """Whether they share half of the smaller set."""
    return 2 * len(old & new) >= min(len(old), len(new))


def _words(fields: Fields) -> str:
    """Without any markup, which an earlier version may have written otherwise."""
    return re.sub(r"[\W_]", "", f"{prompt_of(fields)}{fields.get('answer', '')}")
