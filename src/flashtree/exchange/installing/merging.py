"""Update an installed deck: each card or key that the user has not changed follows the source."""

from collections.abc import Sequence
from itertools import chain

from flashtree.exchange.importing import DeckChange
from flashtree.exchange.installing.pieces import WHOLE, Piece, joined, pieces_of, whole
from flashtree.exchange.model import Draft, prompt_of
from flashtree.exchange.reimport.deck_text import OldCard, comments_among
from flashtree.exchange.reimport.matching import match_cards
from flashtree.exchange.reimport.provenance import NewCard


class Merge:
    """`base` holds the pieces as the source last gave them. Cards are counted in `change`."""

    def __init__(
        self, base: list[Piece], ours: str, theirs: str, change: DeckChange, restore: bool
    ) -> None:
        self._change, self._restore = change, restore
        self.base: list[Piece] = []  # for the next update
        self.kept_keys: list[str] = []  # changed on both sides
        sides = base, pieces_of(ours), pieces_of(theirs)
        self.is_whole = any(piece.key == WHOLE for piece in chain(*sides))
        if self.is_whole:
            sides = whole("".join(piece.text for piece in base)), whole(ours), whole(theirs)
        keys = self._merged(*([piece for piece in side if piece.key] for side in sides))
        self.cards = self._merged(*([piece for piece in side if not piece.key] for side in sides))
        indent = next((piece.indent for piece in sides[2] if not piece.key), 0)
        self.text = joined(keys, self.cards, indent)
        # In the file's order, so that they can be joined again.
        order = {piece.text: at for at, piece in enumerate(sides[2])}
        self.base.sort(key=lambda piece: order.get(piece.text, len(order)))

    def _merged(self, base: list[Piece], ours: list[Piece], theirs: list[Piece]) -> list[Piece]:
        """Each piece has a slot: its place in `base`, or else a number after those."""
        our_slots = _slots(ours, dict(enumerate(base)), len(base))
        own = dict(zip(our_slots, ours, strict=True))
        first_free = len(base) + len(ours)
        their_slots = _slots(theirs, dict(enumerate(base)), first_free)
        # What is new in the source may be something that the user has added too.
        new = [at for at, slot in enumerate(their_slots) if slot >= first_free]
        added = {slot: piece for slot, piece in own.items() if slot >= len(base)}
        for at, slot in zip(
            new, _slots([theirs[at] for at in new], added, first_free), strict=True
        ):
            their_slots[at] = slot
        given = dict(zip(their_slots, theirs, strict=True))
        installed = [slot for slot in our_slots if slot < len(base)]
        is_reordered = installed != sorted(installed)
        orders = (our_slots, their_slots) if is_reordered else (their_slots, our_slots)
        merged = (
            self._chosen(base[slot] if slot < len(base) else None, own.get(slot), given.get(slot))
            for slot in _interleaved(*orders)
        )
        return [piece for piece in merged if piece]

    def _chosen(self, base: Piece | None, ours: Piece | None, theirs: Piece | None) -> Piece | None:
        change = self._change
        is_card = not any(piece and piece.key for piece in (ours, theirs))
        if not theirs:
            if base and ours and not is_card and ours.fields == base.fields:
                return None
            self.base += filter(None, [base])
            change.others += is_card
            return ours
        if not ours:
            self.base.append(theirs)
            if base and not self._restore:
                change.deleted += is_card
                return None
            change.added += is_card
            return theirs
        if base and ours.fields == base.fields:
            self.base.append(theirs)
            is_updated = theirs.fields != base.fields
            change.updated += is_card and is_updated
            change.unchanged += is_card and not is_updated
            return _with_our_comments(theirs, base, ours) if theirs.text != base.text else ours
        if theirs.fields in (ours.fields, base and base.fields):
            self.base.append(theirs)
            change.unchanged += is_card
            return ours
        self.base += filter(None, [base])
        (change.kept if is_card else self.kept_keys).append(theirs.key or prompt_of(theirs.fields))
        return ours


def as_new_cards(pieces: Sequence[Piece]) -> list[NewCard]:
    return [NewCard(Draft("", piece.fields), piece.stamp) for piece in pieces]


def _slots(pieces: list[Piece], known: dict[int, Piece], first_free: int) -> list[int]:
    """The slot of the known piece that each one is a version of, or a free one."""
    if any(piece.key for piece in pieces):
        by_key = {piece.key: slot for slot, piece in known.items()}
        return [by_key.get(piece.key, first_free + at) for at, piece in enumerate(pieces)]
    old = [OldCard(str(slot), card.fields, card.stamp, range(0)) for slot, card in known.items()]
    found = match_cards(as_new_cards(pieces), old, frozenset())
    return [int(found[at].id) if at in found else first_free + at for at in range(len(pieces))]


def _interleaved(leading: list[int], other: list[int]) -> list[int]:
    """In the leading order, with each slot that it lacks after the one that it follows."""
    followers: dict[int, list[int]] = {slot: [] for slot in (-1, *leading)}
    last = -1
    for slot in other:
        if slot in followers:
            last = slot
        else:
            followers[last].append(slot)
    return [each for slot, rest in followers.items() for each in (slot, *rest)][1:]


def _with_our_comments(theirs: Piece, base: Piece, ours: Piece) -> Piece:
    comments = comments_among(ours.text.split("\n"), base.text)
    added = "".join(f"{' ' * theirs.indent}{comment}\n" for comment in comments)
    body = theirs.text.lstrip("\n")
    return theirs._replace(text=theirs.text.removesuffix(body) + added + body)
