"""What a card's `needs` name, and what is wrong with them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import TypeVar

from flashtree.decks.library import DeckFile, comparable
from flashtree.decks.model import Card, Deck, Problem
from flashtree.errors import suggestion

Key = TypeVar("Key")
_Node = tuple[DeckFile, str]  # a card, by its deck and id

_MOST_NAMES_SHOWN = 8
_MOST_NAMES_COMPARED = 2000


def deck_meant(name: str, own: Key, decks: Mapping[Key, tuple[str, str]]) -> Key | None:
    """The deck that DECK means in a `DECK/ID` of the deck `own`, given each one's place and name.

    A deck in the same folder comes first, so that a course works wherever it is put.
    """
    if not name:
        return own
    own_path, folders = set(decks[own][0].split("/")), decks[own][1].split("/")[:-1]
    for depth in range(len(folders), -1, -1):
        wanted = comparable("/".join([*folders[:depth], name]))
        if found := [key for key, (_, known) in decks.items() if comparable(known) == wanted]:
            return max(found, key=lambda key: len(own_path & set(decks[key][0].split("/"))))
    return None


def need_problems(
    decks: Mapping[DeckFile, Deck], library: Sequence[DeckFile], read: Callable[[DeckFile], Deck]
) -> list[Problem]:
    """Each need of these decks' cards that names no card, and each circle that they are in."""
    graph = _Graph([*decks, *library], read)
    problems = []
    for node in _cards_with_needs(decks):
        for written in graph.card(node).needs:
            if fault := graph.fault(node[0], written):
                problems.append(graph.problem(node, fault))
    return problems + _circle_problems(decks, graph)


def circle_problems(
    decks: Mapping[DeckFile, Deck], library: Sequence[DeckFile], read: Callable[[DeckFile], Deck]
) -> list[Problem]:
    return _circle_problems(decks, _Graph([*decks, *library], read))


def _circle_problems(decks: Mapping[DeckFile, Deck], graph: "_Graph") -> list[Problem]:
    problems = []
    for circle in _circles(_cards_with_needs(decks), graph.needs_of):
        if own := [at for at, (file, _) in enumerate(circle) if file in decks]:
            circle = circle[own[0] :] + circle[: own[0] + 1]
            problems.append(graph.problem(circle[0], _circle_message(circle)))
    return problems


def _cards_with_needs(decks: Mapping[DeckFile, Deck]) -> list[_Node]:
    return [(file, card.id) for file, deck in decks.items() for card in deck.cards if card.needs]


def lesson_for(
    file: DeckFile, card: Card, library: Sequence[DeckFile], read: Callable[[DeckFile], Deck]
) -> tuple[DeckFile, Card] | None:
    """The card itself if it has a lesson, or else that of its first need, with its deck."""
    graph, met = _Graph([file, *library], read), set()
    node: _Node | None = file, card.id
    with suppress(KeyError):  # the card has just left its deck
        while node and node not in met:
            if graph.card(node).lesson:
                return node[0], graph.card(node)
            met.add(node)
            node = next(graph.needs_of(node), None)
    return None


class _Graph:
    """Reads another deck only when a need leads there."""

    def __init__(self, files: Sequence[DeckFile], read: Callable[[DeckFile], Deck]) -> None:
        self._names = {file: (file.place, file.name) for file in files}
        self._read = cache(read)
        self._cards = cache(lambda file: {card.id: card for card in self._read(file).cards})
        self._deck = cache(lambda name, own: deck_meant(name, own, self._names))

    def card(self, node: _Node) -> Card:
        return self._cards(node[0])[node[1]]

    def needs_of(self, node: _Node) -> Iterator[_Node]:
        for written in self.card(node).needs:
            deck, _, name = written.rpartition("/")
            if (file := self._deck(deck, node[0])) and name in self._cards(file):
                yield file, name

    def fault(self, own: DeckFile, written: str) -> str | None:
        deck, _, name = written.rpartition("/")
        if not (file := self._deck(deck, own)):
            near = suggestion(deck, (known.name for known in self._names))
            return f"This card needs `{written}`, but there is no deck `{deck}`.{near}"
        cards, content = self._cards(file), self._read(file)
        # A broken card is reported as that.
        if name in cards or not content.readable or any(c.id == name for c in content.broken_cards):
            return None
        near = suggestion(name, islice(cards, _MOST_NAMES_COMPARED))
        fix = near or ("" if deck else " For a card of another deck, write DECK/ID.")
        return f"This card needs `{written}`, but `{file.name}` has no card with that id.{fix}"

    def problem(self, node: _Node, message: str) -> Problem:
        card = self.card(node)
        return Problem(str(node[0].path), (card.key_lines or {}).get("needs", card.line), message)


def _circles(
    starts: Sequence[_Node], needs_of: Callable[[_Node], Iterator[_Node]]
) -> Iterator[list[_Node]]:
    """Search depth first, on a stack of its own. No card is in two of the circles given."""
    finished: set[_Node] = set()
    for start in starts:
        path = {} if start in finished else {start: needs_of(start)}
        while path:
            node = next(reversed(path))
            need = next(path[node], None)
            if need is None:
                finished.add(path.popitem()[0])
            elif need in path:
                circle = [path.popitem()[0]]
                while circle[-1] != need:
                    circle.append(path.popitem()[0])
                finished.update(circle)
                yield circle[::-1]
            elif need not in finished:
                path[need] = needs_of(need)


def _circle_message(circle: Sequence[_Node]) -> str:
    names = [name if file == circle[0][0] else f"{file.name}/{name}" for file, name in circle]
    if len(names) > _MOST_NAMES_SHOWN:
        names[_MOST_NAMES_SHOWN - 2 : -1] = ["…"]
    return (
        f"These needs go round in a circle, so the cards would wait for ever: {' → '.join(names)}. "
        "Remove one of them."
    )
