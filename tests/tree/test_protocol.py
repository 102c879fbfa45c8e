"""The estimators inside scikit-learn's own tools, and with pandas."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import sklearn.inspection
import sklearn.tree
from numpy.testing import assert_allclose
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import flashtree.tree
from flashtree.datasets import Category, load_diabetes, load_iris
from flashtree.errors import FlashtreeError
from flashtree.tree import (
    AdaBoostClassifier,
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    permutation_importance,
)
from flashtree.tree.events import reporting

NAMES = [name for name in flashtree.tree.__all__ if name.endswith(("Classifier", "Regressor"))]
iris = load_iris()
X, y = load_diabetes(return_X_y=True)


@pytest.fixture(params=NAMES)
def model(request):
    model = getattr(flashtree.tree, request.param)(random_state=0)
    few = {"n_estimators": 4, "learning_rate": 0.7}
    return model.set_params(**{name: few[name] for name in few if hasattr(model, name)})


@pytest.mark.filterwarnings("ignore:.*does not inherit from", "ignore:Skipping check")
def test_scikit_learns_checks_of_an_estimator_pass(model):
    results = check_estimator(model)
    assert sum(result["status"] == "passed" for result in results) > 40


def test_a_pipeline_in_a_grid_search_and_cross_validation():
    def search(library):
        pipeline = make_pipeline(StandardScaler(), library.DecisionTreeRegressor(random_state=0))
        grid = GridSearchCV(pipeline, {"decisiontreeregressor__max_depth": [1, 2]}, cv=3)
        return cross_val_score(grid, X, y, cv=2)

    assert_allclose(search(flashtree.tree), search(sklearn.tree))


def test_a_grid_search_reaches_adaboosts_tree():
    model = AdaBoostClassifier(DecisionTreeClassifier(), n_estimators=1)
    grid = GridSearchCV(model, {"estimator__max_depth": [1, 2]}).fit(iris.data, iris.target)
    assert grid.best_estimator_.estimators_[0].get_depth() == 2


@pytest.mark.parametrize("limit", [{"max_depth": 3}, {"max_leaf_nodes": 7}])
@pytest.mark.parametrize("name", ["DecisionTreeRegressor", "DecisionTreeClassifier"])
def test_the_arrays_and_their_export_are_scikit_learns(name, limit):
    target, weights = y if "Regressor" in name else y > 140, np.linspace(1, 2, len(y))
    kinds = getattr(flashtree.tree, name), getattr(sklearn.tree, name)
    ours, theirs = (kind(min_samples_leaf=20, **limit).fit(X, target, weights) for kind in kinds)
    for field in {*ours.tree_._fields} - {"routes", "numbers"}:
        array = getattr(ours.tree_, field)
        rows = ours.tree_.feature >= 0 if field == "missing_go_to_left" else ...
        assert_allclose(
            np.array(array)[rows], np.array(getattr(theirs.tree_, field))[rows], atol=1e-12
        )
    assert ours.apply(X).tolist() == theirs.apply(X).tolist()
    assert sklearn.tree.export_text(ours) == sklearn.tree.export_text(theirs)
    with pytest.raises(ValueError, match="read-only"):
        ours.tree_.threshold[0] = 0


def test_scikit_learn_may_be_imported_last_and_is_not_imported_before():
    code = """
import sys, flashtree.tree.working, flashtree.tree as tree
model = tree.DecisionTreeClassifier().fit([[0], [1]], [0, 1])
assert not {"sklearn", "numpy.random"} & sys.modules.keys()
from sklearn.tree import export_text
assert "class: 1" in export_text(model)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_partial_dependence_of_a_regression_tree():
    model = DecisionTreeRegressor(max_depth=3).fit(X, y)
    auto, brute = (
        sklearn.inspection.partial_dependence(model, X, [2], method=method, grid_resolution=4)
        for method in ("auto", "brute")
    )
    assert_allclose(auto["average"], brute["average"])


def test_a_data_frame_must_keep_its_columns(model):
    frame = pd.DataFrame(iris.data, columns=list("abcd"))
    score = model.fit(frame, iris.target).score(frame, iris.target)
    assert model.feature_names_in_.tolist() == list("abcd")
    assert model.score(iris.data, iris.target) == score
    with pytest.raises(FlashtreeError, match="same order"):
        model.predict(frame[list("dcba")])
    with pytest.raises(FlashtreeError, match=r"Not seen in fit: e\. Now missing: d"):
        model.score(frame.rename(columns={"d": "e"}), iris.target)
    assert not hasattr(model.fit(iris.data, iris.target), "feature_names_in_")


def test_pandas_own_missing_value_is_missing():
    frame = pd.DataFrame({"age": pd.array([1, None, 3, None], "Int64"), "flag": [True] * 4})
    model = DecisionTreeClassifier().fit(frame, pd.Series(["a", "b", "a", "b"], dtype="category"))
    assert model.draw() == "age is missing?\n├─ yes: b\n└─ no: a"
    assert model.path(frame.iloc[1])[-1].prediction == "b"


def test_permutation_importance_is_scikit_learns():
    model = DecisionTreeRegressor(max_depth=3).fit(X, y)
    ours, theirs = (
        measure(model, X, y, n_repeats=2, random_state=5)
        for measure in (permutation_importance, sklearn.inspection.permutation_importance)
    )
    assert_allclose(ours.importances, theirs.importances, atol=1e-12)
    assert ours.columns == load_diabetes().feature_names


def test_a_text_columns_categories_count_as_one_column(model):
    rows = np.c_[np.eye(3)[iris.target], iris.data[:, 1]]
    names = [*(Category("species", name) for name in iris.target_names), "width"]
    model = pickle.loads(pickle.dumps(model.fit(rows, iris.target, feature_names=names)))
    shares = model.feature_importances_
    assert model.column_importances_ == {"species": shares[:3].sum(), "width": shares[3]}
    shuffled = permutation_importance(model, rows, iris.target, random_state=0)
    assert shuffled.columns == ["species", "width"] and shuffled.importances_mean[0] > 0.5


def test_a_fit_reports_its_progress(model):
    shares = []
    with reporting(shares.append):
        model.fit(iris.data, iris.target)
    assert len(shares) > 1 and shares == sorted(shares) and shares[0] > 0 and shares[-1] == 1
