"""The textbook definitions, written for plainness. Nothing here uses the engine or numpy."""

import math
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

CLOSE = 1e-10


class Cut(NamedTuple):
    feature: int
    threshold: float
    missing: str | None
    gain: float


class BruteForce:
    """A node is a list of row numbers."""

    def __init__(self, problem):
        self.X, self.y, self.weights = problem.X, problem.y, problem.weights()
        self.criterion = problem.criterion
        self.root = [row for row, weight in enumerate(self.weights) if weight > 0]

    def weight(self, rows):
        return math.fsum(self.weights[row] for row in rows)

    def shares(self, rows):
        """The share of the node's weight that each class, or each target value, has."""
        total, shares = self.weight(rows), defaultdict(float)
        for row in rows:
            shares[self.y[row]] += self.weights[row] / total
        return shares

    def impurity(self, rows):
        shares = self.shares(rows)
        if self.criterion == "gini":
            return 1 - sum(p * p for p in shares.values())
        if self.criterion == "entropy":
            return -sum(p * math.log2(p) for p in shares.values())
        centre, power = self.centre(shares), 2 if self.criterion == "squared_error" else 1
        return sum(p * abs(value - centre) ** power for value, p in shares.items())

    def centre(self, shares):
        if self.criterion == "squared_error":
            return sum(p * value for value, p in shares.items())
        reached, values = 0, sorted(shares)
        for place, value in enumerate(values):
            reached += shares[value]
            if abs(reached - 0.5) < CLOSE:
                return (value + values[place + 1]) / 2
            if reached > 0.5:
                return value
        raise AssertionError("the shares add up to less than a half")

    def cost(self, rows):
        return self.impurity(rows) * self.weight(rows) / self.weight(self.root)

    def sides(self, rows, feature, threshold, missing):
        def goes_left(value):
            return missing == "left" if math.isnan(value) else value <= threshold

        left = [row for row in rows if goes_left(self.X[row][feature])]
        return left, [row for row in rows if not goes_left(self.X[row][feature])]

    def tests(self, rows, feature):
        """Each threshold with the missing values on the right, and then on the left."""
        column = [self.X[row][feature] for row in rows]
        values = sorted({value for value in column if not math.isnan(value)})
        middles = [(lower + upper) / 2 for lower, upper in pairwise(values)]
        if not any(map(math.isnan, column)):
            return [(middle, None) for middle in middles]
        return [(m, "right") for m in [*middles, math.inf]] + [(m, "left") for m in middles]

    def cuts(self, rows, min_leaf, min_weight):
        """Every legal cut, in the order in which ties are settled."""
        cuts, impurity, weight = [], self.impurity(rows), self.weight(rows)
        for feature in range(len(self.X[0])):
            for test in self.tests(rows, feature):
                sides = self.sides(rows, feature, *test)
                if all(len(s) >= min_leaf and self.weight(s) >= min_weight for s in sides):
                    after = sum(self.weight(side) * self.impurity(side) for side in sides) / weight
                    cuts.append(Cut(feature, *test, impurity - after))
        return cuts


def best_of(cuts):
    highest = max((cut.gain for cut in cuts), default=0)
    return [cut for cut in cuts if cut.gain >= highest - CLOSE]
