"""Work out what installing a flashtree deck or folder, or updating it, would write."""

from pathlib import Path

from flashtree.decks.reader import decode, read_bytes, read_deck
from flashtree.errors import FlashtreeError, UsageError
from flashtree.exchange.importing import DeckChange
from flashtree.exchange.installing.merging import Merge, as_new_cards
from flashtree.exchange.installing.originals import Original, originals_in
from flashtree.exchange.installing.pieces import Piece
from flashtree.exchange.installing.places import holds, present_path, usual_paths
from flashtree.exchange.media import file_digest
from flashtree.exchange.model import Source
from flashtree.exchange.reimport.destinations import Destination
from flashtree.exchange.reimport.ownership import ownership
from flashtree.wording import counted


def plan_install(
    destination: Destination, encoding: str | None, force: bool, restore: bool
) -> tuple[Source, list[DeckChange]] | None:
    """None for what is no flashtree deck, or is to join a deck that was not installed."""
    source, import_log = Source(), destination.import_log
    if destination.file and destination.source.is_dir():
        raise UsageError("A folder is installed as a folder, so -o does not suit it.")
    if not (originals := originals_in(destination.source, encoding, source)):
        return (source, []) if destination.source.is_dir() else None
    usual = usual_paths(originals, destination, force)
    if any(path.resolve().is_relative_to(destination.source.resolve()) for path in usual):
        raise UsageError(
            f"The import would write into {destination.source} itself. Name another deck with -o, "
            "or import from outside the library."
        )
    is_joining = usual[0].exists() and not (import_log.installed(usual[0]) or force)
    if is_joining and destination.source.is_file() and not holds(usual[0], originals[0]):
        return None
    installer = _Installer(destination, source, force, restore)
    return source, installer.changes(originals, usual)


class _Installer:
    def __init__(
        self, destination: Destination, source: Source, force: bool, restore: bool
    ) -> None:
        self._destination, self._source = destination, source
        self._force, self._restore = force, restore or force
        self._digests: dict[Path, str] = {}  # of each file as it was installed

    def changes(self, originals: list[Original], usual: list[Path]) -> list[DeckChange]:
        import_log, decks = self._destination.import_log, []
        for original, path in zip(originals, usual, strict=True):
            record = import_log.installed(path)
            base = [Piece(*piece) for piece in record.get("pieces", ())]
            present = present_path(path, base, self._destination)
            for name, digest in record.get("files", {}).items():
                self._digests[present.parent / name] = digest
            decks.append((original, path, present, base))
        # With no deck left, the user is starting afresh.
        self._restore |= not any(present.exists() for _, _, present, _ in decks)
        return [change for deck in decks if (change := self._change(*deck))]

    def _change(
        self, original: Original, usual: Path, path: Path, base: list[Piece]
    ) -> DeckChange | None:
        change = DeckChange(path, read_bytes(path) if path.exists() else None)
        if change.before is None and base and not self._restore:
            self._source.leave_out(str(path), "you deleted it (--restore brings it back)")
            return None
        if change.before is None or self._force:
            change.added, change.after = len(original.deck.cards), original.text.encode()
            base = original.pieces
        else:
            base = self._update(original, base, change)
            self._refuse_another_source(original, usual, change)
        files = {name.as_posix(): self._copy(original, name, change) for name in original.files}
        import_log, stamps = (
            self._destination.import_log,
            dict(card.stamp for card in original.cards),
        )
        earlier = import_log.installed(usual).get("files", {})
        import_log.record(usual, stamps)
        import_log.record_source(usual, self._destination.source, stamps.keys(), is_alone=True)
        import_log.record_installed(usual, {"pieces": base, "files": earlier | files})
        return change

    def _update(self, original: Original, base: list[Piece], change: DeckChange) -> list[Piece]:
        before, way_out = change.before or b"", "or replace it with --force."
        if errors := read_deck(before, str(change.path)).errors:
            raise FlashtreeError(f"{errors[0]}\nNothing was imported. Fix that deck, {way_out}")
        ours = decode(before)
        merge = Merge(base, ours, original.text, change, self._restore)
        deck = read_deck(merge.text.encode(), "")
        if deck.errors or (not merge.is_whole and len(deck.cards) != len(merge.cards)):
            cause = f" {deck.errors[0].message}" if deck.errors else ""
            raise FlashtreeError(
                f"Your edits to {change.path} do not fit with this update.{cause}\n"
                f"Nothing was imported. Undo them, {way_out}"
            )
        is_same = merge.text.rstrip("\n") == ours.rstrip("\n")
        if merge.is_whole:
            change.unchanged, change.updated = (
                len(deck.cards) * each for each in (is_same, not is_same)
            )
        for key in merge.kept_keys:
            self._name_kept(f"{change.path}: {key if merge.is_whole else f'`{key}`'}")
        text = merge.text.replace("\n", "\r\n") if b"\r" in before else merge.text
        change.after = before if is_same else text.encode()
        return merge.base

    def _refuse_another_source(self, original: Original, usual: Path, change: DeckChange) -> None:
        import_log, source = self._destination.import_log, self._destination.source
        others = ownership(import_log, usual, source, as_new_cards(original.cards)).foreign
        if others and change.after != change.before:
            origin = next(iter(import_log.sources(usual)))
            raise FlashtreeError(
                f"{change.path} was installed from {origin}, and this "
                f"would change it ({counted(change.added + change.updated, 'card')}). Nothing was "
                "imported. If this is a newer version, remove the old source or put this in its "
                "place, and import again. Otherwise use -o or --force."
            )

    def _copy(self, original: Original, name: Path, change: DeckChange) -> str:
        """Plan the copy of a file, and return the digest to remember for it."""
        copy, digest = change.path.parent / name, file_digest(original.files[name])
        held, installed = file_digest(copy) if copy.exists() else None, self._digests.get(copy)
        if held == digest:
            return digest
        if held and not installed:
            raise FlashtreeError(
                f"{original.path} brings a file that would replace {copy}, which it did not "
                "install. Nothing was imported. Move that file away, or name another place with -o."
            )
        if installed and held not in (None, installed) and not self._force:
            if digest != installed:
                self._name_kept(str(copy))
            return installed
        change.media[copy] = original.files[name]
        return digest

    def _name_kept(self, what: str) -> None:
        remark = f"Yours differs, and --force would replace it: {what}"
        if remark not in self._source.remarks:
            self._source.remarks.append(remark)
