import subprocess
import sys

import numpy as np
import pytest
import sklearn.datasets

from flashtree import datasets
from flashtree.errors import FlashtreeError


@pytest.mark.parametrize(
    ("loader", "options"),
    [
        ("load_iris", {}),
        ("load_wine", {}),
        ("load_breast_cancer", {}),
        ("load_digits", {}),
        ("load_digits", {"n_class": 3}),
        ("load_diabetes", {}),
        ("load_diabetes", {"scaled": False}),
    ],
)
def test_equal_to_scikit_learns(loader, options):
    ours, theirs = (getattr(module, loader)(**options) for module in (datasets, sklearn.datasets))
    np.testing.assert_allclose(ours.data, theirs.data, rtol=1e-12)
    np.testing.assert_array_equal(ours.target, theirs.target, strict=True)
    assert ours.feature_names == list(theirs.feature_names)
    assert list(ours["target_names"]) == list(theirs.get("target_names", []))
    X, y = getattr(datasets, loader)(return_X_y=True, **options)
    assert np.array_equal(X, ours.data) and np.array_equal(y, ours.target)


def test_scikit_learn_is_not_imported():
    code = (
        "import sys, flashtree.tree, flashtree.datasets as d\n"
        "flashtree.tree.DecisionTreeClassifier().fit(*d.load_iris(return_X_y=True)).draw()\n"
        "sys.exit('sklearn' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_changing_a_data_set_does_not_reach_the_next_load():
    for load in (datasets.load_iris, lambda: datasets.load_diabetes(scaled=False)):
        first = load()
        first.data[:], first.target[:] = -1, -1
        assert load().data.min() > 0 and load().target.min() >= 0


def test_columns_by_name():
    iris = datasets.load_iris()
    assert iris.columns("petal width", "sepal length (cm)")[:2] == [[0.2, 5.1], [0.2, 4.9]]
    assert iris.columns(["petal width"])[0] == [0.2]
    with pytest.raises(FlashtreeError, match="Did you mean 'petal width"):
        iris.column("petal widht")
