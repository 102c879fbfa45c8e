"""The `meta` line by which a later import knows a card, and whether it was edited since."""

import re
from collections import defaultdict
from typing import NamedTuple

from flashtree.decks.ids import DerivedIds
from flashtree.exchange.model import Draft, Fields, Source, prompt_of, short_hash

_STAMP = re.compile(r"imported ([0-9a-f]{12})/([0-9a-f]{8})\b")

Stamps = dict[str, str]
"""Each card's digest, by its key."""


class Stamp(NamedTuple):
    key: str  # which card of the source this is
    digest: str  # of the card as it was imported

    def __str__(self) -> str:
        return f"imported {self.key}/{self.digest}"


class NewCard(NamedTuple):
    draft: Draft
    stamp: Stamp
    came_before: bool = False  # in an earlier import

    @property
    def stamped(self) -> Fields:
        return {**self.draft.fields, "meta": str(self.stamp)}


def stamped_cards(drafts: list[Draft], earlier: Stamps, source: Source) -> list[NewCard]:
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
        cards.append(NewCard(draft, Stamp(key, digest), key in earlier))
    return cards


def stamps_in(text: str) -> list[Stamp]:
    return [Stamp(*found) for found in _STAMP.findall(text)]


def digest_of(fields: Fields) -> str:
    """The same for a card as it is written and as it reads back, in any order of keys."""
    parts = [
        key + (value.strip() if isinstance(value, str) else _spelled(value))
        for key, value in fields.items()
    ]
    parts.sort()
    return short_hash("\x1e".join(parts), 4)


def _spelled(value: bool | list[str] | dict[str, str]) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    items = map("\x1d".join, value.items()) if isinstance(value, dict) else value
    return "\x1f".join(["", *items])
