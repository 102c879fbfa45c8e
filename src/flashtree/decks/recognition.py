"""Pair the cards known before an edit with the cards found after it.

The surest evidence goes first, and a card that could pair with two others pairs with neither: an
orphan can be relinked, but progress on the wrong card goes unnoticed.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Set
from typing import NamedTuple

from flashtree.decks.resemblance import is_distinctive, is_reworded, is_touched_up, words

_SERIAL_ID = re.compile(r"[^\W\d]*[-_ ]?\d+|.")
_MOST_RIVALS = 8


class Sighting(NamedTuple):
    """A scheduled card as it stood in a deck."""

    place: str
    deck: str
    id: str  # empty unless the author gave one
    variant: str
    question: str
    answer: str
    detail: int  # a checksum of code and choices, to tell apart cards that read the same
    lost: bool = False  # it vanished before this edit


_Key = Callable[[Sighting], Hashable]
_Test = Callable[[Sighting, Sighting], bool]


def recognise(
    before: Mapping[int, Sighting], after: Mapping[int, Sighting], continued: Set[str] = frozenset()
) -> dict[int, int]:
    """Map the number of each card found after the edit to that of the same card before it.

    Unchanged cards may be left out of both, if `continued` names their places.
    """
    pairing = _Pairing(before, after, continued)
    pairing.pair(lambda card: card[:7], twins=True)
    pairing.pair(lambda card: (card.place, _text(card), card.detail), twins=True)
    pairing.pair(lambda card: (card.place, _text(card)))
    pairing.pair(lambda card: (card.deck, card.id, _text(card), card.detail), twins=True)
    pairing.pair(lambda card: (_text(card), card.detail))
    if not pairing.is_open:
        return pairing.pairs

    pairing.follow_moved_decks()
    pairing.pair(lambda card: (card.place, _text(card), card.detail), twins=True)
    pairing.pair(lambda card: (card.place, card.id, card.variant), _same_id_and_subject)
    pairing.pair(_text)
    pairing.pair(lambda card: (card.id, card.variant), _same_id_and_subject)
    pairing.pair(lambda card: (card.place, _side(card), card.question), _may_be_same)
    pairing.pair(lambda card: (_side(card), card.question), _similar_answers)
    pairing.pair_reworded(lambda card: (card.place, _side(card), card.answer))
    pairing.pair(lambda card: (card.place, card.id, card.variant), pairing.id_test())
    pairing.pair_reworded(lambda card: (_side(card), card.answer))
    return pairing.pairs


def _side(card: Sighting) -> bool:
    """A cloze number is left out, so that renumbering the blanks changes nothing."""
    return card.variant == "reverse"


def _text(card: Sighting) -> Hashable:
    return _side(card), card.question, card.answer


def _ids_differ(old: Sighting, new: Sighting) -> bool:
    return bool(old.id and new.id) and old.id != new.id


def _similar_answers(old: Sighting, new: Sighting) -> bool:
    return old.answer == new.answer or is_touched_up(old.answer, new.answer)


def _may_be_same(old: Sighting, new: Sighting) -> bool:
    return not _ids_differ(old, new) or _similar_answers(old, new)


def _same_id_and_subject(old: Sighting, new: Sighting) -> bool:
    if not old.id:
        return False
    if old.answer == new.answer and is_distinctive(old.answer):
        return True
    same_question = old.question == new.question or is_touched_up(old.question, new.question)
    return same_question and _similar_answers(old, new)


def _is_rewording(old: Sighting, new: Sighting) -> bool:
    if _ids_differ(old, new) or old.place != new.place:
        return is_touched_up(old.question, new.question)
    return is_reworded(old.question, new.question, old.answer)


class _Pairing:
    def __init__(
        self, before: Mapping[int, Sighting], after: Mapping[int, Sighting], continued: Set[str]
    ) -> None:
        self._before, self._after, self._continued = before, after, continued
        self._old, self._new = dict(before), dict(after)  # the cards still unpaired
        self.pairs: dict[int, int] = {}

    @property
    def is_open(self) -> bool:
        return bool(self._old and self._new)

    def pair(self, key: _Key, test: _Test | None = None, twins: bool = False) -> None:
        """Pair the cards that alone share a key. `twins` pairs identical ones in file order."""
        for olds, news in self._groups(key):
            if twins or len(olds) == len(news) == 1:
                for old, new in zip(olds, news, strict=False):
                    if test is None or test(self._old[old], self._new[new]):
                        self._join(old, new)

    def pair_reworded(self, key: _Key) -> None:
        for olds, news in self._groups(key):
            links = [
                (old, new)
                for old, new in self._candidates(olds, news)
                if _is_rewording(self._old[old], self._new[new])
            ]
            old_links, new_links = Counter(o for o, _ in links), Counter(n for _, n in links)
            for old, new in links:
                if old_links[old] == new_links[new] == 1:
                    self._join(old, new)

    def follow_moved_decks(self) -> None:
        """Treat the rest of a moved deck as standing where most of its cards went."""
        standing = self._continued | {card.place for card in self._after.values()}
        moved_to = {old: new for (old, new), _ in reversed(self._routes().most_common())}
        for number, card in self._old.items():
            if card.place not in standing and card.place in moved_to:
                self._old[number] = card._replace(place=moved_to[card.place])

    def id_test(self) -> _Test:
        """Whether an id alone vouches for a rewritten card. Unrelated decks share ids like `1`."""
        continued = self._continued | {new_place for _, new_place in self._routes()}
        sizes = Counter(card.place for card in self._before.values() if not card.lost)

        def test(old: Sighting, _: Sighting) -> bool:
            if not old.id or not _SERIAL_ID.fullmatch(old.id):
                return bool(old.id)
            return not old.lost and (old.place in continued or sizes[old.place] == 1)

        return test

    def _routes(self) -> Counter[tuple[str, str]]:
        return Counter(
            (self._before[old].place, self._after[new].place) for new, old in self.pairs.items()
        )

    def _groups(self, key: _Key) -> list[tuple[list[int], list[int]]]:
        if not self.is_open:
            return []
        groups: dict[Hashable, tuple[list[int], list[int]]] = {}
        for number, card in self._old.items():
            groups.setdefault(key(card), ([], []))[0].append(number)
        for number, card in self._new.items():
            if group := groups.get(key(card)):
                group[1].append(number)
        return [group for group in groups.values() if group[1]]

    def _candidates(self, olds: list[int], news: list[int]) -> Iterator[tuple[int, int]]:
        """Every pair in a small group. In a large one, to stay linear, those with a rare word."""
        if len(news) <= _MOST_RIVALS:
            yield from ((old, new) for old in olds for new in news)
            return
        holders = defaultdict(list)
        for new in news:
            for word in words(self._new[new].question):
                holders[word].append(new)
        for old in olds:
            lists = (holders.get(word, []) for word in words(self._old[old].question))
            rivals = {new for found in lists if len(found) <= _MOST_RIVALS for new in found}
            yield from ((old, new) for new in rivals)

    def _join(self, old: int, new: int) -> None:
        self.pairs[new] = old
        del self._old[old], self._new[new]
