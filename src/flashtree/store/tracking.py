"""Keep each card's progress attached to it while the decks are edited."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from flashtree.decks.identity.pairing import mostly_the_same
from flashtree.decks.identity.recognition import recognise
from flashtree.decks.identity.snapshot import CardSnapshot
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Deck
from flashtree.decks.reader import collector_paused
from flashtree.store import log, needs, orphans, plans
from flashtree.store.database import transaction
from flashtree.store.placements import (
    CONTENT,
    PLACEMENT,
    Placement,
    add_cards,
    deck_id,
    place_cards,
    placements_of,
    select,
    snapshots,
)


class Edit(NamedTuple):
    """A deck file that changed. A file that is gone has no digest and an empty deck."""

    file: DeckFile
    digest: str | None
    deck: Deck


def follow_edits(
    db: sqlite3.Connection, edits: Sequence[Edit], outside: Collection[str] = ()
) -> int:
    """Bring `cards` in step with the edits, and count the new orphans that have no suggestion.

    `outside` holds the places of known decks that are not in today's library.
    """
    with transaction(db), collector_paused():
        changes = _Changes(db)
        for edit in edits:
            changes.compare(edit)
        vanished = changes.settle(outside)
        needs.resolve(db)
        return vanished


class _Changes:
    """The cards that the edits took away and brought."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._decks: dict[int, Deck] = {}
        self._unchanged: dict[str, set[str]] = {}  # the names in each place that stand as they did
        self._departures: dict[int, Placement] = {}  # by card
        self._arrivals: dict[int, Placement] = {}  # by a running number

    def compare(self, edit: Edit) -> None:
        """Note what differs in one deck. Most cards have at most changed their line."""
        deck = deck_id(self._db, edit.file.place, edit.file.name)
        update = "UPDATE decks SET name = ?, digest = ? WHERE id = ?"
        self._db.execute(update, (edit.file.name, edit.digest, deck))
        self._decks[deck] = edit.deck

        query = f"SELECT id, {PLACEMENT} FROM cards WHERE deck = ? AND NOT orphaned"
        rows = self._db.execute(query, (deck,))
        known = {row[1 + CONTENT :]: row[: 1 + CONTENT] for row in rows}
        unchanged = self._unchanged[edit.file.place] = set()
        shifted = []
        for new in placements_of(self._db, deck, edit.deck):
            if (old := known.pop(new[CONTENT:], None)) is None:
                self._arrivals[len(self._arrivals)] = new
                continue
            unchanged.add(new.name)
            if old[1:] != new[:CONTENT]:
                shifted.append((new.position, new.line, old[0]))
        self._db.executemany("UPDATE cards SET position = ?, line = ? WHERE id = ?", shifted)
        for content, (card, *where) in sorted(known.items(), key=lambda item: item[1][-1]):
            self._departures[card] = Placement._make((*where, *content))

    def settle(self, outside: Collection[str]) -> int:
        """Move progress where that is certain, and suggest a move where it is likely."""
        db, departures = self._db, self._departures
        if not (departures or self._arrivals):
            return 0
        before = snapshots(db, departures) | snapshots(db, select(db, "orphaned"), lost=True)
        after = snapshots(db, self._arrivals) if before else {}
        pairs = recognise(before, after, self._unchanged)
        plans.follow_decks(db, self._offshoots(pairs))
        place_cards(db, ((card, self._arrivals.pop(n)) for n, card in pairs.items()))
        vanished = self._let_go({n: before[n] for n in departures.keys() - pairs.values()})
        new_cards = add_cards(db, list(self._arrivals.values()))

        if after:
            arrivals = dict(zip(new_cards, (after[n] for n in self._arrivals), strict=True))
            orphans.suggest_among(db, before, arrivals)
        if departures:
            vanished -= orphans.pass_to_copies(db, outside)
            orphans.suggest_earlier_cards(db, {card: before[card] for card in vanished})
        if any(old.cloze for old in departures.values()):
            db.execute("DELETE FROM clozes WHERE id NOT IN (SELECT cloze FROM cards WHERE cloze)")
        return len(orphans.lacking_suggestion(db, vanished))

    def _offshoots(self, pairs: Mapping[int, int]) -> list[tuple[int, int]]:
        """Each deck that most of another's cards have just come from, and that other."""
        moved = defaultdict(set)
        for number, card in pairs.items():
            old, new = self._departures.get(card), self._arrivals[number]
            if old and old.deck != new.deck:
                moved[old.deck, new.deck].add(new.position)
        return [
            (old, new)
            for (old, new), cards in moved.items()
            if mostly_the_same(len(cards), len(self._decks[new].cards))
        ]

    def _let_go(self, cards: Mapping[int, CardSnapshot]) -> set[int]:
        """A broken card's progress waits where it is. A vanished card's becomes an orphan."""
        broken = {
            (deck, text)
            for deck, content in self._decks.items()
            for card in content.broken_cards
            for text in card
            if text
        }
        waiting, vanished, unstudied = [], set(), []
        for card, old in cards.items():
            deck = self._departures[card].deck
            written = old.answer if old.variant == "reverse" else old.cloze or old.question
            is_broken = (deck, old.name) in broken or (deck, written) in broken
            if is_broken or not self._decks[deck].readable:
                waiting.append(card)
            elif log.has_entries(self._db, card):
                vanished.add(card)
            else:
                unstudied.append(card)
        unplace = "UPDATE cards SET position = NULL, orphaned = ? WHERE id = ?"
        self._db.executemany(unplace, ((card in vanished, card) for card in (*waiting, *vanished)))
        self._db.executemany("DELETE FROM cards WHERE id = ?", zip(unstudied))
        return vanished
