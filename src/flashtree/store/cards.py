"""Reading scheduled cards and their state."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from flashtree.scheduling.model import CardState
from flashtree.store.progress import IN_SCOPE, Progress, tagged


class StoredCard(NamedTuple):
    id: int
    deck_id: int
    deck: str
    digest: str  # of the deck file in which `position` counts
    position: int
    line: int
    name: str
    variant: str
    question: str
    answer: str
    tags: list[str]
    suspended: bool
    reviews: int
    revision: int
    state: CardState

    @property
    def key(self) -> str:
        key = f"{self.deck}/{self.name}"
        return f"{key}:{self.variant}" if self.variant else key


_SELECT = """
    SELECT cards.id, deck, decks.name, digest, position, line, cards.name, variant, question,
        answer, tags, suspended, reviews, revision, box, last_day, wait_days, missed_days, lapses
    FROM cards JOIN decks ON decks.id = deck"""
_STATE_START = -len(CardState._fields)


def get_card(progress: Progress, card: int) -> StoredCard | None:
    """The card as it is now, or None if it has left the decks in scope."""
    query = f"{_SELECT} WHERE cards.id = ? AND {IN_SCOPE}"
    row = progress.db.execute(query, (card,)).fetchone()
    return row and _stored(progress, row)


def revision_of(progress: Progress, card: int) -> int | None:
    """Wherever the card now is. None if it is gone, and had no progress to keep."""
    row = progress.db.execute("SELECT revision FROM cards WHERE id = ?", (card,)).fetchone()
    return row and int(row[0])


def has_cards(progress: Progress, tags: Sequence[str] = ()) -> bool:
    condition, values = tagged(tags)
    query = f"SELECT 1 FROM cards WHERE {IN_SCOPE} AND {condition} LIMIT 1"
    return progress.db.execute(query, values).fetchone() is not None


def list_cards(
    progress: Progress, tags: Sequence[str] = (), due_by: date | None = None
) -> Iterator[StoredCard]:
    """The cards in scope, in library order."""
    condition, values = tagged(tags)
    if due_by:
        condition += f" AND due <= {due_by.toordinal()} AND NOT suspended"
    query = f"{_SELECT} WHERE deck = ? AND position IS NOT NULL AND {condition} ORDER BY position"
    for deck in progress.files:
        for row in progress.db.execute(query + ", length(variant), variant", (deck, *values)):
            yield _stored(progress, row)


def list_orphans(progress: Progress) -> list[StoredCard]:
    """Progress whose card has vanished, from any deck."""
    rows = progress.db.execute(f"{_SELECT} WHERE orphaned ORDER BY decks.name, line")
    return [_stored(progress, row) for row in rows]


def _stored(progress: Progress, row: tuple[Any, ...]) -> StoredCard:
    card, deck_id, deck, *text, tags, suspended, reviews, revision = row[:_STATE_START]
    box, last_day, *counts = row[_STATE_START:]
    state = CardState(box, last_day and date.fromordinal(last_day), *counts)
    file = progress.files.get(deck_id)
    fields = card, deck_id, file.name if file else deck, *text, tags.split("\n")[1:-1]
    return StoredCard._make((*fields, bool(suspended), reviews, revision, state))
