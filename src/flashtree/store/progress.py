"""The open progress database, and which of its decks a command is about."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

from flashtree.decks.library import DeckFile
from flashtree.store.database import connect
from flashtree.store.schema import MIGRATIONS

IN_SCOPE = "cards.position IS NOT NULL AND cards.deck IN scope"
"""SQL condition: the card can be read, and is in a deck that the command is about."""


class Progress:
    def __init__(self, path: Path) -> None:
        self.db: sqlite3.Connection = connect(path, MIGRATIONS)
        self.db.create_function("casefold", 1, str.casefold, deterministic=True)
        self.db.execute("PRAGMA temp_store = MEMORY")
        self.db.execute("CREATE TEMP TABLE scope (deck INTEGER PRIMARY KEY)")
        self.files: dict[int, DeckFile] = {}  # by deck id, in library order
        self.library: set[str] = set()  # the places of the library's decks, in scope or not
        self.has_every_deck = False  # so that a query need not ask whether a card is in scope

    def focus(self, files: Sequence[DeckFile]) -> None:
        """Limit queries to these decks, which `sync` has seen."""
        ids = dict(self.db.execute("SELECT place, id FROM decks WHERE digest IS NOT NULL"))
        self.files = {ids[file.place]: file for file in files if file.place in ids}
        self.has_every_deck = len(self.files) == len(ids)
        self.db.execute("DELETE FROM scope")
        self.db.executemany("INSERT INTO scope VALUES (?)", [(deck,) for deck in self.files])

    def close(self) -> None:
        self.db.close()
