"""Pair old things with new ones, a rule at a time, and never where there is a choice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Generic, TypeVar

Thing = TypeVar("Thing")

_MOST_RIVALS = 8


class Pairing(Generic[Thing]):
    def __init__(
        self,
        before: Mapping[int, Thing],
        after: Mapping[int, Thing],
        words: Callable[[Thing], set[str]],
    ) -> None:
        self.old, self.new = dict(before), dict(after)  # those still unpaired
        self.pairs: dict[int, int] = {}  # new to old
        self._words = words

    def in_order(self, key: Callable[[Thing], Hashable]) -> None:
        """Pair things that nothing tells apart, the first with the first."""
        for olds, news in self._groups(key):
            for old, new in zip(olds, news, strict=False):
                self._join(old, new)

    def if_unique(
        self, key: Callable[[Thing], Hashable], test: Callable[[Thing, Thing], bool] | None = None
    ) -> None:
        """Pair things that share a key and pass the test, where neither has another partner."""
        for olds, news in self._groups(key):
            links = [
                (old, new)
                for old, new in self._candidates(olds, news)
                if test is None or test(self.old[old], self.new[new])
            ]
            if len(links) > 1:
                old_links, new_links = map(Counter, zip(*links, strict=True))
                links = [(old, new) for old, new in links if old_links[old] == new_links[new] == 1]
            for old, new in links:
                self._join(old, new)

    def _groups(self, key: Callable[[Thing], Hashable]) -> list[tuple[list[int], list[int]]]:
        """A key of None belongs to no group."""
        if not (self.old and self.new):
            return []
        groups: dict[Hashable, tuple[list[int], list[int]]] = {}
        for number, thing in self.old.items():
            groups.setdefault(key(thing), ([], []))[0].append(number)
        groups.pop(None, None)
        for number, thing in self.new.items():
            if group := groups.get(key(thing)):
                group[1].append(number)
        return [group for group in groups.values() if group[1]]

    def _candidates(self, olds: list[int], news: list[int]) -> Iterator[tuple[int, int]]:
        """Every pair in a small group. In a large one, to stay linear, those with a rare word."""
        if len(news) <= _MOST_RIVALS:
            yield from ((old, new) for old in olds for new in news)
            return
        holders = defaultdict(list)
        for new in news:
            for word in self._words(self.new[new]):
                holders[word].append(new)
        for old in olds:
            lists = (holders.get(word, []) for word in self._words(self.old[old]))
            rivals = {new for found in lists if len(found) <= _MOST_RIVALS for new in found}
            yield from ((old, new) for new in rivals)

    def _join(self, old: int, new: int) -> None:
        self.pairs[new] = old
        del self.old[old], self.new[new]
