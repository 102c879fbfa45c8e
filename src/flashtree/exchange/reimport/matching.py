"""Which cards of a deck are the ones that are being imported again.

This only decides which lines of the file are rewritten. Progress then follows as after any edit.
"""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from flashtree.decks.identity.likeness import likely_pairs
from flashtree.decks.identity.pairing import Pairing
from flashtree.decks.identity.snapshot import CardSnapshot, fingerprint
from flashtree.exchange.model import Fields, prompt_of
from flashtree.exchange.reimport.deck_text import OldCard
from flashtree.exchange.reimport.provenance import NewCard, Stamp


class _Signs(NamedTuple):
    stamp: Stamp | None
    id: object
    fields: Fields


def match_cards(
    new: Sequence[NewCard], old: Sequence[OldCard], foreign: Set[str]
) -> dict[int, OldCard]:
    """The old card for each new one that has one, by its position. The surest signs go first.

    `foreign` holds the keys of the cards that came from another source.
    """
    # A card of the user's own may have been exported under its derived id.
    olds = (_Signs(c.stamp, c.fields.get("id") if c.stamp else c.id, c.fields) for c in old)
    news = (_Signs(c.stamp, c.draft.fields.get("id"), c.draft.fields) for c in new)
    pairing = Pairing(dict(enumerate(olds)), dict(enumerate(news)))
    pairing.in_order(lambda card: card.stamp)
    # Rows that share a question are numbered, so an unchanged one may have a new key.
    pairing.in_order(lambda card: card.stamp and (card.stamp.digest, prompt_of(card.fields)))
    pairing.in_order(lambda card: card.stamp and card.stamp.key)
    pairing.in_order(lambda card: card.id)
    pairing.if_unique(lambda card: fingerprint(prompt_of(card.fields)), _may_be_one)

    # In a source that is mostly the same, a row that resembles a vanished one is an edit of it.
    vanished = {
        number: card
        for number, card in pairing.old.items()
        if card.stamp and card.stamp.key not in foreign
    }
    if len(pairing.pairs) >= len(vanished) > 0:
        for position, number in likely_pairs(_snapshots(vanished), _snapshots(pairing.new)).items():
            if _may_be_one(vanished[number], pairing.new[position]):
                pairing.join(number, position)
    return {position: old[number] for position, number in pairing.pairs.items()}


def _may_be_one(old: _Signs, new: _Signs) -> bool:
    return not ("id" in old.fields and "id" in new.fields and old.id != new.id)


def _snapshots(cards: Mapping[int, _Signs]) -> dict[int, CardSnapshot]:
    return {
        number: CardSnapshot(
            "", "", "", False, "", prompt_of(fields), str(fields.get("answer", ""))
        )
        for number, (_, _, fields) in cards.items()
    }
