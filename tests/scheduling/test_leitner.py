from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from flashtree.scheduling.leitner import box_for_wait, next_state, outcomes
from flashtree.scheduling.model import CardState, Grade, Rules

AGAIN, HARD, GOOD, EASY = Grade
TODAY = date(2026, 1, 10)
RULES = Rules()
CLASSIC = Rules(classic=True)


def due_today(box, missed_days=0, days_late=0):
    wait = RULES.boxes[box - 1]
    return CardState(box, TODAY - timedelta(wait + days_late), wait, missed_days)


def follow(grades, rules=RULES):
    """The states of a new card that is answered on each due day."""
    states = [CardState()]
    for grade in grades:
        states.append(next_state(states[-1], grade, states[-1].due or TODAY, rules))
    return states[1:]


def boxes_by_grade(state, rules=RULES):
    return [next_state(state, grade, TODAY, rules).box for grade in Grade]


def shifted_waits(state, due=(), salt=0, rules=RULES, factor=1):
    load = Counter(TODAY + timedelta(days) for days in due)
    results = outcomes(state, TODAY, rules, factor, lambda first, last: load, salt)
    return [results[grade].wait_days for grade in Grade]


@pytest.mark.parametrize(
    ("state", "boxes"),
    [
        (CardState(), [1, 2, 3, 5]),
        (due_today(1), [1, 1, 2, 3]),
        (due_today(4), [2, 4, 5, 6]),
        (due_today(7), [4, 7, 8, 9]),
        (due_today(9), [4, 9, 10, 10]),
        (due_today(3, days_late=9), [1, 4, 5, 6]),
        (due_today(3, days_late=10), [1, 5, 6, 7]),
        (due_today(3, days_late=5000), [1, 5, 6, 7]),
        (due_today(1, days_late=300), [1, 3, 4, 5]),
    ],
)
def test_box_moves(state, boxes):
    assert boxes_by_grade(state) == boxes


def test_passes_climb_the_table():
    waits = [state.wait_days for state in follow([GOOD] * 9)]
    assert waits == [4, 7, 14, 30, 60, 120, 240, 365, 365]


def test_one_miss_keeps_the_waits_and_more_divide_them():
    assert [state.wait_days for state in follow([AGAIN] + [GOOD] * 6)] == [1, 2, 4, 7, 14, 30, 60]
    for misses, waits in {2: [2, 7, 30], 3: [1, 5, 20], 8: [1, 2, 8], 20: [1, 1, 5]}.items():
        passes = follow([AGAIN] * misses + [GOOD] * 7)[misses:]
        assert [state.wait_days for state in passes[1::2]] == waits


@pytest.mark.parametrize("rules", [RULES, CLASSIC])
def test_a_pass_before_half_the_wait_keeps_the_box_and_restarts_the_wait(rules):
    early = due_today(5, days_late=-8)
    assert next_state(early, EASY, TODAY, rules) == CardState(5, TODAY, 14)
    assert next_state(early, AGAIN, TODAY, rules).box < 5
    assert next_state(due_today(5, days_late=-7), GOOD, TODAY, rules).box == 6


def test_a_day_late_on_a_lengthened_wait_earns_no_extra_box():
    late = CardState(5, TODAY - timedelta(43), 42)
    assert next_state(late, GOOD, TODAY, RULES, factor=3) == CardState(6, TODAY, 90)


def test_a_miss_on_the_first_day_is_no_lapse():
    last = follow([AGAIN, GOOD, AGAIN])[-1]
    assert (last.missed_days, last.lapses) == (2, 1)


@pytest.mark.parametrize("days_back", [0, 3])
def test_only_a_later_day_moves_a_card(days_back):
    state = CardState(5, TODAY + timedelta(days_back), 14)
    assert {next_state(state, grade, TODAY, RULES) for grade in Grade} == {state}
    assert shifted_waits(state, due=[14]) == [14] * 4


def test_a_box_beyond_a_shortened_table_counts_as_the_last():
    assert boxes_by_grade(due_today(9), Rules(boxes=(1, 3, 9, 27))) == [2, 4, 4, 4]
    assert boxes_by_grade(CardState(), Rules(boxes=(1, 3))) == [1, 2, 2, 2]


def test_classic_goes_up_one_or_back_to_the_start():
    states = follow([GOOD, EASY, HARD, AGAIN, AGAIN, GOOD], CLASSIC)
    assert [state.box for state in states] == [2, 3, 4, 1, 1, 2]
    assert [state.wait_days for state in states] == [2, 4, 7, 1, 1, 2]


def test_classic_has_no_lift_shift_or_factor():
    state = due_today(4, missed_days=5, days_late=100)
    assert shifted_waits(state, [14], rules=CLASSIC, factor=0.5) == [1, 14, 14, 14]


def test_waits_of_a_week_or_more_move_to_the_lightest_day():
    assert shifted_waits(due_today(4)) == [2, 7, 14, 30]
    assert shifted_waits(due_today(4), due=[2, 6, 7, 14, 15, 28, 29, 30, 31]) == [2, 8, 13, 32]


def test_the_salt_settles_a_tie_the_same_way_each_time():
    easy_waits = [shifted_waits(CardState(), due=[14], salt=salt)[-1] for salt in (1, 2, 1, 2)]
    assert easy_waits == [13, 15, 13, 15]


def test_a_better_grade_never_waits_less_and_shifts_are_small():
    rng = Random(1)
    for _ in range(1500):
        close_boxes = tuple(sorted(rng.choices(range(1, 40), k=rng.randint(1, 10))))
        rules = rng.choice([RULES, Rules(boxes=close_boxes)])
        factor = rng.choice([3, 1, 0.4])
        state = due_today(rng.randint(1, 10), rng.randint(0, 9), rng.choice([0, 0, 3, 40]))
        waits = shifted_waits(state, rng.choices(range(70), k=60), rng.randrange(9), rules, factor)
        assert waits == sorted(waits)
        for grade, wait in zip(Grade, waits, strict=True):
            plain = next_state(state, grade, TODAY, rules, factor).wait_days
            assert wait >= 1
            assert abs(wait - plain) <= max(1, round(plain / 20))


@pytest.mark.parametrize(("wait", "box"), [(0, 1), (1, 1), (13, 4), (14, 5), (59, 6), (9000, 10)])
def test_box_for_wait(wait, box):
    assert box_for_wait(wait, 0, RULES) == box


@pytest.mark.parametrize("factor", [1, 3])
@pytest.mark.parametrize("box", range(1, 11))
def test_a_miss_waits_a_week_at_most(box, factor):
    crowded = list(range(1, 8)) * 9
    assert shifted_waits(due_today(box), crowded, factor=factor)[0] <= 7


def test_a_small_factor_still_shortens_a_misss_wait():
    assert next_state(due_today(9), AGAIN, TODAY, RULES, factor=0.4).wait_days == 3
