from pathlib import Path

import pytest

from flashtree.scheduling.model import Recall, Rules
from flashtree.scheduling.pace import FEWEST_ANSWERS, RECENT_ANSWERS, pace_of
from flashtree.scheduling.waits import wait_for

RULES = Rules()


def reviews(count, misses, box=3, elapsed_days=4):
    return [Recall(box, 0, elapsed_days, passed=index >= misses) for index in range(count)]


def waits(missed_days, recent):
    return [wait_for(box, missed_days, RULES, pace_of(recent, RULES)) for box in range(1, 11)]


@pytest.mark.parametrize(
    ("misses", "pace"), [(0, 1), (100, 1), (160, 1), (200, 0.7), (250, 0.4), (1000, 0.4)]
)
def test_the_pace_falls_as_misses_rise(misses, pace):
    assert pace_of(reviews(1000, misses), RULES) == pace


def test_a_short_history_changes_no_wait():
    recent = reviews(FEWEST_ANSWERS - 1, misses=200)
    assert waits(1, recent) == list(RULES.boxes)
    assert waits(5, recent) == [1, 1, 2, 4, 7, 15, 30, 60, 120, 182]


def test_classic_rules_have_no_pace():
    assert pace_of(reviews(1000, 500), Rules(classic=True)) is None


def test_old_misses_are_forgiven():
    assert pace_of(reviews(RECENT_ANSWERS, 50) + reviews(1000, 1000), RULES) == 1


def test_misses_after_a_long_absence_do_not_count():
    after_absence = reviews(600, 400, elapsed_days=90)
    assert pace_of(after_absence + reviews(400, 40), RULES) == 1
    assert pace_of(after_absence + reviews(5, 5), RULES) == 1


def test_reviews_from_a_box_that_no_longer_exists_count():
    assert pace_of(reviews(1000, 500, box=9), Rules(boxes=(1, 2, 4))) == 0.4


def test_a_learner_who_keeps_missing_waits_less():
    assert waits(0, reviews(1000, 400)) == [1, 1, 2, 3, 6, 12, 24, 48, 96, 146]


def test_an_average_learner_keeps_the_early_waits():
    recent = reviews(1000, 110)
    assert waits(0, recent) == list(RULES.boxes)
    assert waits(1, recent)[:6] == [1, 2, 4, 7, 14, 30]
    assert waits(2, recent)[:6] == [1, 1, 2, 4, 7, 15]
    assert waits(9, recent)[:5] == [1, 1, 2, 4, 7]


@pytest.mark.parametrize("missed_days", [0, 1, 2, 3, 7])
def test_the_manual_lists_the_trimmed_waits(missed_days):
    manual = (Path(__file__).parents[2] / "docs" / "scheduling.md").read_text(encoding="utf-8")
    cells = [missed_days, *waits(missed_days, reviews(1000, 110))]
    assert f"| {' | '.join(map(str, cells))} |" in manual
