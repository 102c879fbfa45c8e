"""The benchmark's parts are checked, so that its figures can be believed."""

from random import Random

import pytest
from scipy.integrate import quad

from benchmarks.scheduling import simulation
from benchmarks.scheduling.comparison import hours_to_match
from benchmarks.scheduling.exams import Exam, with_flashtree, with_fsrs
from benchmarks.scheduling.fitting import fit, log_loss
from benchmarks.scheduling.learners import KINDS, draw_learner
from benchmarks.scheduling.schedulers import Flashtree, Fsrs
from benchmarks.scheduling.simulation import Result, simulate
from flashtree.scheduling.model import Grade, Rules


@pytest.fixture(autouse=True)
def small_deck(monkeypatch):
    monkeypatch.setattr(simulation, "CARDS", 150)


@pytest.mark.parametrize("kind", ["very weak", "average", "strong"])
def test_fsrs_knows_the_true_state_of_a_learner_with_its_model(kind):
    rng, learner = Random(3), draw_learner(kind, 0)
    scheduler = Fsrs(learner.weights, 0.9)
    for card in range(30):
        memory, day, grade = learner.memory(rng), 0, rng.choice(list(Grade))
        memory.learn(grade)
        for _ in range(10):
            scheduler.wait_after(card, grade, day)
            believed = scheduler.cards[card]
            assert memory.stability == pytest.approx(believed.stability)
            assert memory.difficulty == pytest.approx(believed.difficulty)
            days, grade = rng.randint(1, 60), rng.choice(list(Grade))
            memory.review(grade, days)
            day += days


@pytest.mark.parametrize("kind", KINDS)
def test_days_known_is_the_area_under_the_forgetting_curve(kind):
    memory = draw_learner(kind, 0).memory(Random(0))
    memory.learn(Grade.GOOD)
    assert memory.days_known(40) == pytest.approx(quad(memory.recall, 0, 40)[0])


def test_a_seed_repeats_a_run():
    learner = draw_learner("half-life", 0)
    first, again, other = (simulate(learner, Flashtree(Rules()), 1, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_interpolation_recovers_a_known_curve():
    def run(desired):
        retention = 0.3 + 0.7 * desired
        return Result((1 - retention) ** -0.5, retention, 0, desired, [])

    assert hours_to_match(Result(0, 0.96, 0, 0, []), lambda r: r.retention, run) == pytest.approx(5)
    with pytest.raises(ValueError, match="No setting"):
        hours_to_match(Result(0, 0.9999, 0, 0, []), lambda r: r.retention, run)


def test_fitted_weights_explain_a_log_as_well_as_the_true_ones():
    learner = draw_learner("strong", 0)
    histories = simulate(learner, Fsrs(learner.weights, 0.8), 1, 0).histories
    assert log_loss(fit(histories), histories) <= log_loss(learner.weights, histories)


@pytest.mark.parametrize(("kind", "target"), [("weak", 0.9), ("strong", 0.9), ("weak", 0.8)])
def test_the_pass_rate_after_longer_waits_follows_the_target(kind, target, monkeypatch):
    monkeypatch.setattr(simulation, "CARDS", 600)  # or the factor has too few reviews to act on
    result = simulate(draw_learner(kind, 0), Flashtree(Rules(retention=target)), 3, 0)
    grades = [grade for history in result.histories for grade, days in history[1:] if days >= 4]
    assert 1 - grades.count(Grade.AGAIN) / len(grades) == pytest.approx(target, abs=0.025)


def test_a_plan_raises_recall_on_the_day_within_its_minutes():
    sitting = draw_learner("average", 0), Exam(cards=150, days=6, minutes=15), 0
    planned = with_flashtree(*sitting, planned=True)
    assert planned.recall > 0.93 and planned.minutes < 15.4
    assert with_flashtree(*sitting, planned=False).recall < 0.8 > with_fsrs(*sitting, 20).recall
