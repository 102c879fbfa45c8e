"""The questions that planning a day asks of the database."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import count
from typing import Any, NamedTuple

from flashtree.scheduling.model import Grade, Recall
from flashtree.store.log import PRACTICE_KINDS
from flashtree.store.progress import Progress, tagged

_FIRST_PAGE = 400


class Candidate(NamedTuple):
    id: int
    deck: int
    position: int

    @property
    def family(self) -> tuple[int, int]:
        """Shared by siblings: the blanks of a cloze, or a card and its reverse."""
        return self.deck, self.position


class DayCounts(NamedTuple):
    new: int
    reviews: int


class Agenda:
    """The unsuspended cards in scope that have one of the tags."""

    def __init__(self, progress: Progress, tags: Sequence[str] = ()) -> None:
        self._progress = progress
        has_tag, self._tags = tagged(tags)
        self._usable = f"position IS NOT NULL AND NOT suspended AND {has_tag}"

    @property
    def _wanted(self) -> str:
        # The plus sign keeps SQLite on the index of due days, which is far the smaller part.
        return self._usable + ("" if self._progress.has_every_deck else " AND +deck IN scope")

    def due(self, today: date, ranked: bool) -> Iterator[Candidate]:
        """If `ranked`, most overdue first by elapsed days over the wait, which reads them all."""
        day = today.toordinal()
        order = f"({day} - due) * 1.0 / wait_days DESC, wait_days, deck, position"
        order = order if ranked else "due"
        for page in count():
            size = _FIRST_PAGE << page  # doubling, since each page sorts the cards again
            rows = self._select(
                f"WHERE {self._wanted} AND due <= {day} ORDER BY {order} "
                f"LIMIT {size} OFFSET {size - _FIRST_PAGE}"
            )
            yield from rows
            if len(rows) < size:
                return

    def new(self) -> Iterator[Candidate]:
        """In library order, then file order."""
        query = f"""SELECT id, deck, position FROM cards INDEXED BY cards_new
            WHERE {self._usable} AND box = 0 AND deck = ? ORDER BY position"""
        for deck in self._progress.files:
            yield from map(Candidate._make, self._progress.db.execute(query, (*self._tags, deck)))

    def weakest_first(self) -> list[Candidate]:
        """Every card. One not seen yet ranks between one just missed and one that was passed."""
        weakness = "CASE box WHEN 0 THEN 1.5 ELSE box END, missed_days DESC"
        return self._select(f"WHERE {self._wanted} ORDER BY {weakness}, variant, deck, position")

    def still_missed(self, today: date) -> list[Candidate]:
        """Cards whose latest answer was a miss today, and so are owed another try."""
        latest = f"""SELECT grade FROM log WHERE card = cards.id AND kind NOT IN {PRACTICE_KINDS}
            ORDER BY utc_ms DESC LIMIT 1"""
        return self._select(f"""WHERE {self._wanted} AND id IN (
            SELECT card FROM log
            WHERE day = {today.toordinal()} AND kind = 'answer' AND grade = {Grade.AGAIN:d}
        ) AND ({latest}) = {Grade.AGAIN:d}""")

    def answered(self, today: date) -> list[Candidate]:
        """Cards that have had their turn today, whatever their deck or tags."""
        query = """SELECT id, deck, position FROM cards
            WHERE box AND id IN (SELECT card FROM log WHERE day = ? AND kind = 'answer')"""
        return list(map(Candidate._make, self._progress.db.execute(query, (today.toordinal(),))))

    def count_due(self, today: date) -> int:
        return int(
            self._value(f"count(*) FROM cards WHERE {self._wanted} AND due <= {today.toordinal()}")
        )

    def next_due_day(self, today: date) -> date | None:
        later = f"{self._wanted} AND due > {today.toordinal()} ORDER BY due LIMIT 1"
        day = self._value(f"(SELECT due FROM cards WHERE {later})")
        return date.fromordinal(day) if day else None

    def day_counts(self, today: date) -> DayCounts:
        """The day's limits are for the whole library, so this ignores the scope."""
        query = """SELECT count(DISTINCT CASE WHEN from_box = 0 THEN card END),
            count(DISTINCT CASE WHEN from_box > 0 THEN card END)
            FROM log WHERE day = ? AND occasion IS NOT 'placement'"""
        return DayCounts(*self._progress.db.execute(query, (today.toordinal(),)).fetchone())

    def load(self, first: date, last: date) -> dict[date, int]:
        """How many cards of the whole library are due on each of these days."""
        query = """SELECT due, count(*) FROM cards WHERE due BETWEEN ? AND ?
            AND position IS NOT NULL AND NOT suspended GROUP BY due"""
        rows = self._progress.db.execute(query, (first.toordinal(), last.toordinal()))
        return {date.fromordinal(day): cards for day, cards in rows}

    def recent_recalls(self, today: date, most: int) -> list[Recall]:
        """Newest day first. Today's are left out, so that a factor holds for a whole day."""
        query = f"""SELECT from_box, from_missed_days, coalesce(from_wait_days, elapsed_days),
            elapsed_days, grade > {Grade.AGAIN:d} FROM log
            WHERE from_box > 0 AND day < ? ORDER BY day DESC, id DESC LIMIT ?"""
        return list(map(Recall._make, self._progress.db.execute(query, (today.toordinal(), most))))

    def _select(self, clauses: str) -> list[Candidate]:
        rows = self._progress.db.execute(
            f"SELECT id, deck, position FROM cards {clauses}", self._tags
        )
        return list(map(Candidate._make, rows))

    def _value(self, expression: str) -> Any:
        return self._progress.db.execute(f"SELECT {expression}", self._tags).fetchone()[0]
