"""How many days a card waits in its box."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta

from flashtree.scheduling.model import Rules

Load = Callable[[date, date], Mapping[date, int]]  # cards due on each day from first to last

LARGEST_DIVISOR = 12
SHORTEST_SHIFTED_WAIT = 7
SHIFT_SHARE = 0.05
LONGEST_SHIFT_DAYS = 7


def wait_for(box: int, missed_days: int, rules: Rules, factor: float) -> int:
    """The days that a card waits in a box, before any shift."""
    if rules.classic:
        return rules.boxes[box - 1]
    return max(1, round(base_wait(box, missed_days, rules) * factor))


def base_wait(box: int, missed_days: int, rules: Rules) -> float:
    """The boxes double their waits faster than the memory of an often missed card grows."""
    return rules.boxes[min(box, len(rules.boxes)) - 1] / divisor(missed_days, rules)


def divisor(missed_days: int, rules: Rules) -> int:
    return 1 if rules.classic else min(max(missed_days, 1), LARGEST_DIVISOR)


def misses_that_count(lapses: int, wait_days: int, rules: Rules) -> int:
    """For an imported card: no more than let the last box give the wait that it has reached."""
    return min(lapses, max(1, rules.boxes[-1] // wait_days))


def lightest_wait(wait: int, today: date, load: Load, salt: int) -> int:
    """The wait near this one that ends on the day with the fewest cards due.

    Of equally light days the nearest wins, and `salt` settles earlier against later.
    """
    if wait < SHORTEST_SHIFTED_WAIT:
        return wait
    reach = min(max(1, round(wait * SHIFT_SHARE)), LONGEST_SHIFT_DAYS)
    due = load(today + timedelta(wait - reach), today + timedelta(wait + reach))
    side = 1 if salt % 2 else -1

    def burden(shift: int) -> tuple[int, int, int]:
        return due.get(today + timedelta(wait + shift), 0), abs(shift), shift * side

    return wait + min(range(-reach, reach + 1), key=burden)
