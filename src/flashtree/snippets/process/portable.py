"""Turns what an expression gave into plain data that can leave the child process."""

import math
from collections import deque
from collections.abc import Callable, ItemsView, Iterator, KeysView, Mapping, ValuesView
from numbers import Number
from typing import Any, NamedTuple, SupportsFloat

from flashtree.decks.model import Source
from flashtree.snippets.faults import CardFault

_MOST_PARTS = 200_000  # items and characters
_DEEPEST = 32
_LARGEST_INTEGER = 10**4000  # Python refuses to print much more


class Opaque(NamedTuple):
    """Any other object: how it prints, and its value if it is a number such as a Fraction."""

    text: str
    number: float | None = None


def portable(value: object, source: Source, unwrap: Callable[[Any], Any] = lambda x: x) -> Any:
    """Return `value` as scalars, lists, tuples, frozensets, dicts and `Opaque`."""
    parts = 0

    def fault(what: str) -> CardFault:
        return CardFault(source.line, f"`{source.text}` gives {what}.")

    def convert(item: Any, depth: int) -> Any:
        nonlocal parts
        item = unwrap(item)
        parts += 1 + (len(item) if isinstance(item, str) else 0)
        huge = isinstance(item, int) and abs(item) > _LARGEST_INTEGER
        if huge or parts > _MOST_PARTS or depth > _DEEPEST:
            raise fault("a value too large for a card")
        if isinstance(item, Opaque):
            convert(item.text, depth)
            return item
        if hasattr(item, "tolist") and not isinstance(item, type):  # numpy and pandas
            return convert(_from_array(item), depth)
        if isinstance(item, float) and math.isnan(item):
            raise fault("NaN. Look for a division of zero by zero, or empty data")
        for kind in (bool, int, float, str):
            if isinstance(item, kind):
                return kind(item)
        if item is None:
            return None
        if isinstance(item, Mapping):
            return {convert(k, depth + 1): convert(v, depth + 1) for k, v in item.items()}
        if isinstance(item, tuple):
            return tuple(convert(part, depth + 1) for part in item)
        if isinstance(item, set | frozenset):
            return frozenset(convert(part, depth + 1) for part in item)
        if isinstance(item, list | range | deque | KeysView | ValuesView | ItemsView | Iterator):
            return [convert(part, depth + 1) for part in item]
        if isinstance(item, Number) and isinstance(item, SupportsFloat):
            return Opaque(str(item), convert(float(item), depth))
        return convert(Opaque(str(item)), depth)

    return convert(value, 0)


def _from_array(array: Any) -> Any:
    if str(getattr(array, "dtype", "")) in ("float16", "float32"):
        array = array.astype(str).astype(float)  # widened directly, 0.1 becomes 0.10000000149
    return array.tolist()
