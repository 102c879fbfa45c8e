"""Which earlier import a source is a new version of, and where each of its decks goes."""

import filecmp
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count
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

    def share_a_question_with(self, earlier: Sequence[Piece]) -> bool:
        """Or an id that is more than a number."""
        return not _names(self._cards).isdisjoint(_names(cards_in(earlier)))


def _names(cards: list[Piece]) -> set[str]:
    return {name for card in map(snapshot_of, cards) for name in (card.id, card.question) if name}


def _reads_alike(old: Piece, new: Piece) -> bool:
    if old.digest in (new.digest, new.imported_as):
        return True
    sides = [(card.question, card.answer, card.detail) for card in map(snapshot_of, (old, new))]
    return all(fingerprint(one) == fingerprint(other) for one, other in zip(*sides, strict=True))


class Placing:
    def __init__(self, decks: list[SourceDeck], to: Destination, is_installed: bool) -> None:
        self._decks, self.to, self._is_installed = decks, to, is_installed
        self._cards = {deck: Cards(deck.pieces) for deck in decks}
        self.sidecar = (not to.apart and self._earlier()) or Sidecar(
            free_path(to.sidecar_folder, next(to.names()), to.sidecars), is_installed
        )
        self._others = [sidecar for sidecar in to.sidecars if sidecar is not self.sidecar]
        self._claimed = {b.deck for other in self._others if other.locations for b in other.bases}

    @property
    def earlier_name(self) -> str:
        """That of the source which this one is taken for, if only its cards say so."""
        is_known = location_of(self.to.source) in self.sidecar.locations
        is_namesake = next(self.to.names()).casefold().startswith(self.sidecar.name.casefold())
        return self.sidecar.name if self.sidecar.bases and not (is_known or is_namesake) else ""

    @cached_property
    def is_whole_course(self) -> bool:
        """Only then is a deck that is not there withdrawn, or one under a new name renamed."""
        parents = map(location_of, self.to.source.resolve().parents)
        is_part = any(parent in self.sidecar.locations for parent in parents)
        return self._is_installed and bool(self._decks[0].name) and not is_part

    @cached_property
    def targets(self) -> list[Target]:
        bases = self._bases_by_deck()
        present = self._present_paths(self._within_reach(self.sidecar))
        known = {deck: path for deck, base in bases.items() if (path := present.pop(base, None))}
        targets = [Target(path, None, base) for base, path in present.items()]
        if self._is_installed:
            known = self._installed_paths(bases, known, present.values())
        for deck in self._decks:
            path = known.get(deck) or self._converted_path(deck)
            if not (base := bases.get(deck)):
                base = Base(deck.name, path, self._unclaimed(deck, path))
                path = self._present_paths([base]).get(base, path) if base.pieces else path
            if self.is_whole_course or not self._is_installed:
                base.name = deck.name
            targets.append(Target(path, deck, base))
        return targets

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
        return bool(to.file or path not in self._claimed or self._is_version(deck, path))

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
        """The import that came from the same place, or else had mostly the same cards."""
        cards = Cards(piece for deck in self._decks for piece in deck.pieces)
        location, evidence = location_of(self.to.source), {}
        for sidecar in self.to.sidecars:
            decks = [base.pieces for base in self._within_reach(sidecar)]
            if decks and sidecar.locations and sidecar.is_installed == self._is_installed:
                whole = [piece for pieces in decks for piece in pieces]
                is_same_place = location in sidecar.locations
                if self._is_installed:  # or an unrelated download would withdraw every card
                    is_same_place = is_same_place and cards.share_a_question_with(whole)
                versions = [whole] if self._decks[0].name else [whole, *decks]
                evidence[sidecar] = is_same_place, max(map(cards.kept_from, versions))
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

    def _present_paths(self, bases: list[Base]) -> dict[Base, Path]:
        """Where the user has each deck, or had it, unless another deck has taken its place."""
        decks = set(self.to.decks)
        paths = {b: b.deck for b in bases if b.deck in decks and self._held(b.deck, b.pieces)}
        missing = [base for base in bases if base not in paths]
        held: dict[tuple[Base, Path], int] = {}
        for path in sorted(decks - {*self._claimed, *paths.values()}) if missing else ():
            # A renamed deck has most of its cards still, or else little but this source's.
            given = self._held(path, [piece for base in bases for piece in base.pieces])
            is_ours = given and mostly_the_same(given, len(self.to.read(path).deck.cards))
            for base in missing if given else ():
                shared = self._held(path, base.pieces)
                if shared and (is_ours or mostly_the_same(shared, len(cards_in(base.pieces)))):
                    held[base, path] = shared
        for base, path in sorted(held, key=held.__getitem__, reverse=True):
            if base not in paths and path not in paths.values():
                paths[base] = path
        for base in missing:
            is_taken = base.deck in {*self._claimed, *paths.values()} and base.deck.exists()
            if base not in paths and not is_taken:
                paths[base] = base.deck
        return paths

    def _held(self, path: Path, earlier: list[Piece]) -> int:
        """How many of these cards a deck has, edited or not. Some must be as they came."""
        marks = self.to.marks.get(path, set())  # which spare parsing it
        if self._is_installed:
            marks = {(card.key, card.digest) for card in cards_in(self.to.read(path).pieces)}
        if not (marks and any((card.key, card.digest) in marks for card in earlier)):
            return 0
        return len({key for key, _ in marks} & {card.key for card in earlier})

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

    def _installed_paths(
        self, bases: dict[SourceDeck, Base], known: dict[SourceDeck, Path], others: Iterable[Path]
    ) -> dict[SourceDeck, Path]:
        """A deck takes the name that its source gives it, unless the user has chosen another."""
        to, new = self.to, [deck for deck in self._decks if deck not in known]
        if to.file or not self._decks[0].name:
            paths = map(to.path_of, to.names())
            return known or {new[0]: to.file or next(p for p in paths if self._is_free(new[0], p))}
        names = {deck: bases[deck].name if self.is_whole_course else deck.name for deck in known}
        unmoved = [deck for deck, path in known.items() if path.as_posix().endswith(names[deck])]
        if named := [deck for deck in unmoved if names[deck]]:
            folder = known[named[0]].parents[names[named[0]].count("/")]
        elif known and all(names.values()):
            folder = min(known.values()).parent
        else:
            folders = (to.folder.resolve() / name for name in to.names())
            folder = next(f for f in folders if all(self._is_free(d, f / d.name) for d in new))
        renamed = [deck for deck in unmoved if names[deck] != deck.name]
        # One deck may take the name that another gives up.
        while deck := next((d for d in renamed if to.read(folder / d.name).data is None), None):
            to.rename(known[deck], folder / deck.name)
            known[deck] = folder / deck.name
            renamed.remove(deck)
        for deck in new:
            taken, path = {*known.values(), *others}, folder / deck.name
            rivals = chain([path], (path.with_stem(f"{path.stem}-{n}") for n in count(2)))
            known[deck] = next(
                p for p in rivals if p not in taken and self._is_free(deck, p, owns_folder=True)
            )
        return known

    def _is_free(self, deck: SourceDeck, path: Path, owns_folder: bool = False) -> bool:
        """A copy of the deck of which there is no record will do, so an install can be resumed."""
        if self.to.read(path).data is None:
            taken = {path.parent / name: file for name, file in deck.files.items()}
            clashes = (
                at.exists() and not filecmp.cmp(at, file, shallow=False)
                for at, file in taken.items()
            )
            return owns_folder or not any(clashes)
        is_converted = self.to.marks.get(path) and not as_imported(deck.pieces)
        is_copy = not (path in self._claimed or is_converted) and self._is_version(deck, path)
        return bool(self.to.force or is_copy)

    def _is_version(self, deck: SourceDeck, path: Path) -> bool:
        return bool(self._cards[deck].kept_from(self.to.read(path).pieces))
