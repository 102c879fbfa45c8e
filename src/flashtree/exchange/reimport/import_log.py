"""Which cards earlier imports brought, so that one that the user deleted can stay away."""

import json
from collections.abc import Set
from pathlib import Path
from typing import Any

from flashtree.decks.writing.atomic import write_atomically
from flashtree.errors import FlashtreeError
from flashtree.exchange.reimport.provenance import Stamps

_SOURCES = "sources"  # beside the decks' paths: for each deck, the keys that each file brought
_INSTALLED = "installed"  # and for each installed deck, what its source last gave


class ImportLog:
    """The stamps that were meant for each deck file, wherever the cards have gone since."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            stored = json.loads(path.read_bytes()) if path.exists() else {}
        except ValueError as error:
            raise FlashtreeError(
                f"{path} is damaged. Delete it: it only tells your edits and deletions from the "
                "changes in what you import again."
            ) from error
        self._sources: dict[str, dict[str, list[str]]] = stored.pop(_SOURCES, {})
        self._installed: dict[str, dict[str, Any]] = stored.pop(_INSTALLED, {})
        self._decks: dict[str, Stamps] = stored

    def stamps(self, deck: Path) -> Stamps:
        return self._decks.get(self._name(deck), {})

    def stamps_under(self, folder: Path) -> Stamps:
        home, folder = self._path.parent.resolve(), folder.resolve()
        inside = (self._decks[name] for name in self._decks if (home / name).is_relative_to(folder))
        return {key: digest for stamps in inside for key, digest in stamps.items()}

    def record(self, deck: Path, stamps: Stamps) -> None:
        self._decks[self._name(deck)] = stamps

    def sources(self, deck: Path) -> dict[Path, list[str]]:
        return {Path(path): keys for path, keys in self._sources.get(self._name(deck), {}).items()}

    def record_source(self, deck: Path, source: Path, keys: Set[str], is_alone: bool) -> None:
        """These keys are the source's, and no other's."""
        others = {} if is_alone else self.sources(deck)
        rest = {
            str(path): [key for key in held if key not in keys] for path, held in others.items()
        }
        rest[str(source.resolve())] = sorted(keys)
        self._sources[self._name(deck)] = {path: held for path, held in rest.items() if held}

    def installed(self, deck: Path) -> dict[str, Any]:
        return self._installed.get(self._name(deck), {})

    def record_installed(self, deck: Path, record: dict[str, Any]) -> None:
        self._installed[self._name(deck)] = record

    def save(self) -> None:
        stored = {**self._decks, _SOURCES: self._sources, _INSTALLED: self._installed}
        write_atomically(self._path, json.dumps(stored).encode())

    def _name(self, deck: Path) -> str:
        """Relative where it can be, so that the whole home can move."""
        deck, home = deck.resolve(), self._path.parent.resolve()
        return (deck.relative_to(home) if deck.is_relative_to(home) else deck).as_posix()
