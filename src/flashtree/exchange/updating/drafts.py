"""Cards from another format as decks of pieces, like those of a flashtree deck."""

from itertools import groupby
from operator import attrgetter

from flashtree.decks.ids import DerivedIds
from flashtree.exchange.model import Draft, Source, prompt_of, short_hash
from flashtree.exchange.updating.destination import file_name
from flashtree.exchange.updating.pieces import Piece, SourceDeck, digest_of

_DEEPEST_SUBDECK = 8
_NO_DECK = {(), ("Default",)}


def drafted_decks(source: Source, name: str, as_one: bool) -> list[SourceDeck]:
    """`name` is for the deck of the cards that have none."""
    runs = [(deck, [*drafts]) for deck, drafts in groupby(source.drafts, attrgetter("deck"))]
    names = {deck for deck, _ in runs}
    if as_one or names <= _NO_DECK:
        for draft in source.drafts if as_one and len(names) > 1 else ():
            _tag_with_deck(draft)
        return [SourceDeck("", _pieces(source.drafts, source), source.title or name)]
    decks: dict[str, tuple[str, str, list[Draft]]] = {}
    for deck, drafts in runs:
        parts = (name,) if deck in _NO_DECK else deck
        path = "/".join(map(file_name, parts[:_DEEPEST_SUBDECK]))
        decks.setdefault(path.casefold(), (path, source.title or parts[-1], []))[2].extend(drafts)
    return [
        SourceDeck(path, _pieces(cards, source), title) for path, title, cards in decks.values()
    ]


def _tag_with_deck(draft: Draft) -> None:
    """Where several decks share one file, a tag says which each card came from."""
    tags = draft.fields.get("tags")
    if tag := "-".join("::".join(draft.deck).replace(",", " ").split()):
        draft.fields["tags"] = [*tags, tag] if isinstance(tags, list) else [tag]


def _pieces(drafts: list[Draft], source: Source) -> list[Piece]:
    """One deck's cards, less exact repeats, and with no id used twice."""
    cards = []
    first_place: dict[tuple[str, str], str] = {}
    uses: dict[str, int] = {}
    ids = DerivedIds()
    for draft in drafts:
        fields = draft.fields
        identity = draft.guid or str(fields.get("id") or draft.known_by or prompt_of(fields))
        digest = digest_of(fields)
        if (identity, digest) in first_place:
            source.leave_out(draft.place, f"it repeats {first_place[identity, digest]}")
            continue
        first_place[identity, digest] = draft.place
        if "id" in fields and (unique := ids.unique(str(fields["id"]))) != fields["id"]:
            fields["id"] = unique
            digest = digest_of(fields)
        uses[identity] = use = uses.get(identity, 0) + 1
        key = short_hash(identity if use == 1 else f"{identity} {use}")
        cards.append(Piece(key, digest, fields, draft=draft))
    return cards
