"""Progress passed on by inference, to a reworded card or to a copy, and how it is passed back.

Until such a card is answered, `cards.former` remembers the deck and text on which the progress was
earned. If that very card turns up again, the inference was wrong.
"""

import json
import sqlite3
from collections.abc import Iterable, Mapping

from flashtree.decks.identity.recognition import CardSnapshot, has_same_subject, recognise
from flashtree.store.placements import move_onto, snapshots


def remember(
    db: sqlite3.Connection, pairs: Iterable[tuple[int, CardSnapshot, CardSnapshot]]
) -> None:
    """Note which of these cards, each as it was and as it now is, were matched by inference."""
    db.executemany(
        "UPDATE cards SET former = ? WHERE id = ? AND former IS NULL",
        [(former, card) for card, old, new in pairs if (former := _former(old, new))],
    )


def take_back(db: sqlite3.Connection, arrivals: Mapping[int, CardSnapshot]) -> dict[int, int]:
    """Map each arrival that is some card's former self to that card, and forget the inference."""
    numbers = {_text(new.deck, new): number for number, new in arrivals.items()}
    inferred = db.execute(
        """SELECT cards.id, decks.name, former FROM cards JOIN decks ON decks.id = deck
        WHERE former IS NOT NULL AND reviews"""
    )
    returned = {}
    for card, deck, former in inferred:
        earned_in, *text = json.loads(former)
        if (number := numbers.get((earned_in or deck, *text))) is not None:
            returned[number] = card
    db.executemany("UPDATE cards SET former = NULL WHERE id = ?", zip(returned.values()))
    return returned


def pass_to_copies(db: sqlite3.Connection) -> set[int]:
    """Finish the moves made in two steps: a studied card was copied first, and deleted later.

    A twin that was there before the card was first studied is no copy, but a card of its own.
    """
    orphans = snapshots(db, "orphaned")
    copies = orphans and snapshots(
        db,
        """position IS NOT NULL AND log_size AND NOT revision
        AND (question, answer) IN (SELECT question, answer FROM cards WHERE orphaned)""",
    )
    came_later = """SELECT log_size >= (SELECT min(number) FROM log WHERE card = ?)
        FROM cards WHERE id = ?"""
    moves = {
        card: copy
        for copy, card in recognise(orphans, copies).items()
        if orphans[card].question == copies[copy].question
        and db.execute(came_later, (card, copy)).fetchone()[0]
    }
    for card, copy in moves.items():
        move_onto(db, card, copy)
    remember(db, ((card, orphans[card], copies[copy]) for card, copy in moves.items()))
    return set(moves)


def _former(old: CardSnapshot, new: CardSnapshot) -> str | None:
    """Without a deck's name, the card is awaited in whichever deck its progress then is."""
    if old.lost and old.deck != new.deck:
        return json.dumps(_text(old.deck, old))
    if old.question == new.question or (old.id and old.id == new.id and has_same_subject(old, new)):
        return None
    return json.dumps(_text(None, old))


def _text(deck: str | None, card: CardSnapshot) -> tuple[object, ...]:
    return deck, card.variant, card.question, card.answer
