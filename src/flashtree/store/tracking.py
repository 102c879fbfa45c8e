"""Keep each card's progress attached to it while the decks are edited."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from flashtree.decks.library import DeckFile
from flashtree.decks.model import Deck
from flashtree.decks.recognition import recognise
from flashtree.store import inferences
from flashtree.store.database import transaction
from flashtree.store.placements import (
    CONTENT,
    PLACEMENT,
    Placement,
    add_cards,
    deck_id,
    place_cards,
    placements_of,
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
        changes.hand_back_inferred()
        changes.follow_recognised()
        add_cards(db, changes.arrivals.values())
        return changes.let_go()


class _Changes:
    """The cards that the edits took away and brought, each struck off once it is accounted for."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._decks: dict[int, Deck] = {}
        self._continued: set[str] = set()  # the places where some card stands as it did
        self._departures: dict[int, Placement] = {}  # by card
        self.arrivals: dict[int, Placement] = {}  # by a running number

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
                self.arrivals[len(self.arrivals)] = new
                continue
            self._continued.add(edit.file.place)
            if known.pop(card) != new:
                shifted.append((new.position, new.line, card))
        self._db.executemany("UPDATE cards SET position = ?, line = ? WHERE id = ?", shifted)
        self._departures |= known

    def hand_back_inferred(self) -> None:
        for number, card in inferences.take_back(self._db, self.arrivals).items():
            stand_in = self._select("id = ? AND position IS NOT NULL", card)
            place_cards(self._db, [(card, self.arrivals.pop(number))])
            if not self._departures.pop(card, None):
                add_cards(self._db, stand_in.values())  # it stays, as a new card

    def follow_recognised(self) -> None:
        if not self.arrivals:
            return
        decks = self._db.execute("SELECT id, place, name FROM decks")
        names = {deck: (place, name) for deck, place, name in decks}
        after = {number: new.sighting(*names[new.deck]) for number, new in self.arrivals.items()}
        before = {
            card: old.sighting(*names[old.deck], lost=card not in self._departures)
            for card, old in (self._departures | self._select("orphaned")).items()
        }
        pairs = recognise(before, after, self._continued)
        place_cards(self._db, ((card, self.arrivals.pop(n)) for n, card in pairs.items()))
        inferences.remember_rewordings(
            self._db, ((c, before[c], after[n]) for n, c in pairs.items())
        )
        for card in pairs.values():
            self._departures.pop(card, None)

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
        vanished = {}
        for card, old in self._departures.items():
            is_broken = (old.deck, old.name) in broken or (old.deck, old.question) in broken
            if is_broken or not self._decks[old.deck].readable:
                self._db.execute(unplace, (False, card))
            elif self._db.execute("SELECT 1 FROM log WHERE card = ?", (card,)).fetchone():
                self._db.execute(unplace, (True, card))
                vanished[card] = old
            else:
                self._db.execute("DELETE FROM cards WHERE id = ?", (card,))
        return len(vanished) - inferences.pass_to_copies(self._db, vanished)

    def _select(self, condition: str, *values: int) -> dict[int, Placement]:
        rows = self._db.execute(f"SELECT id, {PLACEMENT} FROM cards WHERE {condition}", values)
        return {row[0]: Placement._make(row[1:]) for row in rows}
