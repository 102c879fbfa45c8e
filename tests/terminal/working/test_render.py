import io
import json
import re
import subprocess
import sys

import pytest
from rich.cells import cell_len
from rich.console import Console

import flashtree.datasets
import flashtree.tree
from flashtree.terminal.working import render_working
from flashtree.tree.working import record
from tests.tree.problems import make_problem

IRIS = "DecisionTreeClassifier().fit(*load_iris(return_X_y=True)).predict([[5, 4, 3, 2]])"
REGRESSOR = """
data = load_diabetes(scaled=False)
DecisionTreeRegressor(max_depth=2).fit(data.columns("bmi", "bp"), data.target).predict([[30, 100]])
"""
DIGITS = """
X, y = load_digits(return_X_y=True)
DecisionTreeClassifier().fit(X[:400], y[:400]).predict(X[:1])
"""
SWEEP = """
X, X_test, y, y_test = train_test_split(*load_wine(return_X_y=True), random_state=0)
for depth in range(1, 31):
    model = DecisionTreeClassifier(max_depth=depth, min_samples_leaf=1 + depth % 3).fit(X, y)
    model.score(X, y), model.score(X_test, y_test)
for count in range(1000):
    gini([count, 5]), split_impurity([[count, 1], [2, 3]])
"""


def rendered(recorder, width):
    console = Console(file=io.StringIO(), width=width, no_color=True)
    console.print(render_working(json.loads(json.dumps(recorder.steps()))), crop=False)
    return console.file.getvalue()


def working(code, width=120):
    with record() as recorder:
        exec(code, vars(flashtree.tree) | vars(flashtree.datasets))
    return rendered(recorder, width)


def flowed(text):
    return " ".join(text.split())


@pytest.mark.parametrize("width", [40, 60, 120])
@pytest.mark.parametrize(
    ("code", "arithmetic"),
    [
        ("gini([105, 39])", "1 − (105/144)² − (39/144)² ≈ 0.395"),
        ("entropy([2, 0, 2])", "−(2/4) log₂(2/4) − (2/4) log₂(2/4) = 1"),
        ("split_impurity([[105, 39], [34, 125]])", "144/303 × 0.395 + 159/303 × 0.336 ≈ 0.364"),
        ("squared_error([-4, 0])", "mean -2; ((-4 − (-2))² + (0 − (-2))²) / 2 = 4"),
        ("absolute_error([1, 2, 9])", "median 2; (|1 − 2| + |2 − 2| + |9 − 2|) / 3 ≈ 2.667"),
        ("candidate_thresholds([3, 1, 2.5])", "(1 + 2.5)/2 = 1.75 (2.5 + 3)/2 = 2.75"),
        ("information_gain([[5, 0, 0], [0, 5, 5]], 'gini')", "0.6667 − 0.3333 ≈ 0.333"),
    ],
)
def test_arithmetic_has_the_numbers_filled_in(code, arithmetic, width):
    assert arithmetic in flowed(working(code, width))


def test_a_shared_parent_is_worked_out_once():
    text = working("information_gain([[4, 0], [1, 3]]), information_gain([[3, 1], [2, 2]])")
    assert text.count("(5/8) log₂(5/8)") == 1
    assert "0.954 (as above)" in text


@pytest.mark.parametrize("width", [54, 120])
def test_a_tree_shows_names_ties_and_the_path_without_colour(width):
    text = working(IRIS, width)
    path = [re.sub("[▶│├└─]", "", line).strip() for line in text.splitlines() if "▶" in line]
    assert [line.split("  ")[0] for line in path[:5]] == [
        "petal length (cm) ≤ 2.45? *",
        "no: petal width (cm) ≤ 1.75?",
        "no: petal length (cm) ≤ 4.85?",
        "yes: sepal length (cm) ≤ 5.95? *",
        "yes: versicolor",
    ]
    assert "[0, 49, 5]" in text and "0.168" in text
    assert "=1 petal width (cm) ≤ 0.8 50/100 0.333" in flowed(text)
    assert "petal length (cm): 3 > 2.45 → no" in text
    assert re.search(r"petal length \(cm\) +0.551 █{20}", text)


def test_a_row_that_rounding_sends_right_is_explained():
    text = working(IRIS.replace("[5, 4, 3, 2]", "[5, 4, 2.45, 2]"))
    assert "2.45 ≈ 2.45 → no (too close: 32-bit rounding decides" in text


def test_regions_differ_without_colour_and_mark_the_row():
    text = working(REGRESSOR)
    regions = text[text.index("Decision regions") :]
    assert re.search("┤·+░+▓+█+\n", regions) and re.search("▓◆▓", regions)
    assert "▓ 191.563" in regions


def test_a_large_tree_folds():
    text = working(DIGITS)
    drawn = text[: text.index("Prediction for")]
    leaves = sum(map(int, re.findall(r"… (\d+) leaves", drawn)))
    leaves += len(re.findall(r"(?:yes|no): \d ", drawn))
    assert f"{leaves} leaves" in drawn.splitlines()[0]
    assert len(drawn.splitlines()) < 32


def test_loops_give_a_short_working():
    text = working(SWEEP)
    assert "30 trees" in text and "1,986 more calculations" in text
    assert len(text.splitlines()) < 60


@pytest.mark.parametrize("code", [IRIS, REGRESSOR, DIGITS, SWEEP])
def test_nothing_is_too_wide_or_cut_off(code):
    for width in (44, 54, 74):
        text = working(code, width)
        assert max(map(cell_len, text.splitlines())) <= width
        assert not re.search(r"\w…", text)


def test_users_labels_stay_text():
    code = r"""
names = ["x[/b] :smile:", "\x1b[31m\u202e体重\n" + "long " * 100_000]
rows, labels = [[0, 0], [0, 1], [1, 0], [1, 1]], ["[red]", "a\x07\x1b]0;b", "[red]", "[red]"]
DecisionTreeClassifier().fit(rows, labels, feature_names=names).predict([[0, 1]])
"""
    text = working(code, 60)
    assert "x[/b] :smile: ≤ 0.5" in text and "[red]" in text
    assert not re.search("[\x1b\x07\u202e]", text)
    assert max(map(cell_len, text.splitlines())) <= 60
    assert len(text) < 10_000


def test_any_tree_can_be_shown_at_any_width():
    for seed in range(40):
        problem = make_problem(seed)
        with record() as recorder:
            problem.fit(flashtree.tree).predict(problem.X[:1])
        assert "predicts" in rendered(recorder, [12, 30, 60, 200, 80][seed % 5])


def test_rendering_needs_no_numpy():
    code = "import sys, flashtree.terminal.working; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
