"""Which deck file each imported card goes to, and under which stamp."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flashtree.decks.ids import DerivedIds
from flashtree.decks.library import Library
from flashtree.decks.reader import MAX_BYTES, decode
from flashtree.exchange.matching import NewCard
from flashtree.exchange.model import Draft, Source, prompt_of, short_hash
from flashtree.exchange.stamps import Stamp, digest_of, stamps_in

_DEEPEST_SUBDECK = 8
_NOT_IN_A_FILE_NAME = re.compile(r'[\s\x00-\x1f\x7f-\x9f/\\:*?"<>|\u202a-\u202e\u2066-\u2069]+')
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)


class Destination(NamedTuple):
    library: Library
    folder: Path  # for new decks
    source: Path  # which also names the deck of cards that have none
    file: Path | None = None  # the one file for all cards, if the user named it


class Target(NamedTuple):
    path: Path
    title: str
    is_own: bool = True  # False for a deck into which the user has moved some of the cards


def drafts_by_target(source: Source, destination: Destination) -> dict[Target, list[Draft]]:
    if destination.file:
        title = source.title or destination.file.stem
        return {Target(destination.file, title): _with_deck_tags(source.drafts)}
    decks = {file.name.casefold(): file for file in destination.library.files()}
    targets: dict[Path, Target] = {}

    @cache
    def target_of(deck: tuple[str, ...]) -> Target:
        deck = (destination.source.stem,) if deck in ((), ("Default",)) else deck
        name = "/".join(map(file_name, deck[:_DEEPEST_SUBDECK]))
        # Under a built-in deck's name, the import would take that deck's place.
        if name.casefold() in decks and decks[name.casefold()].builtin:
            name += "-imported"
        known = decks.get(name.casefold())
        path = known.path if known else destination.folder / f"{name}.yaml"
        return targets.setdefault(
            Path(str(path).casefold()), Target(path, source.title or deck[-1])
        )

    usual = [target_of(draft.deck) for draft in source.drafts]
    own = {target.path: target for target in targets.values()}
    homes = _homes(destination.library) if any(draft.guid for draft in source.drafts) else {}
    groups = defaultdict(list)
    for draft, target in zip(source.drafts, usual, strict=True):
        if (
            homes
            and draft.guid
            and target.path not in (paths := homes.get(short_hash(draft.guid), [target.path]))
        ):
            target = own.get(paths[0]) or Target(paths[0], "", is_own=False)
        groups[target].append(draft)
    return groups


def stamped_cards(drafts: list[Draft], source: Source) -> list[NewCard]:
    """One deck's cards, less exact repeats, and with no id used twice."""
    cards: list[NewCard] = []
    first_place: dict[tuple[str, str], str] = {}
    uses: defaultdict[str, int] = defaultdict(int)
    ids = DerivedIds()
    for draft in drafts:
        fields = draft.fields
        identity = draft.guid or str(fields.get("id") or prompt_of(fields))
        digest = digest_of(fields)
        if (identity, digest) in first_place:
            source.leave_out(draft.place, f"it repeats {first_place[identity, digest]}")
            continue
        first_place[identity, digest] = draft.place
        if "id" in fields:
            fields["id"] = unique = ids.unique(given := str(fields["id"]))
            digest = digest if unique == given else digest_of(fields)
        uses[identity] += 1
        key = short_hash(identity if uses[identity] == 1 else f"{identity} {uses[identity]}")
        cards.append(NewCard(draft, Stamp(key, digest)))
    return cards


def file_name(name: str) -> str:
    """A name that every system allows, and that stays in its folder."""
    safe = _NOT_IN_A_FILE_NAME.sub(" ", name).encode(errors="replace")[:150].decode(errors="ignore")
    safe = safe.strip(". ") or "untitled"
    return f"_{safe}" if _RESERVED_ON_WINDOWS.match(safe) else safe


def _with_deck_tags(drafts: list[Draft]) -> list[Draft]:
    """Where several decks share one file, a tag says which each card came from."""
    if len({draft.deck for draft in drafts}) > 1:
        for draft in drafts:
            tags = draft.fields.get("tags")
            tag = "-".join("::".join(draft.deck).replace(",", " ").split())
            if tag:
                draft.fields["tags"] = [*tags, tag] if isinstance(tags, list) else [tag]
    return drafts


def _homes(library: Library) -> dict[str, list[Path]]:
    """Where each imported card now lives, for the user may have renamed or split its deck."""
    homes = defaultdict(list)
    for file in library.files():
        if not file.builtin and file.path.stat().st_size <= MAX_BYTES:
            for stamp in stamps_in(decode(file.path.read_bytes(), "replace")):
                homes[stamp.key].append(file.path)
    return homes
