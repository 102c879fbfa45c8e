"""Keep each card's progress attached to it while the decks are edited."""

import json
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from flashtree.decks.faces import faces_of
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Deck
from flashtree.decks.recognition import Sighting, recognise
from flashtree.store.database import transaction


class Placement(NamedTuple):
    """The columns of `cards` that come from the deck."""

    deck: int
    position: int | None
    line: int
    name: str
    has_own_name: bool
    variant: str
    question: str
    answer: str
    detail: int
    tags: str

    def sighting(self, place: str, deck_name: str, lost: bool = False) -> Sighting:
        own_id = self.name if self.has_own_name else ""
        text = self.variant, self.question, self.answer
        if self.variant == "reverse":  # known by the card that it mirrors
            text = self.variant, self.answer, self.question
        return Sighting(place, deck_name, own_id, *text, self.detail, lost)


PLACEMENT = ", ".join(Placement._fields)
_MARKS = ", ".join("?" * len(Placement._fields))
_HAS_PROGRESS = "EXISTS (SELECT 1 FROM log WHERE log.card = cards.id)"


class Edit(NamedTuple):
    """A deck file that changed. A file that is gone has no digest and an empty deck."""

    file: DeckFile
    digest: str | None
    deck: Deck


class _Known(NamedTuple):
    placement: Placement
    orphaned: bool
    former: str | None


def follow_edits(db: sqlite3.Connection, edits: Sequence[Edit]) -> int:
    """Bring `cards` in step with the edits, and count the cards with progress that vanished."""
    with transaction(db):
        edited = {_record_deck(db, edit): edit for edit in edits}
        found = [p for deck, edit in edited.items() for p in _placements(deck, edit.deck)]
        known = _known_cards(db, edited)
        decks = db.execute("SELECT id, place, name FROM decks")
        names = {deck: (place, name) for deck, place, name in decks}
        after = {number: p.sighting(*names[p.deck]) for number, p in enumerate(found)}
        before = {
            card: old.placement.sighting(*names[old.placement.deck], old.orphaned)
            for card, old in known.items()
        }
        returned = _returned(known, after, edited)
        pairs = returned | recognise(
            {card: old for card, old in before.items() if card not in returned.values()},
            {number: new for number, new in after.items() if number not in returned},
        )

        _update(db, ((card, found[number]) for number, card in pairs.items()), known)
        _remember_inferences(db, ((c, before[c], after[n]) for n, c in pairs.items()))
        _settle_returns(db, returned.values(), known, edited)
        _insert(db, (p for number, p in enumerate(found) if number not in pairs))
        paired = set(pairs.values())
        missing = {
            card: old.placement
            for card, old in known.items()
            if card not in paired and not old.orphaned and old.placement.deck in edited
        }
        return _let_go(db, missing, edited)


def move_onto(db: sqlite3.Connection, card: int, target: int) -> None:
    """Let `card` take the place of `target`, whose log entries it takes too. Replay it after."""
    db.execute(
        f"""UPDATE cards SET ({PLACEMENT}, orphaned, former) =
            (SELECT {PLACEMENT}, orphaned, NULL FROM cards WHERE id = ?) WHERE id = ?""",
        (target, card),
    )
    db.execute("UPDATE log SET card = ? WHERE card = ?", (card, target))
    db.execute("DELETE FROM cards WHERE id = ?", (target,))


def add_orphan(db: sqlite3.Connection, place: str, deck_name: str, last_seen: Placement) -> int:
    placement = last_seen._replace(deck=_deck_id(db, place, deck_name), position=None)
    insert = f"INSERT INTO cards ({PLACEMENT}, orphaned) VALUES ({_MARKS}, 1)"
    return db.execute(insert, placement).lastrowid or 0


def _deck_id(db: sqlite3.Connection, place: str, name: str) -> int:
    db.execute("INSERT OR IGNORE INTO decks (place, name) VALUES (?, ?)", (place, name))
    return int(db.execute("SELECT id FROM decks WHERE place = ?", (place,)).fetchone()[0])


def _record_deck(db: sqlite3.Connection, edit: Edit) -> int:
    deck = _deck_id(db, edit.file.place, edit.file.name)
    update = "UPDATE decks SET name = ?, digest = ? WHERE id = ?"
    db.execute(update, (edit.file.name, edit.digest, deck))
    return deck


def _placements(deck_id: int, deck: Deck) -> Iterator[Placement]:
    for position, card in enumerate(deck.cards):
        tags = "\n".join(("", *card.tags, "")) if card.tags else ""
        code = card.snippet.code.text if card.snippet else ""
        detail = zlib.crc32(ascii((code, card.choices)).encode()) if code or card.choices else 0
        where = deck_id, position, card.line, card.id, card.has_own_id
        for face in faces_of(card):
            yield Placement(*where, face.variant, face.question, face.answer, detail, tags)


def _known_cards(db: sqlite3.Connection, edited: Iterable[int]) -> dict[int, _Known]:
    """The cards of the edited decks, in file order, and those that may yet belong to them."""
    select = f"SELECT id, orphaned, former, {PLACEMENT} FROM cards WHERE"
    queries = [(f"{select} deck = ? ORDER BY orphaned, position, id", [deck]) for deck in edited]
    queries += [(f"{select} orphaned", []), (f"{select} former IS NOT NULL", [])]
    inside = set(edited)
    return {
        card: _Known(Placement(*placement), orphaned, former)
        for query, values in queries
        for card, orphaned, former, *placement in db.execute(query, values)
        if orphaned or placement[0] in inside or json.loads(former)[0] in inside
    }


def _returned(
    known: dict[int, _Known], after: dict[int, Sighting], edited: dict[int, Edit]
) -> dict[int, int]:
    """Progress that was passed on by inference goes back when its very card turns up again."""
    claims: dict[tuple[object, ...], int] = {}
    for card, old in known.items():
        if old.former:
            deck, *text = json.loads(old.former)
            home = edited.get(old.placement.deck if deck is None else deck)
            claims[home and home.file.place, *text] = card
    return {
        number: card
        for number, new in (after.items() if claims else ())
        if (card := claims.pop((new.place, new.variant, new.question, new.answer), 0))
    }


def _update(
    db: sqlite3.Connection, cards: Iterable[tuple[int, Placement]], known: dict[int, _Known]
) -> None:
    shifted, changed = [], []
    for card, new in cards:
        old, orphaned, _ = known[card]
        if orphaned or old.deck != new.deck or old[3:] != new[3:]:
            changed.append((*new, card))
        elif old != new:
            shifted.append((new.position, new.line, card))
    db.executemany("UPDATE cards SET position = ?, line = ? WHERE id = ?", shifted)
    db.executemany(
        f"UPDATE cards SET ({PLACEMENT}) = ({_MARKS}), orphaned = 0 WHERE id = ?", changed
    )


def _remember_inferences(
    db: sqlite3.Connection, pairs: Iterable[tuple[int, Sighting, Sighting]]
) -> None:
    db.executemany(
        "UPDATE cards SET former = ? WHERE id = ? AND former IS NULL AND reviews",
        [
            (_former(None, old), card)
            for card, old, new in pairs
            if old.question != new.question and not (old.id and old.id == new.id)
        ],
    )


def _former(deck: int | None, old: Sighting) -> str:
    """Without a deck, the card is awaited in whichever deck its progress now is."""
    return json.dumps([deck, old.variant, old.question, old.answer])


def _settle_returns(
    db: sqlite3.Connection, cards: Iterable[int], known: dict[int, _Known], edited: dict[int, Edit]
) -> None:
    db.executemany("UPDATE cards SET former = NULL WHERE id = ?", [(card,) for card in cards])
    left = (known[card] for card in cards)
    _insert(db, (o.placement for o in left if not o.orphaned and o.placement.deck not in edited))


def _insert(db: sqlite3.Connection, placements: Iterable[Placement]) -> None:
    (log_size,) = db.execute("SELECT coalesce(max(number), 0) FROM log").fetchone()
    insert = f"INSERT INTO cards ({PLACEMENT}, log_size) VALUES ({_MARKS}, {log_size})"
    db.executemany(insert, placements)


def _let_go(db: sqlite3.Connection, missing: dict[int, Placement], edited: dict[int, Edit]) -> int:
    """A broken card's progress waits where it is. A vanished card's becomes an orphan."""
    broken = {
        (deck, text)
        for deck, edit in edited.items()
        for card in edit.deck.broken_cards
        for text in card
        if text
    }
    vanished = {}
    for card, old in missing.items():
        texts = {(old.deck, text) for text in (old.name, old.question)}
        is_held = not edited[old.deck].deck.readable or bool(texts & broken)
        if (
            is_held
            or db.execute(f"SELECT {_HAS_PROGRESS} FROM cards WHERE id = ?", (card,)).fetchone()[0]
        ):
            db.execute(
                "UPDATE cards SET position = NULL, orphaned = ? WHERE id = ?", (not is_held, card)
            )
            if not is_held:
                vanished[card] = old
        else:
            db.execute("DELETE FROM cards WHERE id = ?", (card,))
    return len(vanished) - _pass_to_copies(db, vanished)


def _pass_to_copies(db: sqlite3.Connection, vanished: dict[int, Placement]) -> int:
    """Finish a move made in two steps: a studied card was copied earlier, and is deleted now."""
    if not vanished:
        return 0
    wanted = {(old.variant, old.question, old.answer): card for card, old in vanished.items()}
    untouched = db.execute(
        """SELECT id, log_size, variant, question, answer FROM cards
        WHERE position IS NOT NULL AND log_size AND NOT revision"""
    )
    first_entry = "SELECT min(number) FROM log WHERE card = ?"
    copies = [
        (card, copy)
        for copy, log_size, *text in untouched
        if (card := wanted.get(tuple(text)))
        and db.execute(first_entry, (card,)).fetchone()[0] <= log_size
    ]
    counts = Counter(card for card, _ in copies)
    moves = [(card, copy) for card, copy in copies if counts[card] == 1]
    for card, copy in moves:
        move_onto(db, card, copy)
        old = vanished[card]
        former = _former(old.deck, old.sighting("", ""))
        db.execute("UPDATE cards SET former = ? WHERE id = ?", (former, card))
    return len(moves)
