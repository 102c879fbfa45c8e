"""Pair old things with new ones, one kind of evidence at a time."""

from collections.abc import Callable, Hashable, Mapping
from typing import Generic, TypeVar

Thing = TypeVar("Thing")


def mostly_the_same(shared: int, cards: int, but_one: bool = False) -> bool:
    """Whether two decks are one: they share most of these cards.

    With `but_one`, most of the others, so that even a deck of two can have a card changed.
    """
    return shared > 0 and 2 * shared > (cards - 1 if but_one else cards)


class Pairing(Generic[Thing]):
    def __init__(self, before: Mapping[int, Thing], after: Mapping[int, Thing]) -> None:
        self.old, self.new = dict(before), dict(after)  # those still unpaired
        self.pairs: dict[int, int] = {}  # new to old

    def in_order(self, key: Callable[[Thing], Hashable]) -> None:
        """Pair things that share a key, the first with the first."""
        for olds, news in self.groups(key):
            for old, new in zip(olds, news, strict=False):
                self.join(old, new)

    def if_unique(
        self, key: Callable[[Thing], Hashable], test: Callable[[Thing, Thing], bool] | None = None
    ) -> None:
        """Pair two things that alone share a key, and pass the test."""
        for (old, *old_rivals), (new, *new_rivals) in self.groups(key):
            if not (old_rivals or new_rivals) and (not test or test(self.old[old], self.new[new])):
                self.join(old, new)

    def groups(self, key: Callable[[Thing], Hashable]) -> list[tuple[list[int], list[int]]]:
        """The unpaired old and new things that share each key. None is no key."""
        if not (self.old and self.new):
            return []
        olds: dict[Hashable, list[int]] = {}
        news: dict[Hashable, list[int]] = {}
        for number, thing in self.old.items():
            if (found := key(thing)) is not None:
                olds.setdefault(found, []).append(number)
        for number, thing in self.new.items() if olds else ():
            if (found := key(thing)) in olds:
                news.setdefault(found, []).append(number)
        return [(olds[found], numbers) for found, numbers in news.items()]

    def join(self, old: int, new: int) -> None:
        self.pairs[new] = old
        del self.old[old], self.new[new]
