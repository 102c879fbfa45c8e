"""A fit and what it was then asked, and the facts that every kind of model can give."""

import math
from typing import Any

import numpy as np

from flashtree.datasets import Category
from flashtree.steps import AskedRow, FitFacts, ImportancesStep
from flashtree.tree.estimators.ensemble import EnsembleModel
from flashtree.tree.estimators.forests import Forest
from flashtree.tree.fitted.drawing import outcome
from flashtree.tree.fitted.fit import Fit
from flashtree.tree.fitted.model import Model
from flashtree.tree.fitted.nodes import Node
from flashtree.tree.fitted.rules import short
from flashtree.tree.inputs import Floats
from flashtree.wording import shortened

MOST_FEATURES = 8
MOST_CLASSES = 10
LONGEST_SETTING = 50


class FitNotes:
    def __init__(self, model: Model, estimator: str, settings: dict[str, Any]) -> None:
        self.model, self.estimator, self.settings = model, estimator, settings
        self.rows: list[Floats] = []  # Those that were asked about one by one.
        self.scores: dict[str, float] = {}
        self.examined: Node | None = None  # The first split whose candidates were asked for.
        self.ranked = False  # Whether its importances were asked for.
        self.drops: dict[str, float] | None = None  # Its permutation importances.


def facts(notes: FitNotes) -> FitFacts:
    model, scores = notes.model, dict(notes.scores)
    fits = model.fits if isinstance(model, EnsembleModel) else [model]
    trees = [fit.tree for fit in fits if isinstance(fit, Fit)]
    if isinstance(model, Forest) and model.oob_score is not None:
        scores["out-of-bag"] = model.oob_score
    return {
        "estimator": notes.estimator,
        "settings": {k: shortened(repr(v), LONGEST_SETTING) for k, v in notes.settings.items()},
        "trees": len(trees),
        "depth": max(max(tree.depths) for tree in trees),
        "leaves": sum(tree.n_leaves for tree in trees),
        "scores": scores,
        "score_name": "R²" if model.classes is None else "accuracy",
        "predicts": asked_row(model, notes.rows[0])["predicts"] if notes.rows else None,
    }


def asked_row(model: Model, row: Floats) -> AskedRow:
    names = model.training.names.features
    values = [
        value
        for features in model.training.columns.values()
        for value in _as_written([names[at] for at in features], row[features])
    ]
    return {
        "values": values[:MOST_FEATURES],
        "cut": len(values) > MOST_FEATURES,
        "predicts": outcome(model, model.predictions(model.outputs(row[None]))[0]),
    }


def _as_written(names: list[str], values: Floats) -> list[str]:
    """A text column's features give back its one value."""
    name = names[int(values.argmax())]
    if not isinstance(name, Category):
        return ["missing" if math.isnan(value) else f"{value:z.9g}" for value in values]
    if np.isnan(values).any():
        return ["missing"]
    return [shortened(name.value if values.any() else name.otherwise)]


def present(value: float) -> float | None:
    """JSON has no NaN."""
    return None if math.isnan(value) else float(value)


def importances(notes: FitNotes, tied: bool = False) -> list[ImportancesStep]:
    """By impurity, unless that says nothing that was not plain, and then any by shuffling."""
    shares = notes.model.column_importances()
    is_stump = isinstance(notes.model, Fit) and notes.model.tree.n_leaves <= 2
    steps = []
    if any(shares.values()) and (notes.ranked or (len(shares) > 1 and not is_stump)):
        steps.append(_ranking(shares, notes.ranked, by_shuffling=False, tied=tied))
    if notes.drops:
        steps.append(_ranking(notes.drops, asked=True, by_shuffling=True, tied=False))
    return steps


def _ranking(
    shares: dict[str, float], asked: bool, by_shuffling: bool, tied: bool
) -> ImportancesStep:
    ranked = sorted(shares, key=lambda name: -shares[name])
    shown, rest = ranked[:MOST_FEATURES], ranked[MOST_FEATURES:]
    return {
        "kind": "importances",
        "asked": asked,
        "by_shuffling": by_shuffling,
        "shares": {short(name): shares[name] for name in shown},
        "others": len(rest),
        "others_share": float(np.sum([shares[name] for name in rest])),
        "tied": tied,
    }
