"""One learner studying one deck under one scheduler, day by day."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from statistics import fmean, quantiles
from typing import NamedTuple, Protocol

from benchmarks.scheduling.learners import Learner, Memory, first_answer, later_answer
from flashtree.scheduling.model import Grade, Rules

CARDS = 1000
LIMITS = Rules()
SKIPPED_SHARE = 0.15
HOLIDAY_DAYS = 14
NEW_CARD_SECONDS = 20
REVIEW_SECONDS = {Grade.AGAIN: 23, Grade.HARD: 12, Grade.GOOD: 7, Grade.EASY: 6}

History = list[tuple[Grade, int]]  # each answer, with the days since the one before


class Scheduler(Protocol):
    def start_session(self) -> None: ...

    def wait_after(self, card: int, grade: Grade, day: int) -> int:
        """Record a day's first answer, and give the days until the card is due."""


class Result(NamedTuple):
    hours: float
    retention: float  # the chance of recall, averaged over each card's days and then over cards
    fifth_percentile: float  # the same average, for the card that 95% of cards beat
    pass_rate: float  # of reviews
    histories: list[History]


@dataclass
class Card:
    number: int
    rng: Random  # its own, so that every scheduler meets the same cards and the same luck
    memory: Memory
    first_day: int = 0
    last_day: int = 0
    wait_days: int = 0
    days_known: float = 0
    seconds: int = 0
    last_seconds: int = 0
    history: History = field(default_factory=list)

    def answer(self, day: int) -> Grade:
        elapsed = day - self.last_day
        if self.history:
            self.days_known += self.memory.days_known(elapsed)
            grade = later_answer(self.memory, elapsed, self.rng)
        else:
            self.first_day = day
            grade = first_answer(self.memory, self.rng)
        self.last_seconds = REVIEW_SECONDS[grade] if self.history else NEW_CARD_SECONDS
        self.seconds += self.last_seconds
        self.history.append((grade, elapsed))
        self.last_day = day
        return grade

    def recall(self, day: int) -> float:
        return self.memory.recall(day - self.last_day) if self.history else 0

    def retention(self, end: int) -> float:
        known = self.days_known + self.memory.days_known(end - self.last_day)
        return known / (end - self.first_day)


def draw_cards(learner: Learner, count: int, seed: int) -> list[Card]:
    rngs = [Random(f"card {seed} {number}") for number in range(count)]
    return [Card(number, rng, learner.memory(rng)) for number, rng in enumerate(rngs)]


def simulate(
    learner: Learner,
    scheduler: Scheduler,
    years: int,
    seed: int,
    each_morning: Callable[[int, list[Card]], None] = lambda day, cards: None,
) -> Result:
    cards = draw_cards(learner, CARDS, seed)
    new, due = list(cards), list[Card]()
    calendar: defaultdict[int, list[Card]] = defaultdict(list)
    for day, studies in enumerate(_attendance(years, seed)):
        due += calendar.pop(day, [])
        if not studies:
            continue
        each_morning(day, cards)
        scheduler.start_session()
        for card in _take_queue(due, new, day):
            card.wait_days = scheduler.wait_after(card.number, card.answer(day), day)
            calendar[day + card.wait_days].append(card)
    return _result(cards, end=365 * years)


def _attendance(years: int, seed: int) -> Iterator[bool]:
    """For each day, whether the learner studies: odd days off, and one holiday a year."""
    rng = Random(f"attendance {seed}")
    for _ in range(years):
        holiday = rng.randrange(365 - HOLIDAY_DAYS)
        for day in range(365):
            yield rng.random() > SKIPPED_SHARE and not holiday <= day < holiday + HOLIDAY_DAYS


def _take_queue(due: list[Card], new: list[Card], day: int) -> list[Card]:
    """Remove the day's cards from both lists: most overdue first, and no new ones in a backlog."""
    due.sort(key=lambda card: (card.last_day - day) / card.wait_days)
    new_count = 0 if len(due) > LIMITS.reviews_per_day else LIMITS.new_per_day
    queue = due[: LIMITS.reviews_per_day] + new[:new_count]
    del due[: LIMITS.reviews_per_day], new[:new_count]
    return queue


def _result(cards: list[Card], end: int) -> Result:
    # A card that a backlog kept the learner from starting counts as not known.
    retentions = [card.retention(end) if card.history else 0 for card in cards]
    histories = [card.history for card in cards if card.history]
    pass_rate = fmean(grade != Grade.AGAIN for history in histories for grade, _ in history[1:])
    hours = sum(card.seconds for card in cards) / 3600
    return Result(hours, fmean(retentions), quantiles(retentions, n=20)[0], pass_rate, histories)
