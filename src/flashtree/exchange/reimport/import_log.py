"""Which cards earlier imports brought, so that one that the user deleted can stay away."""

import json
from pathlib import Path

from flashtree.decks.writing.atomic import write_atomically
from flashtree.errors import FlashtreeError
from flashtree.exchange.reimport.provenance import Stamps


class Ledger:
    """The stamps that were meant for each deck file, wherever the cards have gone since."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._decks: dict[str, Stamps] = json.loads(path.read_bytes()) if path.exists() else {}
        except ValueError as error:
            raise FlashtreeError(
                f"{path} is damaged. Delete it: it only keeps the cards that you deleted from "
                "being imported again."
            ) from error

    def stamps(self, deck: Path) -> Stamps:
        return self._decks.get(self._name(deck), {})

    def stamps_under(self, folder: Path) -> Stamps:
        home, folder = self._path.parent.resolve(), folder.resolve()
        inside = (self._decks[name] for name in self._decks if (home / name).is_relative_to(folder))
        return {key: digest for stamps in inside for key, digest in stamps.items()}

    def record(self, deck: Path, stamps: Stamps) -> None:
        self._decks[self._name(deck)] = stamps

    def save(self) -> None:
        write_atomically(self._path, json.dumps(self._decks).encode())

    def _name(self, deck: Path) -> str:
        """Relative where it can be, so that the whole home can move."""
        deck, home = deck.resolve(), self._path.parent.resolve()
        return (deck.relative_to(home) if deck.is_relative_to(home) else deck).as_posix()
