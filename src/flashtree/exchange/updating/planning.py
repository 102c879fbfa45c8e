"""Work out all that an import would change. Nothing is written here."""

import json
from collections.abc import Iterator
from pathlib import Path

from flashtree.decks.reader import MAX_BYTES, read_deck
from flashtree.decks.yaml.key_table import written_keys
from flashtree.errors import FlashtreeError, UsageError
from flashtree.exchange.model import MEGABYTE, Source, prompt_of, short_hash
from flashtree.exchange.updating import attachments
from flashtree.exchange.updating.changes import DeckChange
from flashtree.exchange.updating.corrections import Correction, corrected_variants
from flashtree.exchange.updating.merging import Outcome, Versions, aligned, outcome_of
from flashtree.exchange.updating.pieces import Piece, cards_in, text_of
from flashtree.exchange.updating.placing import Placing, Target
from flashtree.exchange.updating.rewriting import converted_text, installed_text, our_comments
from flashtree.exchange.updating.sidecars import Sidecar, location_of
from flashtree.wording import shortened

_WAY_OUT = "name another deck with -o, or replace it with --force."
_GONE = Outcome.DELETED, Outcome.WITHDRAWN
_WRITTEN = Outcome.ADDED, Outcome.UPDATED


class Plan:
    """The whole source is merged at once, since a card may have changed deck on either side."""

    def __init__(self, source: Source, placing: Placing, restore: bool) -> None:
        self._source, self._placing, self._to = source, placing, placing.to
        self._targets = {target.path: target for target in placing.targets}
        self._ours: dict[Path, list[Piece]] = {}
        self._versions = self._aligned()
        given = [self._versions[piece] for target in placing.targets for piece in target.pieces]
        # With no deck left, the user is starting afresh.
        is_afresh = not any(
            row.ours or (row.base and self._ours.get(row.base.deck)) for row in given
        )
        self._restore = restore or self._to.force or is_afresh
        self._moved = {row.moved: row.theirs for row in given if row.moved}
        arrivals: dict[Path, list[Versions]] = {path: [] for path in self._ours}
        for row in given:
            arrivals[row.piece.deck].append(row)
        changes = (self._merge(path, rows) for path, rows in arrivals.items())
        self.changes = [change for change in changes if change.counts.keys() - {Outcome.OTHER}]
        self.renames = self._to.renames
        self.earlier_name = placing.earlier_name
        self.sidecar = self._next_sidecar()

    @property
    def replaces_cards(self) -> bool:
        replacing = Outcome.UPDATED, Outcome.WITHDRAWN
        return any(change.counts[each] for change in self.changes for each in replacing)

    def corrections(self) -> Iterator[Correction]:
        for change in self.changes:
            cards, versions = cards_in(self._to.read(change.path).pieces), self._versions
            if is_replaced := bool(cards and not self._ours[change.path]):  # by --force
                versions = aligned([], cards, self._targets[change.path].pieces)
            for position, card in enumerate(cards):
                row = versions[card]
                is_updated = is_replaced or row.outcome is Outcome.UPDATED
                new = row.theirs if is_updated else self._moved.get(row)
                if new and (variants := corrected_variants(card.fields, new.fields)):
                    yield Correction(change.path, position, variants)

    def _aligned(self) -> dict[Piece, Versions]:
        base, theirs = [], []
        for target in self._placing.targets:
            if target.path.is_relative_to(self._to.source.resolve()):
                raise UsageError(
                    f"The import would write over {self._to.source} itself. Name another deck "
                    "with -o, or import from outside the library."
                )
            for piece in (*target.base.pieces, *target.pieces):
                piece.deck = target.path
            base += target.base.pieces
            theirs += target.pieces
            is_replaced = self._to.force and target.theirs
            self._ours[target.path] = [] if is_replaced else self._open(target.path)
        if self._placing.sidecar.is_installed:
            ours = [piece for pieces in self._ours.values() for piece in pieces]
            return aligned(base, ours, theirs, may_move=self._may_move)
        base += self._placing.known_from_elsewhere(theirs, base)
        homes = self._placing.decks_holding(base, theirs)
        self._ours |= {path: self._open(path) for path in homes - self._ours.keys()}
        ours = [piece for pieces in self._ours.values() for piece in pieces]
        known = {"", *(card.key for card in base), *(card.digest for card in base)}
        foreign = {card for card in ours if known.isdisjoint((card.key, card.imported_as))}
        return aligned(base, ours, theirs, foreign)

    def _may_move(self, row: Versions, theirs: Piece) -> bool:
        """Only as it came, and not into a deck that the user has deleted."""
        is_deleted = self._targets[theirs.deck].base.pieces and not self._ours[theirs.deck]
        is_in_place = row.ours and row.base and row.ours.deck == row.base.deck
        is_fixed = self._is_one_piece(theirs.deck) or self._is_one_piece(row.piece.deck)
        return bool(is_in_place and _is_untouched(row) and not (is_deleted or is_fixed))

    def _is_one_piece(self, path: Path) -> bool:
        """Cards in brackets have no lines to rewrite, so such a deck stays once it is edited."""
        target, held = self._targets[path], self._ours[path]
        has_brackets = not all(card.text for card in cards_in([*held, *target.pieces]))
        return has_brackets and bool(held) and text_of(held) != text_of(target.base.pieces)

    def _may_withdraw(self, row: Versions) -> bool:
        """An export or a table may be only a part of the cards. A broken card is not withdrawn."""
        if not (row.base and self._placing.sidecar.is_installed):
            return False
        target = self._targets[row.base.deck]
        is_told = target.theirs or (self._placing.is_whole_course and row.piece.is_card)
        is_readable = (target.theirs or target.base).name not in self._source.faulty_decks
        return bool(row in self._moved or (is_told and is_readable and _is_untouched(row)))

    def _open(self, path: Path) -> list[Piece]:
        _, pieces, deck = self._to.read(path)
        # A broken card may be one that was imported, and would then come in twice.
        if deck.errors:
            raise FlashtreeError(
                f"{deck.errors[0]}\nNothing was imported. Fix that deck, {_WAY_OUT}"
            )
        for piece, card in zip(cards_in(pieces), deck.cards, strict=False):
            # The user's own card may be coming back from an export, which gave it an id.
            if not (piece.imported_as or self._placing.sidecar.is_installed):
                piece.key, piece.fields = short_hash(card.id), written_keys(card)
        return pieces

    def _merge(self, path: Path, theirs: list[Versions]) -> DeckChange:
        before, held = self._to.read(path).data, self._ours[path]
        change, target = DeckChange(path, before, before), self._targets.get(path)
        ours = [self._versions[piece] for piece in held]
        rows = [*ours, *(row for row in theirs if not row.ours)]
        is_installed = self._placing.sidecar.is_installed
        if is_installed and target and target.base.pieces and not (held or self._restore):
            change.counts[Outcome.DELETED] = len(cards_in(target.pieces))
            return change
        is_fixed = is_installed and self._is_one_piece(path)
        for row in rows:
            self._decide(row, change, is_fixed)
        cards = [row for row in rows if row.piece.is_card and row.outcome not in _GONE]
        if held:
            _give_way_on_ids(cards)
        if not is_installed:
            title = target.theirs.title if target and target.theirs else ""
            self._store(change, converted_text(ours, theirs, title), len(cards))
            attachments.add_extras(cards, change)
            if not held:
                change.note_written(title, [row.piece.fields for row in cards])
        elif target:
            if not is_fixed:
                self._rewrite_installed(target, ours, theirs, cards, change)
            for name, original in target.theirs.files.items() if target.theirs else ():
                copy = path.parent / name
                base = self._placing.installed_files.get(copy)
                digest = attachments.install_file(original, copy, base, self._to.force, change)
                target.base.files[name.as_posix()] = digest
        if len(change.after or b"") > MAX_BYTES:
            raise FlashtreeError(
                f"{path} would be larger than {MAX_BYTES // MEGABYTE} MB, which is the limit "
                "for a deck. Nothing was imported. Split the source into several decks."
            )
        return change

    def _rewrite_installed(
        self,
        target: Target,
        ours: list[Versions],
        theirs: list[Versions],
        cards: list[Versions],
        change: DeckChange,
    ) -> None:
        """A deck that the user never touched becomes the source's text, or goes with it."""
        held = self._ours[target.path]
        is_untouched = not held or text_of(held) == text_of(target.base.pieces)
        if not (target.theirs or cards) and ours and all(_is_untouched(row) for row in ours):
            change.after = None
        elif not (
            target.theirs
            and is_untouched
            and {row.theirs for row in cards} == {*cards_in(target.pieces)}
        ):
            self._store(change, installed_text(ours, theirs), len(cards))
        else:
            self._store(change, target.theirs.text, len(cards))

    def _decide(self, row: Versions, change: DeckChange, is_fixed: bool) -> None:
        base, ours, theirs = _digest(row.base), row.ours, row.theirs
        if theirs and theirs.draft:
            attachments.link_media(theirs, self._source, change)
            if ours:
                base = self._base_of_converted(row, ours, theirs)
        outcome = outcome_of(base, _digest(ours), _digest(theirs))
        if outcome is Outcome.DELETED and self._restore:
            outcome = Outcome.ADDED
        elif outcome is Outcome.WITHDRAWN:
            outcome = outcome if not is_fixed and self._may_withdraw(row) else Outcome.OTHER
        if is_fixed and outcome in _WRITTEN:
            outcome = Outcome.KEPT
        if outcome is Outcome.KEPT and theirs:
            change.kept.append(prompt_of(theirs.fields) or f"the deck's {theirs.key}")
        row.outcome = outcome
        if row.piece.is_card:
            change.counts[Outcome.MOVED if row in self._moved else outcome] += 1
        elif outcome in _WRITTEN and row.piece.fields and self._ours[change.path]:
            change.keys.append(row.piece.key)

    def _base_of_converted(self, row: Versions, ours: Piece, theirs: Piece) -> str | None:
        """It is in the card's `meta` line. With none, the card is the user's, and stays."""
        is_same = ours.fields | {"id": ""} == theirs.fields | {"id": ""}
        if is_same and ours.digest != ours.imported_as:  # it went out in an export, and is back
            return theirs.digest
        if not (ours.imported_as and ours.text):
            return None
        if self._to.force:
            return ours.digest
        if row.base or theirs.has_guid:
            return ours.imported_as
        if ours.digest != theirs.digest and not self._targets[theirs.deck].base.pieces:
            raise FlashtreeError(
                f"This would replace `{shortened(prompt_of(ours.fields))}` in {ours.deck}, which "
                f"came from another file. Nothing was imported: {_WAY_OUT}"
            )
        return None

    def _store(self, change: DeckChange, text: str, cards: int) -> None:
        ours, before = text_of(self._ours[change.path]), change.before or b""
        if text.rstrip("\n") == ours.rstrip("\n"):
            return
        if not ours:
            change.after = text.encode(errors="replace")
            return
        text = text.replace("\n", "\r\n") if b"\r" in before else text
        change.after = text.encode(json.detect_encoding(before), "replace")
        deck = read_deck(change.after, "")
        if deck.errors or len(deck.cards) != cards:
            cause = f" {deck.errors[0].message}" if deck.errors else ""
            raise FlashtreeError(
                f"Your edits to {change.path} do not fit with this update.{cause}\n"
                f"Nothing was imported. Undo them, {_WAY_OUT}"
            )

    def _next_sidecar(self) -> Sidecar:
        sidecar, targets = self._placing.sidecar, self._placing.targets
        for target in targets:
            rows = [self._versions[piece] for piece in target.pieces]
            # What the source has dropped may come back, and must then still count as deleted.
            dropped = (self._versions[piece] for piece in target.base.pieces)
            rows += (r for r in dropped if not r.theirs and r.outcome is not Outcome.WITHDRAWN)
            target.base.pieces = [piece for row in rows if (piece := row.next_base)]
            target.base.deck = target.path
        sidecar.bases = [*dict.fromkeys([*sidecar.bases, *(target.base for target in targets)])]
        sidecar.bases = [base for base in sidecar.bases if cards_in(base.pieces)]
        sidecar.locations = [*dict.fromkeys([*sidecar.locations, location_of(self._to.source)])]
        sidecar.anki.add(self._source.anki)
        return sidecar


def _give_way_on_ids(cards: list[Versions]) -> None:
    """As when an author renumbers: a card that stays as the user has it cannot keep a taken id."""
    taken = {row.theirs.id for row in cards if row.theirs and row.outcome in _WRITTEN} - {""}
    staying = [(row, row.ours) for row in cards if row.ours and row.outcome not in _WRITTEN]
    while clash := next(((row, ours) for row, ours in staying if ours.id in taken), None):
        staying.remove(clash)
        row, ours = clash
        row.new_id = (row.theirs and row.theirs.id) or f"{ours.id}-mine"
        taken.add(row.new_id)


def _digest(piece: Piece | None) -> str | None:
    return piece.digest if piece else None


def _is_untouched(row: Versions) -> bool:
    ours, base = row.ours, row.base
    return bool(ours and base and ours.digest == base.digest and not any(our_comments(ours, base)))
