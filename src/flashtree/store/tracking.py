"""Keep each card's progress attached to it while the decks are edited."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from flashtree.decks.identity.recognition import recognise
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Deck
from flashtree.store import inferences, log
from flashtree.store.database import transaction
from flashtree.store.placements import (
    CONTENT,
    PLACEMENT,
    Placement,
    add_cards,
    deck_id,
    deck_places,
    place_cards,
    placements_of,
    snapshots,
)


class Edit(NamedTuple):
    """A deck file that changed. A file that is gone has no digest and an empty deck."""

    file: DeckFile
    digest: str | None
    deck: Deck


def follow_edits(db: sqlite3.Connection, edits: Sequence[Edit]) -> int:
    """Bring `cards` in step with the edits, and count the cards with progress that vanished."""
    with transaction(db):
        changes = _Changes(db)
        for edit in edits:
            changes.compare(edit)
        changes.follow_arrivals()
        return changes.let_go()


class _Changes:
    """The cards that the edits took away and brought, each struck off once it is accounted for."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._decks: dict[int, Deck] = {}
        self._continued: set[str] = set()  # the places where some card stands as it did
        self._departures: dict[int, Placement] = {}  # by card
        self._arrivals: dict[int, Placement] = {}  # by a running number

    def compare(self, edit: Edit) -> None:
        """Note what differs in one deck. Most cards have at most changed their line."""
        deck = deck_id(self._db, edit.file.place, edit.file.name)
        update = "UPDATE decks SET name = ?, digest = ? WHERE id = ?"
        self._db.execute(update, (edit.file.name, edit.digest, deck))
        self._decks[deck] = edit.deck

        known = self._select("deck = ? AND NOT orphaned ORDER BY position", deck)
        by_content = {old[CONTENT]: card for card, old in known.items()}
        shifted = []
        for new in placements_of(deck, edit.deck):
            card = by_content.pop(new[CONTENT], None)
            if card is None:
                self._arrivals[len(self._arrivals)] = new
                continue
            self._continued.add(edit.file.place)
            if known.pop(card) != new:
                shifted.append((new.position, new.line, card))
        self._db.executemany("UPDATE cards SET position = ?, line = ? WHERE id = ?", shifted)
        self._departures |= known

    def follow_arrivals(self) -> None:
        """Give each arrival the progress that is its own, and add the rest as new cards."""
        decks = deck_places(self._db)
        after = {number: new.snapshot(*decks[new.deck]) for number, new in self._arrivals.items()}
        for number, card in inferences.take_back(self._db, after).items():
            stand_in = self._select("id = ? AND position IS NOT NULL", card)
            place_cards(self._db, [(card, self._arrivals.pop(number))])
            del after[number]
            if not self._departures.pop(card, None):
                add_cards(self._db, stand_in.values())  # it stays, as a new card

        before = {card: old.snapshot(*decks[old.deck]) for card, old in self._departures.items()}
        before |= snapshots(self._db, "orphaned")
        pairs = recognise(before, after, self._continued)
        place_cards(self._db, ((card, self._arrivals.pop(n)) for n, card in pairs.items()))
        inferences.remember(self._db, ((card, before[card], after[n]) for n, card in pairs.items()))
        for card in pairs.values():
            self._departures.pop(card, None)
        add_cards(self._db, self._arrivals.values())

    def let_go(self) -> int:
        """A broken card's progress waits where it is. A vanished card's becomes an orphan."""
        broken = {
            (deck, text)
            for deck, content in self._decks.items()
            for card in content.broken_cards
            for text in card
            if text
        }
        unplace = "UPDATE cards SET position = NULL, orphaned = ? WHERE id = ?"
        vanished = set()
        for card, old in self._departures.items():
            is_broken = (old.deck, old.name) in broken or (old.deck, old.question) in broken
            if is_broken or not self._decks[old.deck].readable:
                self._db.execute(unplace, (False, card))
            elif log.has_entries(self._db, card):
                self._db.execute(unplace, (True, card))
                vanished.add(card)
            else:
                self._db.execute("DELETE FROM cards WHERE id = ?", (card,))
        return len(vanished - inferences.pass_to_copies(self._db)) if self._departures else 0

    def _select(self, condition: str, *values: int) -> dict[int, Placement]:
        rows = self._db.execute(f"SELECT id, {PLACEMENT} FROM cards WHERE {condition}", values)
        return {row[0]: Placement._make(row[1:]) for row in rows}
