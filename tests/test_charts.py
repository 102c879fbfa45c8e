import copy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flashtree import charts


def test_a_line_chart_names_its_lines_and_labels_its_axes():
    lines = {"train": [0, 1, 2], "test": [0, None, 1]}
    assert charts.line([1, 2, 3], lines, x_label="depth", width=9, height=3).splitlines() == [
        "● train   ○ test",
        "2 ┤      ··●",
        "  │   ·●···○",
        "0 ┤◉····",
        "  └─────────",
        "   1   2   3  depth",
    ]


def test_a_scatter_gives_each_group_a_mark():
    chart = charts.scatter(np.array([0, 4]), np.array([0.0, 1.0]), ["b", "a"], width=5, height=2)
    assert chart.splitlines() == ["● a   ○ b", "1 ┤    ●", "0 ┤○", "  └─────", "   0   4"]


def test_bars_are_in_proportion():
    assert charts.bar(["age", "bp", "id"], [4, 1.5, -2], width=4).splitlines() == [
        "age    4 ████",
        "bp   1.5 █▌",
        "id    -2 ░░",
    ]


def test_a_chart_is_text_that_keeps_its_block():
    chart = charts.line(["a", "b"], {"train": [1, 2]}, y_label="score")
    assert isinstance(chart, str) and copy.deepcopy(chart).block == chart.block
    assert chart.block["series"] == [{"name": "train", "points": [[0, 1], [1, 2]]}]
    assert [tick["label"] for tick in chart.block["ticks"]] == ["a", "b"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: charts.line([1, 2], [1]), "x has 2 values and y has 1"),
        (lambda: charts.scatter([], []), "at least one point"),
        (lambda: charts.bar("ab", [1]), "one finite number for each label"),
        (lambda: charts.line([1], [1], width=10**9), "width is from 2 to 500"),
    ],
)
def test_bad_data_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2), min_size=1))
def test_any_numbers_fit_a_narrow_window(points):
    for draw in (charts.line, charts.scatter):
        lines = draw(*zip(*points, strict=True)).splitlines()
        assert any("●" in line for line in lines)
        assert len(lines) <= 10 and max(map(len, lines)) <= 62
