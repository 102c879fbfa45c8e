"""Work out all that an import would change, and only then write it."""

import filecmp
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from flashtree.decks.library import SUFFIXES
from flashtree.decks.model import Card, Deck
from flashtree.decks.reader import MAX_BYTES, read_bytes
from flashtree.decks.writing.atomic import atomic_target, write_atomically
from flashtree.errors import FlashtreeError, UsageError
from flashtree.exchange import deck_macros, media
from flashtree.exchange.model import MEGABYTE, Draft, Fields, Source, Track, is_simple, prompt_of
from flashtree.exchange.reimport.deck_text import DeckText, OldCard, new_deck
from flashtree.exchange.reimport.destinations import Destination, Target, cards_by_target, file_name
from flashtree.exchange.reimport.matching import match_cards
from flashtree.exchange.reimport.ownership import Ownership, refuse_replacing
from flashtree.exchange.reimport.provenance import NewCard, digest_of
from flashtree.store.history import History


@dataclass
class DeckChange:
    path: Path
    before: bytes | None  # None if there is no such file yet
    after: bytes = b""
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    kept: list[str] = field(default_factory=list)  # the user's version differs, and stays
    deleted: int = 0  # by the user, since an earlier import
    others: int = 0  # cards of the deck that the source lacks
    histories: list[tuple[str, History]] = field(default_factory=list)  # with the card's id
    media: dict[Path, Path] = field(default_factory=dict)  # each copy to make, and its original
    missing_media: set[str] = field(default_factory=set)
    doubts: list[tuple[str, str]] = field(default_factory=list)  # the place and the reason
    written: list[Fields] = field(default_factory=list)  # its cards, if the file is made afresh

    def new_deck(self) -> Deck | None:
        """What progress needs to know of a new file, if that is clear without reading it."""
        if not self.written or not all(map(is_simple, self.written)):
            return None
        rows = enumerate(self.after.split(b"\n"), 1)
        lines = [line for line, row in rows if row.startswith(b"  - ")][-len(self.written) :]
        return Deck(cards=tuple(map(_as_read, self.written, lines)))

    @property
    def cards(self) -> int:
        return self.added + self.updated + self.unchanged + len(self.kept)


def plan_import(
    source: Source, destination: Destination, force: bool, restore: bool, track: Track
) -> list[DeckChange]:
    groups = cards_by_target(source, destination, force)
    if any(target.path.resolve() == destination.source.resolve() for target in groups):
        raise UsageError(
            f"The import would overwrite {destination.source} itself. Name another deck with -o."
        )
    planned = track(groups.items(), "Preparing decks", len(groups))
    return [_plan_deck(target, cards, source, force, restore) for target, cards in planned]


def write_changes(changes: list[DeckChange], track: Track) -> None:
    """Media goes first, and each file whole, so that an import cut short can be run again."""
    copies = {copy: original for change in changes for copy, original in change.media.items()}
    for copy, original in track(copies.items(), "Copying media", len(copies)):
        with atomic_target(copy) as temporary:
            shutil.copyfile(original, temporary)
    for change in changes:
        if _contents(change.path) != change.before:
            raise FlashtreeError(f"{change.path} changed during the import. Run it again.")
        if change.after != change.before:
            write_atomically(change.path, change.after)


def _plan_deck(
    target: Target, cards: list[NewCard], source: Source, force: bool, restore: bool
) -> DeckChange:
    change = DeckChange(target.path, _contents(target.path))
    cards = [_with_media(card, source, change) for card in cards]
    change.doubts = [(card.draft.place, why) for card in cards for why in card.draft.doubts]
    if change.before is None or (force and target.is_own):
        change.added = len(cards)
        change.written = [card.draft.fields for card in cards]
        change.after = new_deck(target.title, [card.stamped for card in cards])
        for card in cards:
            if card.draft.histories:
                _note_history(card, None, change)
    else:
        text = DeckText(target.path, change.before)
        _plan_update(text, cards, change, target.owned, force, restore or force)
    _add_macros([card.draft for card in cards], change)
    if len(change.after) > MAX_BYTES:
        raise FlashtreeError(
            f"{target.path} would be larger than {MAX_BYTES // MEGABYTE} MB, which is the limit "
            "for a deck. Nothing was imported. Split the source into several decks."
        )
    return change


def _plan_update(
    text: DeckText,
    cards: list[NewCard],
    change: DeckChange,
    owned: Ownership,
    force: bool,
    restore: bool,
) -> None:
    found = match_cards(cards, text.cards, owned.foreign)
    deleted = set() if restore else _deleted_keys(cards, text) - owned.foreign
    added, updates = [], []
    for position, card in enumerate(cards):
        old = found.get(position)
        if old is None and card.stamp.key in deleted:
            change.deleted += 1
            continue
        if old is None:
            added.append(card.stamped)
        elif _is_current(old, card) and not (force and old.rows and not old.is_as_imported):
            change.unchanged += 1
        elif old.is_as_imported or (force and old.rows):
            updates.append((old, card))
            old = None
        else:
            change.kept.append(prompt_of(card.draft.fields))
        _note_history(card, old, change)
    if not force:
        refuse_replacing(change.path, text.cards, cards, updates, owned)
    change.added, change.updated = len(added), len(updates)
    change.others = len(text.cards) - len(found)
    rewrites = [(old, card.stamped) for old, card in updates]
    change.after = text.edited(rewrites, added) if updates or added else change.before or b""


def _add_macros(drafts: list[Draft], change: DeckChange) -> None:
    """A definition that the deck has already may be the user's own, and stays."""
    if needed := deck_macros.needed_by(drafts):
        held = deck_macros.held_by(change.after)
        added = {name: macro for name, macro in needed.items() if name not in held}
        before, change.after = change.after, deck_macros.with_macros(change.after, added)
        held |= added if change.after != before else {}
        for draft in drafts:
            if not draft.macros.items() <= held.items():
                change.doubts.append((draft.place, "its deck's `macros` differ from its own"))


def _deleted_keys(cards: list[NewCard], text: DeckText) -> set[str]:
    """A deck that has no imported card left is starting afresh."""
    present = {old.stamp.key for old in text.cards if old.stamp}
    return {card.stamp.key for card in cards if card.came_before} - present if present else set()


def _is_current(old: OldCard, card: NewCard) -> bool:
    """Whether the source has nothing new to say about the card, edited or not."""
    if old.stamp and old.stamp.digest == card.stamp.digest:
        return True
    # A card that went out to Anki without an id comes back with one.
    given_id = {"id": card.draft.fields["id"]} if "id" in card.draft.fields else {}
    return not old.is_as_imported and digest_of(given_id | old.fields) == card.stamp.digest


def _note_history(card: NewCard, kept: OldCard | None, change: DeckChange) -> None:
    for history in card.draft.histories:
        card_id = kept.id if kept else str(card.draft.fields["id"])
        change.histories.append((card_id, history))


def _with_media(card: NewCard, source: Source, change: DeckChange) -> NewCard:
    """List the copies that a card needs, and relink it to any that must take another name."""
    fields = card.draft.fields
    renamed = {}
    for name in media.linked_from(fields):
        original = source.media.get(name)
        copy = change.path.parent / media.FOLDER / _harmless_name(name)
        if original is None:
            change.missing_media |= set() if copy.exists() else {name}
            continue
        occupant = copy if copy.exists() else change.media.get(copy)
        if occupant and not filecmp.cmp(occupant, original, shallow=False):
            copy = copy.with_name(media.distinct_name(copy.name, original))
        if not copy.exists():
            change.media[copy] = original
        if copy.name != name:
            renamed[f"{media.FOLDER}/{name}"] = media.link_to(copy.name)
    if not renamed:
        return card
    fields.update(media.relinked(fields, lambda link: renamed.get(unquote(link), link)))
    return card._replace(stamp=card.stamp._replace(digest=digest_of(fields)))


def _harmless_name(name: str) -> str:
    """In the library, a file that ends in .yaml would be a deck, code and all."""
    name = file_name(name)
    return f"{name}.txt" if name.lower().endswith(SUFFIXES) else name


def _as_read(fields: Any, line: int) -> Card:
    texts = fields.get("question", ""), fields.get("answer", ""), fields.get("cloze", "")
    tags, reverse = tuple(dict.fromkeys(fields.get("tags", ()))), "reverse" in fields
    return Card(fields["id"], line, True, *texts, tags=tags, reverse=reverse)


def _contents(path: Path) -> bytes | None:
    return read_bytes(path) if path.exists() else None
