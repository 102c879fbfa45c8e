"""Which deck file each imported card goes to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, count, groupby
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import NamedTuple

from flashtree.decks.library import DeckFile, Library
from flashtree.decks.reader import MAX_BYTES, decode, read_bytes
from flashtree.exchange.model import Draft, Source
from flashtree.exchange.reimport.import_log import ImportLog
from flashtree.exchange.reimport.ownership import Ownership, is_mostly_the_same, ownership
from flashtree.exchange.reimport.provenance import NewCard, Stamps, stamped_cards, stamps_in

_DEEPEST_SUBDECK = 8
_NO_DECK = (), ("Default",)
_LONGEST_NAME_BYTES = 150
_NOT_IN_A_FILE_NAME = re.compile(r'[\s\x00-\x1f\x7f-\x9f/\\:*?"<>|\u202a-\u202e\u2066-\u2069]+')
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)

_Homes = dict[str, list[tuple[Path, str]]]  # by key: each file that holds the card, and its digest


@dataclass
class Destination:
    library: Library
    folder: Path  # for new decks
    import_log: ImportLog
    source: Path  # which also names the deck of cards that have none
    file: Path | None = None  # the one file for all cards, if the user named it

    def free_name(self, name: str) -> str:
        """Under a built-in deck's name, the import would take that deck's place."""
        known = self._decks.get(name.casefold())
        return f"{name}-imported" if known and known.builtin else name

    def path_of(self, name: str) -> Path:
        """The file that the deck of this name has, or would get."""
        name = self.free_name(name)
        known = self._decks.get(name.casefold())
        return known.path if known else self.folder / f"{name}.yaml"

    def own_decks(self) -> Iterator[tuple[Path, str]]:
        """Each of the user's decks, with its text."""
        for file in self.library.files():
            if not file.builtin and file.path.stat().st_size <= MAX_BYTES:
                yield file.path, decode(read_bytes(file.path), "replace")

    @cached_property
    def _decks(self) -> dict[str, DeckFile]:
        return {file.name.casefold(): file for file in self.library.files()}


class Target(NamedTuple):
    path: Path
    title: str
    is_own: bool = True  # False for a deck into which the user has moved some of the cards
    owned: Ownership = Ownership()


def cards_by_target(
    source: Source, destination: Destination, force: bool
) -> dict[Target, list[NewCard]]:
    """The cards for each deck file. They are also noted in the import log."""
    usual = _drafts_by_target(source, destination, force)
    own = {target.path: target for target in usual}
    import_log, in_library = destination.import_log, destination.file is None
    # A GUID holds across decks, so it is also known after its deck was renamed in Anki.
    has_guids = in_library and any(draft.guid for draft in source.drafts)
    everywhere = import_log.stamps_under(destination.folder) if has_guids else {}
    is_repeat = in_library and any(map(import_log.stamps, own))
    homes = _homes(destination) if has_guids or is_repeat else {}
    groups: dict[Path, list[NewCard]] = defaultdict(list)
    owners: dict[Path, Ownership] = {}
    for target, drafts in usual.items():
        earlier = import_log.stamps(target.path)
        cards = stamped_cards(drafts, everywhere or earlier, source)
        paths = _paths(cards, target.path, earlier, homes)
        is_afresh = force or not any(path.exists() for path, _ in groupby(paths))
        owned = (
            Ownership()
            if is_afresh
            else ownership(import_log, target.path, destination.source, cards)
        )
        stamps = dict(card.stamp for card in cards)
        import_log.record(target.path, stamps if force else earlier | stamps)
        keys = owned.own | stamps.keys() - owned.foreign
        import_log.record_source(target.path, destination.source, keys, is_afresh)
        for path, pairs in groupby(zip(paths, cards, strict=True), itemgetter(0)):
            groups[path] += map(itemgetter(1), pairs)
            owners.setdefault(path, owned)
    targets = {path: own.get(path) or Target(path, "", is_own=False) for path in groups}
    return {targets[path]._replace(owned=owners[path]): groups[path] for path in groups}


def _drafts_by_target(
    source: Source, destination: Destination, force: bool
) -> dict[Target, list[Draft]]:
    """By the names that the source gives its decks."""
    if not source.drafts:
        return {}
    if destination.file:
        title = source.title or destination.file.stem
        return {Target(destination.file, title): _with_deck_tags(source.drafts)}
    targets: dict[Path, Target] = {}

    @cache
    def target_of(deck: tuple[str, ...]) -> Target:
        if deck in _NO_DECK:
            deck = _deck_for_file(source, destination, force)
        path = _path_of(deck, destination)
        return targets.setdefault(
            Path(str(path).casefold()), Target(path, source.title or deck[-1])
        )

    by_deck: dict[Target, list[Draft]] = defaultdict(list)
    for deck, drafts in groupby(source.drafts, attrgetter("deck")):
        by_deck[target_of(deck)] += drafts
    return by_deck


def _path_of(deck: tuple[str, ...], destination: Destination) -> Path:
    return destination.path_of("/".join(map(file_name, deck[:_DEEPEST_SUBDECK])))


def _deck_for_file(source: Source, destination: Destination, force: bool) -> tuple[str, ...]:
    """The file's name, or `FOLDER/NAME` if an unrelated file of that name has the deck."""
    import_log, file = destination.import_log, destination.source.resolve()
    stem, folder = destination.source.stem, file.parent.name
    numbered = ((f"{folder}-{number}", stem) for number in count(2))
    if file in import_log.sources(_path_of((folder, stem), destination)):
        return folder, stem
    for deck in chain([(stem,), (folder, stem)], numbered):
        path = _path_of(deck, destination)
        sources = import_log.sources(path)
        if force or not sources or file in sources or any(draft.guid for draft in source.drafts):
            break
        # A copy of the drafts, since stamping changes their ids and notes their repeats.
        drafts = [draft._replace(fields=dict(draft.fields)) for draft in source.drafts]
        cards = stamped_cards(drafts, {}, Source())
        if not path.exists() or any(
            is_mostly_the_same(import_log, path, keys, cards) for keys in sources.values()
        ):
            break
    return deck


def _paths(cards: list[NewCard], usual: Path, earlier: Stamps, homes: _Homes) -> list[Path]:
    """Each card stays where the user has put it. If most have moved, the rest follow."""
    if not homes:
        return [usual] * len(cards)
    found = [_home(card, usual, earlier, homes) for card in cards]
    moved = Counter(filter(None, found))
    if not usual.exists() and moved.total() > len(cards) / 2:
        [(usual, _)] = moved.most_common(1)
    return [path or usual for path in found]


def _home(card: NewCard, usual: Path, earlier: Stamps, homes: _Homes) -> Path | None:
    key = card.stamp.key
    if key not in homes:
        return None
    # Without a GUID, the key is only the question, which an unrelated deck may ask too.
    paths = [path for path, digest in homes[key] if card.draft.guid or digest == earlier.get(key)]
    is_at_home = any(path == usual for path, _ in homes[key])
    return usual if is_at_home else next(iter(paths), None)


def file_name(name: str) -> str:
    """A name that every system allows, and that stays in its folder."""
    start = _NOT_IN_A_FILE_NAME.sub(" ", name).encode(errors="replace")[:_LONGEST_NAME_BYTES]
    safe = start.decode(errors="ignore").strip(". ") or "untitled"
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


def _homes(destination: Destination) -> _Homes:
    """Where each imported card now lives, for the user may have renamed or split its deck."""
    homes = defaultdict(list)
    for path, text in destination.own_decks():
        for stamp in stamps_in(text):
            homes[stamp.key].append((path, stamp.digest))
    return homes
