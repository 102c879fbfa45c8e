import json

import numpy as np

from flashtree.datasets import load_digits, load_iris
from flashtree.tree import DecisionTreeClassifier, gini, information_gain, split_impurity
from flashtree.tree.working import record

X, y = load_iris(return_X_y=True)


def kinds(recorder):
    return [step["kind"] for step in recorder.steps()]


def test_only_calls_inside_the_block_are_recorded():
    gini([1, 1])
    with record() as recorder:
        gini([1, 3])
    gini([2, 2])
    [step] = recorder.steps()
    assert [group["impurity"] for group in step["groups"]] == [0.375]


def test_what_a_larger_sum_shows_is_not_shown_again():
    with record() as recorder:
        for _ in range(1000):
            gini([3, 1])
        information_gain([[3, 1], [0, 4]], "gini")
        split_impurity([[3, 1], [0, 4]])
    [step] = recorder.steps()
    assert step["gain"] == 0.28125


def test_a_thousand_different_sums_give_a_few_and_a_count():
    with record() as recorder:
        for count in range(1000):
            gini([count, 5])
    shown, more = recorder.steps()
    assert (len(shown["groups"]), more["count"]) == (4, 996)


def test_the_same_fit_again_is_shown_once():
    with record() as recorder:
        for _ in range(30):
            DecisionTreeClassifier().fit(X, y).predict([[5, 4, 3, 2]])
    assert kinds(recorder) == ["tree", "path", "candidates", "split", "importances"]


def test_two_trees_share_their_first_split():
    with record() as recorder:
        for depth in (1, 3):
            DecisionTreeClassifier(max_depth=depth).fit(X, y)
    assert kinds(recorder).count("tree") == 2
    assert kinds(recorder).count("candidates") == 1


def test_many_fits_become_a_table_that_ends_with_the_last():
    with record() as recorder:
        for depth in range(1, 31):
            model = DecisionTreeClassifier(max_depth=depth).fit(X[::2], y[::2])
            scores = {"train": model.score(X[::2], y[::2]), "test": model.score(X[1::2], y[1::2])}
    table, tree = recorder.steps()
    assert len(table["fits"]) + table["more"] == 30
    assert table["fits"][-1]["settings"] == tree["fit"]["settings"] == {"max_depth": "30"}
    assert table["fits"][-1]["scores"] == scores


def test_the_node_whose_candidates_were_asked_for_is_the_one_explained():
    with record() as recorder:
        best = DecisionTreeClassifier().fit(X, y).root_.right.candidates()[0]
    [table] = [step for step in recorder.steps() if step["kind"] == "candidates"]
    assert table["splits"][0] == {
        "rank": 1,
        "rule": best.rule,
        "yes_samples": 54,
        "no_samples": 46,
        "gain": best.gain,
        "best": True,
    }


def test_regions_hold_the_trees_predictions():
    with record() as recorder:
        DecisionTreeClassifier().fit([[0, 0], [0, 1], [1, 0], [1, 1]], ["a", "b", "c", "a"])
    grid = recorder.steps()[-1]["grid"]
    assert (grid[0][0], grid[0][-1], grid[-1][0], grid[-1][-1]) == ("1", "0", "0", "2")


def test_steps_stay_small_and_plain_for_large_work():
    digits = load_digits()
    with record() as recorder:
        model = DecisionTreeClassifier().fit(digits.data, digits.target)
        for row in digits.data[:50]:
            model.predict([row])
        DecisionTreeClassifier(max_depth=9).fit(digits.data[:300], np.arange(300))
        split_impurity([range(5000)] * 50, "squared_error")
    steps = recorder.steps()
    assert json.loads(json.dumps(steps, allow_nan=False)) == steps
    assert len(json.dumps(steps)) < 30_000
