"""The steps for an ensemble: its bags or rounds, and how its trees decide a row."""

import numpy as np

from flashtree.steps import Bag, ForestStep, Round, RoundsStep, Step, Tally, TermsStep, VotesStep
from flashtree.tree.estimators.adaboost import Committee
from flashtree.tree.estimators.boosting import Boosted
from flashtree.tree.estimators.ensemble import EnsembleModel
from flashtree.tree.estimators.forests import Forest
from flashtree.tree.fitted.fit import Fit
from flashtree.tree.fitted.model import likeliest
from flashtree.tree.fitted.nodes import Node
from flashtree.tree.fitted.rules import short
from flashtree.tree.inputs import Floats
from flashtree.tree.steps.notes import FitNotes, asked_row, facts

MOST_TREES = 5
MOST_ROWS = 6
MOST_TERMS = 6


def ensemble_steps(notes: FitNotes) -> list[Step]:
    model, rows = notes.model, notes.rows
    if isinstance(model, Boosted):
        return [_residuals(notes, model), *(_sum(model, row) for row in rows)]
    if isinstance(model, Committee):
        return [_weights(notes, model), *(_votes(model, row) for row in rows)]
    assert isinstance(model, Forest)
    explain = _mean if model.classes is None else _votes
    return [_forest(notes, model), *(explain(model, row) for row in rows)]


def _forest(notes: FitNotes, forest: Forest) -> ForestStep:
    def bag(number: int) -> Bag:
        left_out = np.flatnonzero(forest.bags[number] == 0).tolist() if forest.bags else []
        return {
            "rule": _first_split(forest.fits[number]),
            "leaves": forest.fits[number].tree.n_leaves,
            "left_out": left_out[:MOST_ROWS],
            "left_out_count": len(left_out),
        }

    return {
        "kind": "forest",
        "fit": facts(notes),
        "rows": len(forest.training.y),
        "drawn": int(forest.bags[0].sum()) if forest.bags else 0,
        "left_out_share": float(np.mean([(own == 0).mean() for own in forest.bags] or 0)),
        "bags": list(map(bag, range(min(len(forest.fits), MOST_TREES)))),
    }


def _weights(notes: FitNotes, model: Committee) -> RoundsStep:
    shown = _rounds_shown(len(model.fits))
    # The rows that the first rounds dwell on are the ones worth watching.
    heaviest = np.max(model.row_weights[:MOST_TREES], axis=0)
    rows = np.sort((-heaviest).argsort(kind="stable")[:MOST_ROWS])
    rounds: list[Round] = [
        {
            "number": number + 1,
            "rule": _first_split(model.fits[number]),
            "figures": {"error": model.errors[number], "say": model.says[number]},
            "by_row": model.row_weights[number][rows].tolist(),
        }
        for number in shown
    ]
    rate, classes = notes.settings.get("learning_rate", 1), model.training.n_classes
    say = "ln((1 − error)/error)" + f" + ln {classes - 1}" * (classes > 2)
    explanation = (
        f"Each row's weight going into the round. say = {say if rate == 1 else f'{rate} × ({say})'}"
        ". A wrong row's weight is multiplied by exp(say), then all are scaled to add up to 1."
    )
    return _rounds_step(notes, rounds, rows.tolist(), explanation)


def _residuals(notes: FitNotes, model: Boosted) -> RoundsStep:
    """With a tree for each class in every round, those of the first class."""
    width, training = len(model.start), model.training
    shown = _rounds_shown(len(model.train_losses))
    rows = np.unique(np.linspace(0, len(training.y) - 1, MOST_ROWS).astype(int))
    residuals = [own[:, 0].tolist() for own in model.staged_residuals(rows)]
    first_loss = model.loss.by_row(model.first_scores(len(training.y)))
    start: Round = {
        "number": 0,
        "rule": f"start at {model.start[0]:.6g}",
        "figures": {"loss": float(np.average(first_loss, weights=training.weights))},
        "by_row": residuals[0],
    }
    rounds: list[Round] = [
        {
            "number": number + 1,
            "rule": _first_split(model.fits[number * width]),
            "figures": {"loss": model.train_losses[number]},
            "by_row": residuals[number + 1],
        }
        for number in shown
    ]
    residual = model.loss.residual
    if model.classes is not None:
        residual += f" for {short(training.names.classes[width == 1])}"
    explanation = (
        f"Each row's residual after the round, {residual}. The next tree is fitted to these."
    )
    return _rounds_step(notes, [start, *rounds], rows.tolist(), explanation)


def _rounds_shown(count: int) -> list[int]:
    return sorted({*range(min(count, MOST_TREES - 1)), count - 1})


def _rounds_step(notes: FitNotes, rounds: list[Round], rows: list[int], text: str) -> RoundsStep:
    fit = facts(notes)
    return {"kind": "rounds", "fit": fit, "rounds": rounds, "rows": rows, "explanation": text}


def _first_split(fit: Fit) -> str:
    return Node(fit, 0).rule or "none"


def _votes(model: EnsembleModel, row: Floats) -> VotesStep:
    names = model.training.names.classes
    trees = np.bincount(likeliest(np.vstack([*model.tree_outputs(row[None])])), None, len(names))
    is_forest = isinstance(model, Forest)
    amounts = (model.outputs(row[None]) if is_forest else model.last_total(row[None])[0])[0]
    tallies: list[Tally] = [
        {"name": short(names[at]), "trees": int(trees[at]), "amount": float(amounts[at])}
        for at in (-amounts).argsort(kind="stable")[:MOST_TERMS]
    ]
    return {
        "kind": "votes",
        "row": asked_row(model, row),
        "measure": "mean probability" if is_forest else "total say",
        "tallies": tallies,
    }


def _mean(model: EnsembleModel, row: Floats) -> TermsStep:
    values = np.concatenate([*model.tree_outputs(row[None])])
    return _terms(model, row, values, float(values.mean()))


def _sum(model: Boosted, row: Floats) -> TermsStep:
    """With a score for each class, that of the class predicted."""
    scores, width = model.last_total(row[None])[0], len(model.start)
    column = int(likeliest(model.loss.outputs(scores))[0]) if width > 1 else 0
    values = np.concatenate([*model.tree_outputs(row[None])])[column::width]
    step = _terms(model, row, values, float(scores[0, column]))
    step["start"], step["rate"] = float(model.start[column]), model.rate
    if model.classes is not None:
        label = column if width > 1 else 1
        step["score_of"] = short(model.training.names.classes[label])
        step["link"] = "softmax" if width > 1 else "sigmoid"
        step["probability"] = float(model.loss.outputs(scores)[0, label])
    return step


def _terms(model: EnsembleModel, row: Floats, values: Floats, total: float) -> TermsStep:
    return {
        "kind": "terms",
        "row": asked_row(model, row),
        "values": values[:MOST_TERMS].tolist(),
        "count": len(values),
        "start": None,
        "rate": 1,
        "total": total,
        "score_of": None,
        "link": "sigmoid",
        "probability": 0,
    }
