"""Seeded problems that cover every criterion and parameter, with many ties and many without."""

import math
import random
from collections import Counter
from dataclasses import dataclass

CRITERIA = ["gini", "entropy", "squared_error", "absolute_error"]
SETTINGS = {
    "max_depth": [1, 2, 3, 5],
    "min_samples_split": [3, 5, 10, 0.15, 0.4, 1.0],
    "min_samples_leaf": [2, 3, 5, 0.05, 0.21],
    "min_weight_fraction_leaf": [0.031, 0.17],
    "max_leaf_nodes": [2, 3, 5, 9],
    "max_features": [1, 2, 0.5, "sqrt", "log2"],
    "min_impurity_decrease": [0.0013, 0.011, 0.053],
    "ccp_alpha": [0.0031, 0.019, 0.11],
}


@dataclass
class Problem:
    seed: int
    X: list
    y: list
    sample_weight: list | None
    parameters: dict

    @property
    def criterion(self):
        return self.parameters["criterion"]

    @property
    def classifies(self):
        return self.criterion in ("gini", "entropy")

    def fit(self, library, **changes):
        kind = library.DecisionTreeClassifier if self.classifies else library.DecisionTreeRegressor
        return kind(**self.parameters | changes).fit(self.X, self.y, self.sample_weight)

    def weights(self):
        by_class = self.parameters.get("class_weight") or {}
        if by_class == "balanced":
            counts = Counter(self.y)
            by_class = {label: len(self.y) / len(counts) / n for label, n in counts.items()}
        own = self.sample_weight or [1] * len(self.y)
        return [weight * by_class.get(label, 1) for weight, label in zip(own, self.y, strict=True)]


def make_problem(seed):
    draw = random.Random(seed)
    criterion = CRITERIA[seed % len(CRITERIA)]
    rows = draw.randint(60, 120) if draw.random() < 0.04 else draw.randint(1, 36)
    columns = [_column(draw, rows) for _ in range(draw.randint(1, 4))]
    if draw.random() < 0.15:
        columns.append([draw.choice([1, -1]) * value for value in columns[0]])
    signal = [value + draw.gauss(0, 2) for value in draw.choice(columns)]
    parameters = {"criterion": criterion, "random_state": seed}
    parameters |= {name: draw.choice(SETTINGS[name]) for name in SETTINGS if draw.random() < 0.22}
    if criterion in ("gini", "entropy"):
        labels = draw.choice([[0, 1], [7, -2, 3], ["oak", "ash", "elm", "fir"], range(9)])
        y = [labels[int(value // 2) % len(labels)] for value in signal]
        parameters["class_weight"] = draw.choice([None, None, None, "balanced", {y[0]: 2.5}])
    else:
        digits = draw.choice([0, 1, 6])
        y = [round(value, digits) for value in signal]
    if draw.random() < 0.35:
        columns = [_with_gaps(draw, column, signal) for column in columns]
    X = [list(row) for row in zip(*columns, strict=True)]
    return Problem(seed, X, y, _sample_weight(draw, rows), parameters)


def _column(draw, rows):
    highest, digits = draw.choice([(0, 0), (1, 0), (4, 0), (4, 1), (9, 1), (9, 4), (9, 4)])
    return [round(draw.uniform(-highest, highest), digits) for _ in range(rows)]


def _with_gaps(draw, column, signal):
    """Values that are missing by chance, or where the signal is high, so that the gap tells."""
    chance, above = draw.choice([(0, 99), (0.1, 99), (0.4, 99), (0.05, 2), (1, 99)])
    pairs = zip(column, signal, strict=True)
    return [math.nan if draw.random() < chance or s > above else value for value, s in pairs]


def _sample_weight(draw, rows):
    kind = draw.random()
    if kind < 0.6:
        return None
    if kind < 0.8:
        return [1] + [draw.choice([0, 1, 1, 2, 3]) for _ in range(rows - 1)]
    return [draw.uniform(0.1, 5) for _ in range(rows)]
