"""What a card's `needs` name, and what is wrong with them."""

from collections.abc import Mapping
from typing import TypeVar

from flashtree.decks.library import comparable

Key = TypeVar("Key")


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
