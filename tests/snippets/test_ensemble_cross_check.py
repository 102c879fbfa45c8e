import pytest

from flashtree.snippets.example_run import Experiment, run_example

CODE = """
import numpy as np
from flashtree.tree import *
X = np.random.RandomState(0).rand(40, 1)
y = X[:, 0] + np.random.RandomState(1).rand(40) > 1
"""


@pytest.fixture
def verdicts(code_card, runner):
    def of(estimator, expect):
        card = code_card(f"{CODE}model = {estimator}.fit(X, y)", expect)
        example = run_example(card, Experiment("", 0, False, cross_check=True), runner)
        return {opinion.verdict for opinion in example.opinions}

    return of


@pytest.mark.parametrize(
    ("estimator", "expect"),
    [
        ("GradientBoostingRegressor(n_estimators=3, max_depth=1)", "model.predict([[0.5]])[0]"),
        ("GradientBoostingClassifier(n_estimators=3, max_depth=1)", "model.train_score_[-1]"),
        ("AdaBoostClassifier(n_estimators=3)", "model.estimators_[1].root_.threshold"),
        (
            "AdaBoostClassifier(DecisionTreeClassifier(max_depth=1), n_estimators=2)",
            "model.score(X, y)",
        ),
        ("RandomForestRegressor(2, bootstrap=False, max_depth=1)", "model.score(X, y)"),
    ],
)
def test_an_ensemble_that_draws_nothing_is_compared(verdicts, estimator, expect):
    assert verdicts(estimator, expect) == {True}


def test_a_boosted_tie_is_flagged(verdicts):
    twins = "GradientBoostingRegressor(n_estimators=1, max_depth=1).fit(np.c_[X, X], y)"
    assert False in verdicts("AdaBoostClassifier(n_estimators=1)", f"{twins}.feature_importances_")


@pytest.mark.parametrize(
    "estimator",
    [
        "RandomForestClassifier(5, random_state=0)",
        "GradientBoostingRegressor(n_estimators=2, subsample=0.5)",
    ],
)
def test_one_that_samples_is_neither_ticked_nor_flagged(verdicts, estimator):
    assert verdicts(estimator, "model.score(X, y)") == {None}


def test_what_only_the_engine_computes_is_not_compared(verdicts):
    assert verdicts("AdaBoostClassifier(n_estimators=2)", "model.sample_weights_[1, 0]") == set()
