"""Replies that take no knowledge, or are plainly wrong. `check` hands them in to test a card."""

from collections.abc import Callable, Iterator, Sequence
from numbers import Number
from typing import Any, NamedTuple

from flashtree.replies.maths.noise import is_finite
from flashtree.replies.values import Value, leaves, same

GUESSES = ("0", "1")
_CHANGES: dict[str, Callable[[Any], Value]] = {
    "0": lambda _: 0,
    "1": lambda _: 1,
    "the answer's negative": lambda number: -number,
    "the answer's double": lambda number: 2 * number,
    "the answer's reciprocal": lambda number: 1 / number if number else number,
}


class Decoy(NamedTuple):
    name: str  # the same on every draw
    reply: str
    fix: str


def numeric_decoys(answers: Sequence[Value], typed: Callable[[Value], str]) -> Iterator[Decoy]:
    """Every number in the first answer is changed. A decoy that is one of the answers is none."""
    fix = "Ask for more digits with `decimals` or `tolerance`, or use other numbers."
    for name, change in _CHANGES.items():
        wrong = _changed(answers[0], change)
        can_be_typed = all(is_finite(n) for n in leaves(wrong) if isinstance(n, float | complex))
        if can_be_typed and not any(same(wrong, answer) for answer in answers):
            yield Decoy(name, typed(wrong), fix)


def _changed(value: Value, change: Callable[[Any], Value]) -> Value:
    if isinstance(value, list | tuple | frozenset):
        return type(value)(_changed(item, change) for item in value)
    if isinstance(value, dict):
        return {key: _changed(item, change) for key, item in value.items()}
    return change(value) if isinstance(value, Number) and not isinstance(value, bool) else value
