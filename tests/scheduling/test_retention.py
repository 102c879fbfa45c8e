from random import Random

import pytest

from flashtree.scheduling.model import Cohort, Recall, Rules
from flashtree.scheduling.retention import FEWEST_REVIEWS, forecast, wait_factor
from tests.decks_for_tests import AGAIN, GOOD, numbered

RULES = Rules()


def reviews(count, misses, box=5, wait_days=14, days_late=0):
    elapsed = wait_days + days_late
    return [Recall(box, 0, wait_days, elapsed, index >= misses) for index in range(count)]


@pytest.mark.parametrize(
    ("misses", "factor"), [(0, 3), (50, 1.93), (100, 1), (150, 0.65), (300, 0.4), (1000, 0.4)]
)
def test_the_factor_falls_as_misses_rise(misses, factor):
    assert wait_factor(reviews(1000, misses), RULES) == factor


def test_a_factor_that_meets_the_target_stays():
    assert wait_factor(reviews(1000, 100, wait_days=28), RULES) == pytest.approx(2, abs=0.1)
    assert wait_factor(reviews(1000, 200), Rules(retention=0.8)) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(("retention", "factor"), [(0.9, 1), (0.95, 0.47), (0.8, 2.25)])
def test_with_a_short_history_only_the_target_counts(retention, factor):
    recent = reviews(FEWEST_REVIEWS - 1, misses=200)
    assert wait_factor(recent, Rules(retention=retention)) == factor


def test_classic_rules_have_no_factor():
    assert wait_factor(reviews(1000, 500), Rules(classic=True, retention=0.8)) == 1


def test_short_waits_and_long_absences_do_not_count():
    ignored = reviews(300, 200, days_late=8) + reviews(300, 200, box=2, wait_days=2)
    assert wait_factor(ignored + reviews(400, 40), RULES) == 1


def test_reviews_from_a_box_that_no_longer_exists_count():
    assert wait_factor(reviews(1000, 500, box=9), Rules(boxes=(1, 2, 4))) == 0.4


def test_the_forecast_recovers_the_curve_of_each_box():
    rng, k = Random(0), {2: 0.4, 6: 0.05}
    drawn = [(rng.choice([2, 6]), rng.randint(1, 20)) for _ in range(4000)]
    recent = [
        Recall(box, 0, 10, days, rng.random() < 1 / (1 + k[box] * (days / 10) ** 0.5))
        for box, days in drawn
    ]
    later = forecast(recent, [Cohort(2, 0, 10, 10, 5)], 20).recall
    assert later == pytest.approx(1 / (1 + 0.4 * 3**0.5), abs=0.03)
    both = [Cohort(2, 0, 10, 10, 1), Cohort(6, 0, 10, 10, 3)]
    assert forecast(recent, both, 0).recall == pytest.approx((1 / 1.4 + 3 / 1.05) / 4, abs=0.02)


SEEN = [Cohort(5, 0, 14, 7, 10)]


def steady(count, every):
    return [Recall(5, 0, 14, 14, number % every > 0) for number in range(count)]


@pytest.mark.parametrize(
    ("recent", "seen", "days_on", "reason"),
    [
        (steady(FEWEST_REVIEWS - 1, 10), SEEN, 0, "needs 250 reviews, and there are 249"),
        (reviews(1000, 0) + steady(3000, 10), SEEN, 0, "your last 1,000 reviews have none"),
        (steady(1000, 10), [], 0, "none of the cards"),
        (steady(1000, 10), SEEN, 24, "over 30 days"),
    ],
)
def test_a_log_that_cannot_support_a_forecast_gives_the_reason(recent, seen, days_on, reason):
    found = forecast(recent, seen, days_on)
    assert found.recall is None and reason in found.reason


def test_the_margin_comes_from_the_learners_own_errors():
    assert forecast(steady(300, 10), SEEN, 0).margin == pytest.approx(0.1)  # no block yet
    settled = forecast(steady(5000, 10), SEEN, 0).margin
    assert settled == pytest.approx(2 * (50 / 22) ** 0.5 / 100, abs=0.001)
    moody = [review for _ in range(16) for review in steady(150, 2) + steady(150, 50)]
    assert forecast(moody, SEEN, 0).margin > 0.4


@pytest.mark.parametrize("typed", ["0.8", ".80", "80%", "0,8", "80"])
def test_the_config_sets_the_target(typed, run, cards, write_deck, home, clock):
    (home / "config.yaml").write_text(f"builtin_decks: no\nretention: {typed}\n")
    write_deck("deck", numbered(1))
    run("study", input=GOOD)
    assert cards()["deck/item-0"]["due"] == "2027-03-10"  # 4 days, times 2.25


def test_two_machines_agree_on_the_factor_once_merged(
    run, write_deck, home, clock, tmp_path, monkeypatch
):
    monkeypatch.setattr("flashtree.scheduling.retention.FEWEST_REVIEWS", 10)
    monkeypatch.setattr("flashtree.store.workload.RECENT_REVIEWS", 25)  # ends within a day
    write_deck("deck", numbered(20))
    run("study", input=GOOD * 20)
    run("progress", "backup", tmp_path / "start.db")
    clock.advance(4)
    for name, keys in {"a": GOOD * 20, "b": AGAIN * 3}.items():
        run("progress", "restore", tmp_path / "start.db", input="y\n")
        run("study", input=keys + GOOD * 20)
        run("progress", "backup", tmp_path / f"{name}.db")
    clock.advance(1)
    factors = []
    for here, there in ("ab", "ba"):
        run("progress", "restore", tmp_path / f"{here}.db", input="y\n")
        run("progress", "merge", tmp_path / f"{there}.db")
        factors.append(run("stats", "--json").json["pace"])
    assert factors[0] == factors[1] != 1
