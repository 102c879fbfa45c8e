import pytest

from flashtree.decks.faces import faces_of
from flashtree.replies.verdict import Outcome
from flashtree.snippets.example_run import Plan, run_example
from flashtree.snippets.full_python import needs_full_python
from flashtree.snippets.showing import show
from flashtree.snippets.what_if import read_setting, read_sweep

TOPICS = """
    uses hyperparameters hyperparameter-effects split-metrics gini gini-range entropy entropy-range
    non-parametric overfitting feature-importance node-purity gini-chest-pain iris-classifier
    regressor
"""


@pytest.fixture
def deck(builtin):
    return builtin["decision-trees"]


def test_the_fifteen_topics_come_in_teaching_order(deck):
    topics = TOPICS.split()
    assert [name for name in deck if name in topics] == topics


def test_the_first_card_needs_no_code(deck):
    assert next(iter(deck.values())).snippet is None


def test_only_the_scikit_learn_cards_leave_the_sandbox(deck):
    unboxed = [card.id for card in deck.values() if needs_full_python(card)]
    assert unboxed == ["iris-sklearn", "regressor-sklearn"]


def test_every_claim_in_the_sandbox_holds(deck, runner):
    cards = [card for card in deck.values() if not needs_full_python(card)]
    showings = [show(card, face.variant, 0, runner) for card in cards for face in faces_of(card)]
    assert all(claim.ok for showing in showings for claim in showing.claims)
    assert all(showing.seed is None for showing in showings)
    assert all(card.snippet.claims for card in deck.values() if card.snippet)


@pytest.mark.parametrize(
    ("name", "reply", "figures"),
    [
        ("gini-chest-pain", "0.364", [0.395, 0.336, 0.364]),
        ("best-split", "blood circulation", [0.360, 0.364, 0.381]),
        ("iris-classifier", "1", [1, 5, 9]),
        ("iris-classifier", "versicolor", []),
        ("iris-root", "petal length", []),
        ("iris-root", "petal width", []),
        ("regressor", "191.563", [191.563]),
        ("regressor-median", "173.5", [173.5]),
        ("iris-sklearn", "1", [1]),
        ("regressor-sklearn", "191.563", [191.563]),
    ],
)
def test_the_worked_examples(deck, runner, name, reply, figures):
    showing = show(deck[name], "", 0, runner, trusted=True)
    computed = [round(c.computed, 3) for c in showing.claims if isinstance(c.computed, int | float)]
    assert computed[: len(figures)] == figures
    assert showing.expected.judge(reply).outcome is Outcome.RIGHT


def test_train_and_test_accuracy_part_as_the_tree_deepens(deck, runner):
    plan = Plan("", 0, trusted=False, sweep=read_sweep("max_depth=1..10"))
    first, *_, last = (
        point.values for point in run_example(deck["overfitting"], plan, runner).sweep
    )
    assert last["train_accuracy"] > first["train_accuracy"] + 0.03
    assert last["test_accuracy"] < first["test_accuracy"] - 0.03


@pytest.mark.parametrize(
    ("name", "setting", "value"),
    [("iris-classifier", "max_depth=2", 2), ("regressor", "max_depth=1", 204.776)],
)
def test_a_shallower_tree_answers_differently(deck, runner, name, setting, value):
    plan = Plan("", 0, trusted=False, settings=[read_setting(setting)])
    example = run_example(deck[name], plan, runner)
    assert not example.faults
    assert example.draw.showing.expected.value == pytest.approx(value, abs=5e-4)
