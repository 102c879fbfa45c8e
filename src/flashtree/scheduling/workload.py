"""How much time the schedule will take."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import cache

from flashtree.scheduling.leitner import next_state
from flashtree.scheduling.model import CardState, Cohort, Costs, Grade, Rules
from flashtree.scheduling.waits import LARGEST_DIVISOR

USUAL_COSTS = Costs(new=20, review=10)
_COSTS_WITH_CODE = Costs(new=120, review=60)
_LESSON_SECONDS = 90
_USUAL_WEIGHT = 5  # the usual costs count as this many of the learner's own cards
_FIRST_PASS_RATE = 0.75
_HARD_SHARE = 0.1  # of passes


def costs_of(turns: Sequence[tuple[bool, float]], usual: Costs = USUAL_COSTS) -> Costs:
    """From whether each card was new, and the seconds that it took that day, repeats included."""

    def mean(new: bool, prior: float) -> float:
        own = [seconds for was_new, seconds in turns if was_new == new]
        return max(1, (sum(own) + _USUAL_WEIGHT * prior) / (len(own) + _USUAL_WEIGHT))

    return Costs(mean(True, usual.new), mean(False, usual.review))


def untried_costs(own: Costs, share_with_code: float, share_with_lessons: float) -> Costs:
    """The learner's costs on other cards, but no less than calculating and reading take."""
    new = share_with_code * _COSTS_WITH_CODE.new + share_with_lessons * _LESSON_SECONDS
    return Costs(max(own.new, new), max(own.review, share_with_code * _COSTS_WITH_CODE.review))


def expected_reviews(
    cohorts: Iterable[Cohort], new: Sequence[int], rules: Rules, factor: float
) -> float:
    """The reviews that will fall due over the days on which so many new cards are started."""

    @cache
    def fates(box: int, missed_days: int) -> list[tuple[float, int, tuple[int, int]]]:
        passing = rules.retention if box else _FIRST_PASS_RATE
        chances = {
            Grade.AGAIN: 1 - passing,
            Grade.HARD: passing * _HARD_SHARE,
            Grade.GOOD: passing * (1 - _HARD_SHARE),
        }
        state = CardState(box, date.min, 1, missed_days) if box else CardState()
        found = []
        for grade, chance in chances.items():
            after = next_state(state, grade, date.min + timedelta(1), rules, factor)
            misses = min(after.missed_days, LARGEST_DIVISOR)
            found.append((chance, after.wait_days, (after.box, misses)))
        return found

    due: defaultdict[int, defaultdict[tuple[int, int], float]]
    due = defaultdict(lambda: defaultdict(float))
    for box, missed_days, wait_days, elapsed_days, cards in cohorts:
        due[max(0, wait_days - elapsed_days)][box, missed_days] += cards
    reviews = 0.0
    for day, started in enumerate(new):
        reviews += sum(due[day].values())
        for before, count in (*due.pop(day).items(), ((0, 0), started)):
            for chance, wait, after in fates(*before):
                due[day + wait][after] += count * chance
    return reviews


def even_days(cards: int, per_day: int, days: int) -> list[int]:
    """How many of the cards are started on each day."""
    return [max(0, min(per_day, cards - day * per_day)) for day in range(days)]
