"""The columns of `cards` that say where a card stands and how it reads."""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from flashtree.decks.faces import faces_of
from flashtree.decks.identity.recognition import CardSnapshot
from flashtree.decks.model import Deck


class Placement(NamedTuple):
    deck: int
    position: int | None
    line: int
    name: str
    has_own_name: bool
    variant: str
    question: str
    answer: str
    detail: str
    tags: str

    def snapshot(self, place: str, deck_name: str, lost: bool = False) -> CardSnapshot:
        own_id = self.name if self.has_own_name else ""
        text = self.variant, self.question, self.answer
        if self.variant == "reverse":  # known by the card that it mirrors
            text = self.variant, self.answer, self.question
        return CardSnapshot(place, deck_name, own_id, *text, self.detail, lost)


PLACEMENT = ", ".join(Placement._fields)
CONTENT = slice(Placement._fields.index("name"), None)  # what moving within a file leaves alone
_DETAIL_CHARACTERS = 1000
_MARKS = ", ".join("?" * len(Placement._fields))


def placements_of(deck_id: int, deck: Deck) -> Iterator[Placement]:
    for position, card in enumerate(deck.cards):
        tags = "\n".join(("", *card.tags, "")) if card.tags else ""
        code = card.snippet.code.text if card.snippet else ""
        detail = "".join("".join([code, *sorted(card.choices)]).split())[:_DETAIL_CHARACTERS]
        where = deck_id, position, card.line, card.id, card.has_own_id
        for variant, question, answer, _ in faces_of(card):
            yield Placement(*where, variant, question, answer, detail, tags)


def snapshots(
    db: sqlite3.Connection, condition: str, schema: str = "main"
) -> dict[int, CardSnapshot]:
    """The stored cards that meet a SQL condition, in file order."""
    decks = deck_places(db, schema)
    rows = db.execute(
        f"SELECT id, orphaned, {PLACEMENT} FROM {schema}.cards WHERE {condition} ORDER BY position"
    )
    return {
        card: Placement(*fields).snapshot(*decks[fields[0]], lost=orphaned)
        for card, orphaned, *fields in rows
    }


def deck_places(db: sqlite3.Connection, schema: str = "main") -> dict[int, tuple[str, str]]:
    """Each deck's place and name."""
    rows = db.execute(f"SELECT id, place, name FROM {schema}.decks")
    return {deck: (place, name) for deck, place, name in rows}


def deck_id(db: sqlite3.Connection, place: str, name: str) -> int:
    db.execute("INSERT OR IGNORE INTO decks (place, name) VALUES (?, ?)", (place, name))
    return int(db.execute("SELECT id FROM decks WHERE place = ?", (place,)).fetchone()[0])


def add_cards(db: sqlite3.Connection, placements: Iterable[Placement]) -> None:
    (log_size,) = db.execute("SELECT coalesce(max(number), 0) FROM log").fetchone()
    insert = f"INSERT INTO cards ({PLACEMENT}, log_size) VALUES ({_MARKS}, {log_size})"
    db.executemany(insert, placements)


def add_orphan(db: sqlite3.Connection, place: str, deck_name: str, last_seen: Placement) -> int:
    placement = last_seen._replace(deck=deck_id(db, place, deck_name), position=None)
    insert = f"INSERT INTO cards ({PLACEMENT}, orphaned) VALUES ({_MARKS}, 1)"
    return db.execute(insert, placement).lastrowid or 0


def place_cards(db: sqlite3.Connection, cards: Iterable[tuple[int, Placement]]) -> None:
    update = f"UPDATE cards SET ({PLACEMENT}) = ({_MARKS}), orphaned = 0 WHERE id = ?"
    db.executemany(update, ((*placement, card) for card, placement in cards))


def move_onto(db: sqlite3.Connection, card: int, target: int) -> None:
    """Let `card` take the place of `target`, whose log entries it takes too. Replay it after."""
    db.execute(
        f"""UPDATE cards SET ({PLACEMENT}, orphaned, former) =
            (SELECT {PLACEMENT}, orphaned, NULL FROM cards WHERE id = ?) WHERE id = ?""",
        (target, card),
    )
    db.execute("UPDATE log SET card = ? WHERE card = ?", (card, target))
    db.execute("DELETE FROM cards WHERE id = ?", (target,))
