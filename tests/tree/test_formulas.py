import math
import random
import statistics
from collections import Counter

import pytest
from pytest import approx

from flashtree.errors import FlashtreeError
from flashtree.tree import (
    absolute_error,
    candidate_thresholds,
    entropy,
    gini,
    information_gain,
    split_impurity,
    squared_error,
)


@pytest.mark.parametrize(
    ("children", "weighted"),
    [
        ([[105, 39], [34, 125]], 0.364139),
        ([[37, 127], [100, 33]], 0.360030),
        ([[92, 31], [45, 129]], 0.380802),
    ],
)
def test_children_are_weighted_by_size(children, weighted):
    assert split_impurity(children) == approx(weighted, abs=5e-7)


@pytest.mark.parametrize("classes", [1, 2, 3, 10])
def test_an_even_mix_has_the_highest_impurity(classes):
    assert gini([7] * classes) == approx(1 - 1 / classes)
    assert entropy([7] * classes) == approx(math.log2(classes))


def test_a_pure_node_is_a_plain_zero():
    results = gini([0, 9]), entropy([0, 9]), squared_error([0.1] * 3), absolute_error([0.1] * 3)
    assert list(map(repr, results)) == ["0.0"] * 4


def test_errors_agree_with_the_standard_library():
    draw = random.Random(0)
    for size in range(1, 30):
        values = [round(draw.gauss(50, 20), 1) for _ in range(size)]
        median = statistics.median(values)
        assert squared_error(values) == approx(statistics.pvariance(values))
        assert absolute_error(values) == approx(statistics.mean(abs(v - median) for v in values))


def test_gain_is_the_parent_less_the_split():
    assert information_gain([[5, 0], [0, 5]]) == 1
    assert information_gain([[6, 2], [1, 3]], "gini") == approx(gini([7, 5]) - 0.375)
    assert information_gain([[1, 3], [7, 9]], "squared_error") == approx(10 - 1)
    assert information_gain([[1, 3], [7, 9]], "absolute_error") == approx(3 - 1)


def test_a_useless_split_gains_exactly_nothing():
    assert {information_gain([[1, 2], [n, 2 * n]]) for n in range(1, 40)} == {0}


def test_an_empty_child_has_no_weight():
    assert split_impurity([[0, 0], [1, 3]]) == gini([1, 3])
    assert split_impurity([[], [1, 3]], "squared_error") == 1


def test_counts_may_come_straight_from_a_counter_or_a_generator():
    assert gini(Counter("aab").values()) == gini(n for n in (2, 1)) == approx(4 / 9)
    assert split_impurity(Counter(side).values() for side in ("ab", "aabb")) == 0.5


def test_thresholds_are_clean_midpoints_of_the_sorted_distinct_values():
    assert candidate_thresholds([0.2, 5, 0.1, 0.2, -3]) == [-1.45, 0.15, 2.6]
    assert candidate_thresholds([4, 4]) == []


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (gini, [[]], "counts is empty"),
        (gini, [[0, 0]], "negative or all zero"),
        (gini, [[3, -1]], "negative or all zero"),
        (gini, [[1, math.nan]], r"counts\[1\] is nan"),
        (gini, [["yes", "no"]], "flat list of numbers"),
        (entropy, [5], "flat list of numbers"),
        (entropy, [{"yes": 3}], "flat list of numbers"),
        (squared_error, [[1, math.inf]], "finite"),
        (split_impurity, [[3, 1]], "list of lists"),
        (split_impurity, [[]], "list of lists"),
        (split_impurity, [[3, 1], [0, 4]], "in one list"),
        (split_impurity, [[[3, 1], [4]]], "one count for each class"),
        (split_impurity, [[[0, 0], [0, 0]]], "all zero"),
        (information_gain, [[[3, 1], [0, 4]], "entrophy"], "Did you mean 'entropy'"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(FlashtreeError, match=message):
        function(*arguments)
