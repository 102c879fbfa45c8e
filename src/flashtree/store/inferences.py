"""Progress passed on by inference, to a reworded card or to a copy, and how it is passed back.

Until such a card is answered, `cards.former` remembers the deck and text on which the progress was
earned. If that very card turns up again, the inference was wrong.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping

from flashtree.decks.recognition import Sighting
from flashtree.store.placements import Placement, move_onto


def remember_rewordings(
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


def pass_to_copies(db: sqlite3.Connection, vanished: Mapping[int, Placement]) -> int:
    """Finish the moves made in two steps: a studied card was copied earlier, and is deleted now."""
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
        former = _former(vanished[card].deck, vanished[card].sighting("", ""))
        db.execute("UPDATE cards SET former = ? WHERE id = ?", (former, card))
    return len(moves)


def take_back(db: sqlite3.Connection, arrivals: Mapping[int, Placement]) -> dict[int, int]:
    """Map each arrival that is some card's former self to that card, and forget the inference."""
    if not arrivals:
        return {}
    numbers = {_text(new.deck, new.sighting("", "")): number for number, new in arrivals.items()}
    returned = {}
    inferred = db.execute("SELECT id, deck, former FROM cards WHERE former IS NOT NULL")
    for card, deck, former in inferred:
        earned_in, *text = json.loads(former)
        if (number := numbers.get((earned_in or deck, *text))) is not None:
            returned[number] = card
    db.executemany("UPDATE cards SET former = NULL WHERE id = ?", zip(returned.values()))
    return returned


def _text(deck: int | None, card: Sighting) -> tuple[object, ...]:
    return deck, card.variant, card.question, card.answer


def _former(deck: int | None, old: Sighting) -> str:
    """Without a deck, the card is awaited in whichever deck its progress now is."""
    return json.dumps(_text(deck, old))
