"""The schedulers under comparison, each driven through its public functions."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from itertools import islice

import fsrs

from flashtree.scheduling import leitner, retention
from flashtree.scheduling.model import CardState, Cohort, Grade, Recall, Rules

START = datetime(2030, 1, 1, tzinfo=UTC)


class Flashtree:
    """The real scheduler, called as a study session calls it."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.factor = 1.0
        self.states: defaultdict[int, CardState] = defaultdict(CardState)
        self.due: Counter[date] = Counter()
        self.recent: deque[Recall] = deque(maxlen=retention.FORECAST_REVIEWS)

    def start_session(self) -> None:
        self.factor = retention.wait_factor(
            list(islice(self.recent, retention.RECENT_REVIEWS)), self.rules
        )

    def wait_after(self, card: int, grade: Grade, day: int) -> int:
        today, before = START.date() + timedelta(day), self.states[card]
        if before.last_day:
            elapsed = (today - before.last_day).days
            self.recent.appendleft(
                Recall(
                    before.box, before.missed_days, before.wait_days, elapsed, grade != Grade.AGAIN
                )
            )
        outcomes = leitner.outcomes(before, today, self.rules, self.factor, self._load, salt=card)
        after = self.states[card] = outcomes[grade]
        self.due[today + timedelta(after.wait_days)] += 1
        return after.wait_days

    def forecast(self, day: int, days_on: int) -> retention.Forecast:
        today = START.date() + timedelta(day)
        seen = (
            Cohort(state.box, state.missed_days, state.wait_days, (today - state.last_day).days, 1)
            for state in self.states.values()
            if state.last_day
        )
        return retention.forecast(list(self.recent), seen, days_on)

    def _load(self, first: date, last: date) -> Counter[date]:
        return self.due


class Fsrs:
    """The `fsrs` package. It sees a miss and the repeat that follows, as the learner does."""

    def __init__(self, weights: Sequence[float], desired_retention: float) -> None:
        self.scheduler = fsrs.Scheduler(
            weights, desired_retention, learning_steps=(), relearning_steps=(), enable_fuzzing=False
        )
        self.cards: dict[int, fsrs.Card] = {}

    def start_session(self) -> None:
        """FSRS keeps nothing per session."""

    def wait_after(self, card: int, grade: Grade, day: int) -> int:
        now = START + timedelta(day)
        state = self.cards.get(card) or fsrs.Card(card_id=card, due=now)
        state, _ = self.scheduler.review_card(state, fsrs.Rating(grade), now)
        if grade == Grade.AGAIN:
            state, _ = self.scheduler.review_card(state, fsrs.Rating.Good, now)
        self.cards[card] = state
        return (state.due - now).days
