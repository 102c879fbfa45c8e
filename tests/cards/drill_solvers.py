"""Each drill worked out from its question alone, without the card's code or the engine."""

import re
from itertools import pairwise
from math import log2
from statistics import mean, median, pvariance


def numbers(question):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", question)]


def rows(question, *names):
    """The numbers on the table row of each name."""
    return {name: numbers(re.search(rf"(?m)^\W*{name}\b.*", question)[0]) for name in names}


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
    leaves = rows(question, "left", "middle", "right")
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


def reply_to(drill, question):
    answer = globals()[drill.replace("-", "_")](question)
    return ", ".join(map(str, answer)) if isinstance(answer, list) else str(answer)
