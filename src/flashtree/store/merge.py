"""Join another machine's log to this one. The result is the same in either order, or twice."""

import sqlite3
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from flashtree.decks.recognition import Sighting, recognise
from flashtree.scheduling.model import Rules
from flashtree.store import log
from flashtree.store.backups import attached
from flashtree.store.progress import Progress
from flashtree.store.tracking import PLACEMENT, Placement, add_orphan


class Merged(NamedTuple):
    added: int  # log entries
    undone: int
    cards: int  # whose state was rebuilt
    orphans: int  # cards that came with progress, and are in no deck here


def merge(progress: Progress, copy: Path, rules: Rules) -> Merged:
    db = progress.db
    with attached(db, copy):
        counterpart, changed = _counterparts(db)
        studied = {card for (card,) in db.execute("SELECT DISTINCT card FROM other.log")}
        strangers = sorted(studied - counterpart.keys())
        counterpart |= {card: _adopt_as_orphan(db, card) for card in strangers}

        db.execute("INSERT OR IGNORE INTO main.undone SELECT id FROM other.undone")
        taken_back = "FROM main.log WHERE id IN (SELECT id FROM other.undone)"
        changed |= {card for (card,) in db.execute(f"SELECT card {taken_back}")}
        undone = db.execute(f"DELETE {taken_back}").rowcount

        added = _copy_entries(db, counterpart, changed)
        log.replay(db, changed, rules)
        db.execute(
            "DELETE FROM main.cards WHERE orphaned AND id NOT IN (SELECT card FROM main.log)"
        )
    return Merged(added, undone, len(changed), len(strangers))


def _counterparts(db: sqlite3.Connection) -> tuple[dict[int, int], set[int]]:
    """Which card here each card there is, and which cards here were joined on learning it.

    A shared log entry is proof. Without one, cards are recognised as they are after an edit.
    """
    here, there = _sightings(db, "main"), _sightings(db, "other")
    counterpart = {theirs: ours for ours, theirs in recognise(there, here).items()}
    proven = defaultdict(set)
    shared = (
        "SELECT DISTINCT theirs.card, ours.card FROM other.log theirs JOIN main.log ours USING (id)"
    )
    for theirs, ours in db.execute(shared):
        proven[theirs].add(ours)

    joined_to: dict[int, int] = {}
    for theirs, cards in proven.items():
        standing = sorted(card for card in cards if not here[card].lost)
        keeper = counterpart[theirs] = (
            standing[0] if standing else counterpart.get(theirs, min(cards))
        )
        while keeper in joined_to:
            keeper = joined_to[keeper]
        # Progress that is an orphan here, but was relinked there.
        for orphan in cards - {keeper} - set(standing) - joined_to.keys():
            db.execute("UPDATE main.log SET card = ? WHERE card = ?", (keeper, orphan))
            joined_to[orphan] = keeper
    for theirs in counterpart:
        while counterpart[theirs] in joined_to:
            counterpart[theirs] = joined_to[counterpart[theirs]]
    return counterpart, set(joined_to.values())


def _sightings(db: sqlite3.Connection, schema: str) -> dict[int, Sighting]:
    """Paths differ between machines, so a deck's name stands for its place."""
    names = dict(db.execute(f"SELECT id, name FROM {schema}.decks"))
    rows = db.execute(
        f"SELECT id, orphaned, {PLACEMENT} FROM {schema}.cards ORDER BY orphaned, position"
    )
    return {
        card: Placement(*fields).sighting(names[fields[0]], names[fields[0]], orphaned)
        for card, orphaned, *fields in rows
    }


def _adopt_as_orphan(db: sqlite3.Connection, card: int) -> int:
    """Keep the progress of a card that is not here, for when its deck arrives."""
    fields = db.execute(f"SELECT {PLACEMENT} FROM other.cards WHERE id = ?", (card,)).fetchone()
    place, name = db.execute(
        "SELECT place, name FROM other.decks WHERE id = ?", fields[:1]
    ).fetchone()
    return add_orphan(db, place, name, Placement(*fields))


def _copy_entries(db: sqlite3.Connection, counterpart: dict[int, int], changed: set[int]) -> int:
    rows = db.execute(f"""SELECT {log.COLUMNS} FROM other.log
        WHERE id NOT IN (SELECT id FROM main.log) AND id NOT IN (SELECT id FROM main.undone)""")
    added = 0
    while batch := rows.fetchmany(10_000):
        entries = [log.Entry(entry, counterpart[card], *rest) for entry, card, *rest in batch]
        log.insert(db, entries)
        changed.update(entry.card for entry in entries)
        added += len(entries)
    return added
