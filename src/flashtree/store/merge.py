"""Join another machine's log to this one. The result is the same in either order, or twice."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Set
from pathlib import Path
from typing import NamedTuple

from flashtree.decks.identity.recognition import recognise
from flashtree.scheduling.model import Rules
from flashtree.store import inferences, log, plans
from flashtree.store.backups import attached
from flashtree.store.placements import PLACEMENT, Placement, add_orphan, snapshots
from flashtree.store.progress import Progress


class Merged(NamedTuple):
    added: int  # log entries
    undone: int
    cards: int  # whose state was rebuilt
    orphans: int  # cards that came with progress, and are in no deck here


def merge(progress: Progress, copy: Path, rules: Rules) -> Merged:
    db = progress.db
    with attached(db, copy):
        # Going by id reads both indexes in order, which is several times quicker.
        db.execute("""CREATE TEMP TABLE fresh AS SELECT number, card FROM other.log WHERE id IN (
            SELECT id FROM other.log EXCEPT SELECT id FROM main.log
            EXCEPT SELECT id FROM main.undone ORDER BY id)""")
        studied = {card for (card,) in db.execute("SELECT card FROM fresh")}
        counterpart, changed = _counterparts(db, studied)
        strangers = sorted(studied - counterpart.keys())
        counterpart |= {card: _adopt_as_orphan(db, card) for card in strangers}
        changed |= {counterpart[card] for card in studied}

        rows = db.execute(
            f"SELECT {log.COLUMNS} FROM other.log WHERE number IN (SELECT number FROM fresh)"
        )
        log.insert(db, (log.Entry(entry, counterpart[card], *rest) for entry, card, *rest in rows))
        (added,) = db.execute("SELECT count(*) FROM fresh").fetchone()
        db.execute("DROP TABLE fresh")

        db.execute("INSERT OR IGNORE INTO main.undone SELECT id FROM other.undone")
        taken_back = "FROM main.log WHERE id IN (SELECT id FROM other.undone)"
        changed |= {card for (card,) in db.execute(f"SELECT card {taken_back}")}
        undone = db.execute(f"DELETE {taken_back}").rowcount

        log.replay(db, changed, rules)
        plans.merge_attached(db)
        db.execute("""DELETE FROM main.cards
            WHERE orphaned AND NOT EXISTS (SELECT 1 FROM main.log WHERE card = cards.id)""")
    return Merged(added, undone, len(changed), len(strangers))


def _counterparts(db: sqlite3.Connection, studied: set[int]) -> tuple[dict[int, int], set[int]]:
    """Which card here each of these cards there is, and the cards here that gained an orphan's log.

    A shared log entry is proof. Without one, cards are recognised as they are after an edit.
    """
    orphans = {card for (card,) in db.execute("SELECT id FROM main.cards WHERE orphaned")}
    proven = _sharing_entries(db)
    counterpart = {
        theirs: min(standing) for theirs, ours in proven.items() if (standing := ours - orphans)
    }
    if (studied | proven.keys()) - counterpart.keys():
        recognised = _recognised(db, (studied | proven.keys()) - counterpart.keys())
        counterpart = (
            {theirs: min(ours) for theirs, ours in proven.items()} | recognised | counterpart
        )

    joined_to: dict[int, int] = {}

    def keeper(card: int) -> int:
        while card in joined_to:
            card = joined_to[card]
        return card

    for theirs, ours in proven.items():  # an orphan here may have been relinked there
        target = keeper(counterpart[theirs])
        for orphan in (ours & orphans) - joined_to.keys() - {target}:
            db.execute("UPDATE main.log SET card = ? WHERE card = ?", (target, orphan))
            joined_to[orphan] = target
    counterpart = {theirs: keeper(ours) for theirs, ours in counterpart.items()}
    return counterpart, set(map(keeper, joined_to))


def _sharing_entries(db: sqlite3.Connection) -> dict[int, set[int]]:
    """For each card there that has fresh entries, or is an orphan here, the cards here."""
    shared = db.execute("""
        SELECT DISTINCT theirs.card, ours.card FROM other.log theirs JOIN main.log ours USING (id)
        WHERE theirs.card IN (
            SELECT card FROM fresh UNION
            SELECT other.log.card FROM main.log JOIN other.log USING (id)
            WHERE main.log.card IN (SELECT id FROM main.cards WHERE orphaned))""")
    cards = defaultdict(set)
    for theirs, ours in shared:
        cards[theirs].add(ours)
    return cards


def _recognised(db: sqlite3.Connection, wanted: Set[int]) -> dict[int, int]:
    """Cards there that read like cards here. Paths mean nothing between machines."""
    here = snapshots(db, "1")
    there = {
        card: seen._replace(place=f"other {seen.place}")
        for card, seen in snapshots(db, "1", "other").items()
    }
    pairs = {theirs: ours for ours, theirs in recognise(there, here).items()}
    # One question can be in two decks. Unless a whole deck goes by another name here, a card in
    # another deck may only borrow the progress, and only if it has none to mix it with.
    sizes = Counter(seen.place for seen in (*here.values(), *there.values()))
    routes = Counter((there[theirs].place, here[ours].place) for theirs, ours in pairs.items())
    for theirs, ours in list(pairs.items()):
        old, new = there[theirs], here[ours]
        if old.deck == new.deck or theirs not in wanted:
            continue
        if not log.has_entries(db, ours):
            inferences.remember(db, [(ours, old._replace(lost=True), new)])
        elif 2 * routes[old.place, new.place] <= max(sizes[old.place], sizes[new.place]):
            del pairs[theirs]
    return pairs


def _adopt_as_orphan(db: sqlite3.Connection, card: int) -> int:
    """Keep the progress of a card that is not here, for when its deck arrives."""
    seen = Placement(
        *db.execute(f"SELECT {PLACEMENT} FROM other.cards WHERE id = ?", (card,)).fetchone()
    )
    place, name = db.execute(
        "SELECT place, name FROM other.decks WHERE id = ?", (seen.deck,)
    ).fetchone()
    return add_orphan(db, place, name, seen)
