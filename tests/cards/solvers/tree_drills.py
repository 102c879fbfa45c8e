"""Each drill worked out from its question alone, without the card's code or the engine."""

import re
from itertools import pairwise, product
from math import log2
from statistics import mean, median, pvariance

import numpy as np
from sklearn.metrics import mean_squared_error
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.class_weight import compute_class_weight

from tests.cards.solvers.reading import column, labelled, line, lists, numbers, row, rows


def gini(counts):
    return sum(count * (sum(counts) - count) for count in counts) / sum(counts) ** 2


def gini_from_counts(question):
    return gini(numbers(question))


def entropy_from_counts(question):
    counts = numbers(question)
    return log2(sum(counts)) - sum(count * log2(count) for count in counts) / sum(counts)


def highest_impurity(question):
    (k,) = numbers(question)
    return gini([1] * int(k)) if "Gini" in question else -sum([log2(1 / k) / k] * int(k))


def weighted_impurity(question):
    a, b, left, c, d, right = numbers(question)
    return ((a + b) * left + (c + d) * right) / (a + b + c + d)


def information_gain(question):
    total, parent, m, left, n, right = numbers(question)
    return parent - (m * left + n * right) / total


def best_of_three(question):
    splits = rows(question, "age", "income", "tenure")
    return min((m * g + n * h, name) for name, (m, n, g, h) in splits.items())[1]


def candidate_thresholds(question):
    return [(a + b) / 2 for a, b in pairwise(sorted(set(numbers(question))))]


def best_threshold(question):
    x, y = numbers(question), re.findall(r"\b[AB]\b", question)
    cost = {
        (x[i - 1] + x[i]) / 2: sum(len(s) * gini([*map(s.count, "AB")]) for s in (y[:i], y[i:]))
        for i in range(1, len(x))
    }
    best, second = sorted(cost, key=cost.get)[:2]
    assert cost[second] - cost[best] > 0.01
    return best


def trace_a_row(question):
    x, y, a, b, _, _, c, _, _ = numbers(question)
    return 1 + (y > b) if x <= a else 3 + (y > c)


def leaf_probabilities(question):
    x, threshold, *counts = numbers(question)
    leaf = counts[3:6] if x <= threshold else counts[6:]
    return [count / sum(leaf) for count in leaf]


def leaf_value(question):
    return (mean if "squared_error" in question else median)(numbers(question))


def variance_reduction(question):
    parent, *y = numbers(question)
    assert abs(parent - pvariance(y)) < 1e-9
    return parent - (2 * pvariance(y[:2]) + 3 * pvariance(y[2:])) / 5


def outside_the_range(question):
    *data, new = numbers(question)
    return min(zip(data[:4], data[4:], strict=True), key=lambda row: abs(row[0] - new))[1]


def importances(question):
    asked, *features = re.findall(r"\b(?:age|income)\b", question)
    table = numbers(question)
    credit = [n * fall for n, fall in zip(table[::2], table[1::2], strict=True)]
    return sum(c for c, name in zip(credit, features, strict=True) if name == asked) / sum(credit)


def legal_cuts(question):
    n, split, leaf = map(int, numbers(question))
    return sum(n >= split and min(left, n - left) >= leaf for left in range(1, n))


def most_leaves(question):
    n, max_depth, size = map(int, numbers(question))

    def leaves(blocks, depth):
        if depth == max_depth or blocks < 2:
            return 1
        return leaves(blocks // 2, depth + 1) + leaves(blocks - blocks // 2, depth + 1)

    return leaves(n // size, 0)


def next_leaf(question):
    leaves = rows(question, "oak", "elm", "ash")
    return max((n * gain, name) for name, (n, _, gain) in leaves.items())[1]


def weakest_link(question):
    n, total, before, leaves, after = numbers(question)
    # The alpha at which both trees cost the same: impurity + alpha × leaves.
    return (n * after / total - n * before / total) / (1 - leaves)


def class_weights(question):
    zeros, _, ones, _, _, zero_weight, _, one_weight, _ = numbers(question)
    return ones * one_weight / (ones * one_weight + zeros * zero_weight)


def choose_a_depth(question):
    table = numbers(question)
    assert table[2::3].count(max(table[2::3])) == 1
    return max(zip(table[2::3], table[::3], strict=True))[1]


def weighted_gini(*children):
    return sum(sum(counts) * gini(counts) for counts in children) / sum(map(sum, children))


def leaf_region(question):
    asked, d, b, a, _, _, c, *_ = numbers(question)

    def leaf(x):
        return 5 if x > d else 1 + (x > a) if x <= b else 3 + (x > c)

    reaching = [x for x in range(100) if leaf(x) == asked]
    return [reaching[0] - 1, reaching[-1]]


def training_accuracy(question):
    leaves = lists(question)
    X = [[place] for place, counts in enumerate(leaves) for _ in range(sum(counts))]
    y = [label for counts in leaves for label in labelled(counts)]
    return DecisionTreeClassifier().fit(X, y).score(X, y)


def most_impure_node(question):
    nodes = rows(question, "oak", "elm", "ash")
    return max(nodes, key=lambda name: gini(nodes[name]))


def gini_of_a_split(question):
    return weighted_gini(row(question, "Yes"), row(question, "No"))


def score_a_split(question):
    parent, left = lists(question)
    right = [whole - part for whole, part in zip(parent, left, strict=True)]
    X, y = [[0]] * sum(left) + [[1]] * sum(right), labelled(left) + labelled(right)
    tree = DecisionTreeClassifier().fit(X, y).tree_
    children = tree.impurity[1:] @ tree.n_node_samples[1:] / len(y)
    return right, tree.impurity[0], children, tree.impurity[0] - children


def leaves_of_a_full_tree(question):
    X, y = column(row(question, "x")), line(question, "class").split()
    return DecisionTreeClassifier().fit(X, y).tree_.node_count // 2


def stump(question):
    return DecisionTreeRegressor(max_depth=1).fit(
        column(row(question, "x")), row(question, "target")
    )


def regression_prediction(question):
    threshold, new, *_ = numbers(question)
    model = stump(question)
    assert model.tree_.threshold[0] == threshold
    return model.predict([[new]])[0]


def grow_a_stump(question):
    tree = stump(question).tree_
    return tree.threshold[0], list(tree.value[1:, 0, 0]), tree.impurity[1]


def bias_and_variance(question):
    *guesses, truth = numbers(question)
    return mean(guesses) - truth, pvariance(guesses), mean_squared_error([truth] * 4, guesses)


def cost_of_a_tree(question):
    alpha = numbers(question)[0]
    trees = zip(row(question, "leaves"), row(question, "impurity"), strict=True)
    (lowest, leaves), (second, _), *_ = sorted((impurity + alpha * n, n) for n, impurity in trees)
    assert second - lowest > 0.001
    return leaves


def balanced_weights(question):
    (counts,) = lists(question)
    classes = np.arange(len(counts))
    return compute_class_weight("balanced", classes=classes, y=labelled(counts)).max()


def category_splits(question):
    k = numbers(question)[0]
    return sum(sides[0] and not all(sides) for sides in product([False, True], repeat=k))


def gain_ratio(question):
    gain, *sizes = numbers(question)
    return gain / entropy_from_counts(str(sizes))


def missing_side(question):
    groups = zip([0, 1, float("nan")], lists(question)[:3], strict=True)
    X, y = zip(*(([x], label) for x, counts in groups for label in labelled(counts)), strict=True)
    tree = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
    assert tree.threshold[0] == 0.5
    impurity = tree.impurity[1:] @ tree.n_node_samples[1:] / len(y)
    return "left" if tree.missing_go_to_left[0] else "right", impurity


def rescaled_threshold(question):
    threshold, shift, scale = numbers(question)
    X = column((x - shift) / scale for x in (threshold - 1, threshold + 1))
    return DecisionTreeClassifier().fit(X, [0, 1]).tree_.threshold[0]


def candidates_at_the_root(question):
    n, numeric, flags, _, _ = numbers(question)
    features = [range(n)] * numeric + [[value % 2 for value in range(n)]] * flags
    return sum(len([*pairwise(set(values))]) for values in features)
