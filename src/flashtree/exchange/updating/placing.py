"""Which earlier import a source is a new version of, and where each of its decks goes."""

import filecmp
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from flashtree.decks.identity.pairing import mostly_the_same
from flashtree.decks.identity.snapshot import fingerprint
from flashtree.exchange.updating.destination import Destination
from flashtree.exchange.updating.merging import snapshot_of
from flashtree.exchange.updating.pieces import Piece, SourceDeck, as_imported, cards_in
from flashtree.exchange.updating.sidecars import Base, Sidecar, free_path, location_of


@dataclass(eq=False)
class Target:
    path: Path
    theirs: SourceDeck | None  # None if the source no longer has the deck
    base: Base

    @property
    def pieces(self) -> list[Piece]:
        return self.theirs.pieces if self.theirs else []


class Cards:
    """Some cards, to be compared with earlier ones."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self._cards = cards_in([*pieces])

    @cached_property
    def _by_key(self) -> dict[str, list[Piece]]:
        by_key: dict[str, list[Piece]] = {}
        for card in self._cards:
            by_key.setdefault(card.key, []).append(card)
        return by_key

    def kept_from(self, earlier: Sequence[Piece], may_be_part: bool = False) -> int:
        """How many cards are unchanged, if these are a version of the earlier ones, or else 0.

        A version still has most of the questions, and most of those have kept their answers.
        """
        cards = cards_in(earlier)
        asked = [card for card in cards if card.key in self._by_key]
        if not (may_be_part or mostly_the_same(len(asked), len(cards), but_one=True)):
            return 0
        same = sum(any(_reads_alike(old, new) for new in self._by_key[old.key]) for old in asked)
        return same if mostly_the_same(same, len(asked), but_one=True) else 0


def _reads_alike(old: Piece, new: Piece) -> bool:
    if old.digest in (new.digest, new.imported_as):
        return True
    sides = [(card.question, card.answer, card.detail) for card in map(snapshot_of, (old, new))]
    return all(fingerprint(one) == fingerprint(other) for one, other in zip(*sides, strict=True))


class Placing:
    def __init__(self, decks: list[SourceDeck], to: Destination, is_installed: bool) -> None:
        self._decks, self.to, self._is_installed = decks, to, is_installed
        self._cards = {deck: Cards(deck.pieces) for deck in decks}
        self.sidecar = self._earlier() or Sidecar(
            free_path(to.sidecar_folder, next(to.names()), to.sidecars), is_installed
        )
        self._others = [sidecar for sidecar in to.sidecars if sidecar is not self.sidecar]
        self._claimed = {b.deck for other in self._others if other.locations for b in other.bases}

    @cached_property
    def targets(self) -> list[Target]:
        bases = self._bases_by_deck()
        present: dict[Base, Path | None] = {}
        for each in self._within_reach(self.sidecar):
            present[each] = self._present_path(each, taken=present.values())
        paths = {deck: path for deck, base in bases.items() if (path := present.pop(base))}
        if self._is_installed:
            paths = self._installed_paths(paths) | paths
        targets = []
        for deck in self._decks:
            path = paths.get(deck) or self._converted_path(deck)
            if not (base := bases.get(deck)):
                base = Base(deck.name, path, self._unclaimed(deck, path))
                path = (base.pieces and self._present_path(base)) or path
            base.name = deck.name or base.name
            targets.append(Target(path, deck, base))
        return [*(Target(path, None, base) for base, path in present.items() if path), *targets]

    @cached_property
    def installed_files(self) -> dict[Path, str]:
        bases = ((target.path.parent, target.base) for target in self.targets)
        return {folder / name: digest for folder, b in bases for name, digest in b.files.items()}

    def joins_our_deck(self) -> bool:
        """Whether a lone flashtree deck is to add its cards to one that was not installed."""
        to, deck = self.to, self._decks[0]
        path = to.file or to.path_of(next(to.names()))
        if deck.name or self.sidecar.bases or not path.exists() or self._is_free(deck, path):
            return False
        return bool(to.file or path not in self._claimed or self._kept_in(path, deck.pieces))

    def known_from_elsewhere(self, theirs: list[Piece], base: list[Piece]) -> list[Piece]:
        """Anki's GUID names a card whichever file brought it, and so one that the user deleted."""
        guids = {card.key for card in theirs if card.has_guid} - {card.key for card in base}
        bases = (base for other in self._others for base in self._within_reach(other))
        found = {p.key: replace(p, deck=b.deck) for b in bases for p in b.pieces if p.key in guids}
        return [*found.values()]

    def decks_holding(self, base: list[Piece], theirs: list[Piece]) -> set[Path]:
        """Where the user has moved imported cards. Another source's deck may have the same ones."""
        guids = {card.key for card in theirs if card.has_guid}
        given = {(card.key, card.digest) for card in base}
        return {
            path
            for path, marks in (self.to.marks.items() if guids or given else ())
            if any(key in guids for key, _ in marks)
            or (path not in self._claimed and marks & given)
        }

    def _earlier(self) -> Sidecar | None:
        to, location = self.to, location_of(self.to.source)
        cards = Cards(piece for deck in self._decks for piece in deck.pieces)
        usual = to.file or to.path_of(next(to.names()))
        evidence = {}
        for sidecar in to.sidecars:
            bases = self._within_reach(sidecar)
            if bases and sidecar.locations and sidecar.is_installed == self._is_installed:
                is_namesake = any(
                    usual.with_suffix("") in (base.deck.with_suffix(""), *base.deck.parents)
                    for base in bases
                )
                kept = cards.kept_from([piece for base in bases for piece in base.pieces])
                evidence[sidecar] = location in sidecar.locations, kept if is_namesake else 0
        best = max(evidence, key=evidence.__getitem__, default=None)
        return best if best and any(evidence[best]) else None

    def _within_reach(self, sidecar: Sidecar) -> list[Base]:
        return [base for base in sidecar.bases if self.to.may_change(base.deck)]

    def _bases_by_deck(self) -> dict[SourceDeck, Base]:
        """A deck is known by its cards, or failing that by its name."""
        free = self._within_reach(self.sidecar)
        bases: dict[SourceDeck, Base] = {}
        for by_name, by_cards in (True, True), (False, True), (True, False):
            for deck in (deck for deck in self._decks if deck not in bases):
                fits = {
                    base: self._cards[deck].kept_from(base.pieces) if by_cards else 1
                    for base in free
                    if base.name == deck.name or not by_name or self.to.file
                }
                if any(fits.values()):
                    bases[deck] = max(fits, key=fits.__getitem__)
                    free.remove(bases[deck])
        return bases

    def _present_path(self, base: Base, taken: Iterable[Path | None] = ()) -> Path | None:
        """Where the user has the deck, or had it. None if another source has taken its place."""
        to = self.to
        if base.deck in to.decks and self._kept_in(base.deck, base.pieces, may_be_part=True):
            return base.deck
        recorded = {*self._claimed, *taken, *(each.deck for each in self.sidecar.bases)}
        kept = {path: self._kept_in(path, base.pieces) for path in to.decks if path not in recorded}
        if any(kept.values()):
            return max(kept, key=kept.__getitem__)
        return None if base.deck in self._claimed and base.deck.exists() else base.deck

    def _kept_in(self, path: Path, pieces: list[Piece], may_be_part: bool = False) -> int:
        if not (self._is_installed or self.to.marks.get(path)):
            return 0  # which spares parsing it
        ours = self.to.read(path).pieces  # from which the user may have deleted many
        return Cards(ours).kept_from(pieces, may_be_part) or Cards(pieces).kept_from(ours)

    def _converted_path(self, deck: SourceDeck) -> Path:
        to = self.to
        if to.file or deck.name:
            return to.file or to.path_of(deck.name)
        is_sure = to.force or any(card.has_guid for card in deck.pieces)
        paths = map(to.path_of, to.names())
        return next(
            path for path in paths if is_sure or not (path in self._claimed and path.exists())
        )

    def _unclaimed(self, deck: SourceDeck, path: Path) -> list[Piece]:
        """A deck's imported cards whose source is not on record, if they came from this one."""
        if self._is_installed:
            return []
        bases = (base for other in self._others if not other.locations for base in other.bases)
        cards = [replace(card) for base in bases if base.deck == path for card in base.pieces]
        if not cards and path not in self._claimed:
            cards = as_imported(self.to.read(path).pieces)
        return cards if self._cards[deck].kept_from(cards, may_be_part=True) else []

    def _installed_paths(self, known: dict[SourceDeck, Path]) -> dict[SourceDeck, Path]:
        """Beside the decks that are there already, or else under the first name that is free."""
        to, new = self.to, [deck for deck in self._decks if deck not in known]
        if to.file:
            return dict.fromkeys(new, to.file)
        for deck, path in known.items():
            if deck.name and path.as_posix().endswith(f"/{deck.name}"):
                return {each: path.parents[deck.name.count("/")] / each.name for each in new}
        folder = to.folder.resolve()
        layouts = (
            {deck: folder / name / deck.name if deck.name else to.path_of(name) for deck in new}
            for name in to.names()
        )
        return next(paths for paths in layouts if all(map(self._is_free, paths, paths.values())))

    def _is_free(self, deck: SourceDeck, path: Path) -> bool:
        """A copy of the deck of which there is no record will do, so an install can be resumed."""
        if not path.exists():
            taken = {path.parent / name: file for name, file in deck.files.items()}
            return all(
                not at.exists() or filecmp.cmp(at, file, False) for at, file in taken.items()
            )
        is_converted = self.to.marks.get(path) and not as_imported(deck.pieces)
        is_copy = not (path in self._claimed or is_converted) and self._kept_in(path, deck.pieces)
        return bool(self.to.force or is_copy)
