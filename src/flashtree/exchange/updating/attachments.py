"""What comes with the cards: pictures and sounds, LaTeX macros, and an installed deck's files."""

import filecmp
from pathlib import Path
from urllib.parse import unquote

from flashtree.decks.library import SUFFIXES
from flashtree.errors import FlashtreeError
from flashtree.exchange import deck_macros, media
from flashtree.exchange.model import Source
from flashtree.exchange.updating.changes import DeckChange
from flashtree.exchange.updating.destination import file_name
from flashtree.exchange.updating.merging import Outcome, Versions, outcome_of
from flashtree.exchange.updating.pieces import Piece, digest_of


def install_file(
    original: Path, copy: Path, base: str | None, force: bool, change: DeckChange
) -> str:
    """Plan the copy of a file, and return its next base."""
    ours, theirs = media.file_digest(copy) if copy.exists() else None, media.file_digest(original)
    outcome = outcome_of(ours if base and force else base, ours, theirs)
    if outcome is Outcome.KEPT:
        if not base:
            raise FlashtreeError(
                f"The import would replace {copy}, which it did not install. Nothing was "
                "imported. Move that file away, or name another place with -o."
            )
        change.kept.append(copy.name)
        return base
    if outcome is not Outcome.UNCHANGED:
        change.media[copy] = original
    return theirs


def add_extras(cards: list[Versions], change: DeckChange) -> None:
    """Note the histories and doubts of a deck's cards, and give it the macros that they need."""
    drafts = []
    for position, row in enumerate(cards):
        if row.theirs and (draft := row.theirs.draft):
            drafts.append(draft)
            for history in draft.histories:
                change.histories.append((position, history))
            for reason in draft.doubts:
                change.doubts.append((draft.place, reason))
    # A definition that the deck has already may be the user's own, and stays.
    if change.after and (needed := deck_macros.needed_by(drafts)):
        held = deck_macros.held_by(change.after)
        added = {name: macro for name, macro in needed.items() if name not in held}
        before, change.after = change.after, deck_macros.with_macros(change.after, added)
        held |= added if change.after != before else {}
        for draft in drafts:
            if not draft.macros.items() <= held.items():
                change.doubts.append((draft.place, "its deck's `macros` differ from its own"))


def link_media(card: Piece, source: Source, change: DeckChange) -> None:
    """List the copies that a card needs, and relink it to any that must take another name."""
    renamed = {}
    for name in media.linked_from(card.fields):
        if name not in change.media_names:
            change.media_names[name] = _name_of_copy(name, source.media.get(name), change)
        if change.media_names[name] != name:
            renamed[f"{media.FOLDER}/{name}"] = media.link_to(change.media_names[name])
    if renamed:
        card.fields |= media.relinked(card.fields, lambda link: renamed.get(unquote(link), link))
        card.digest = digest_of(card.fields)


def _name_of_copy(name: str, original: Path | None, change: DeckChange) -> str:
    copy = change.path.parent / media.FOLDER / _harmless_name(name)
    if original is None:
        if not copy.exists():
            change.missing_media.add(name)
        return name
    occupant = copy if copy.exists() else change.media.get(copy)
    if occupant and not filecmp.cmp(occupant, original, shallow=False):
        copy = copy.with_name(media.distinct_name(copy.name, original))
    if not copy.exists():
        change.media[copy] = original
    return copy.name


def _harmless_name(name: str) -> str:
    """In the library, a file that ends in .yaml would be a deck, code and all."""
    name = file_name(name)
    return f"{name}.txt" if name.lower().endswith(SUFFIXES) else name
