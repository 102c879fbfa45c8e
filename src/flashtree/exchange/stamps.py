"""The `meta` line by which a later import knows a card, and whether it was edited since."""

import re
from typing import NamedTuple

from flashtree.exchange.model import Fields, Value, short_hash

_STAMP = re.compile(r"imported ([0-9a-f]{12})/([0-9a-f]{8})\b")


class Stamp(NamedTuple):
    key: str  # which card of the source this is
    digest: str  # of the card as it was imported

    def __str__(self) -> str:
        return f"imported {self.key}/{self.digest}"


def stamps_in(text: str) -> list[Stamp]:
    return [Stamp(*found) for found in _STAMP.findall(text)]


def digest_of(fields: Fields) -> str:
    """The same for a card as it is written and as it reads back, in any order of keys."""
    parts = [key + _spelled(value) for key, value in fields.items()]
    return short_hash("\x1e".join(sorted(parts)), size=4)


def _spelled(value: Value) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).lower()
    items = map("\x1d".join, value.items()) if isinstance(value, dict) else value
    return "\x1f".join(["", *items])
