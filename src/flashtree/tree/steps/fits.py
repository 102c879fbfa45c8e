"""The steps for fitted models: one or two explained in full, or many in a table."""

from flashtree.steps import Step
from flashtree.tree.fitted.fit import Fit
from flashtree.tree.steps.ensembles import ensemble_steps
from flashtree.tree.steps.notes import FitNotes, facts, importances
from flashtree.tree.steps.regions import regions
from flashtree.tree.steps.trees import choice, paths, tree_step

MOST_IN_FULL = 2
MOST_SPLITS_DRAWN = 12
MOST_SPLITS_AFTER_TABLE = 4


def fit_steps(fits: list[FitNotes], dropped: int) -> list[Step]:
    if len(fits) > MOST_IN_FULL:
        last = ([notes for notes in fits if notes.rows] or fits)[-1]
        table: Step = {"kind": "fits", "fits": list(map(facts, fits)), "more": dropped}
        asked = [step for step in importances(last) if step["asked"]]
        return [table, *_own_steps(last, MOST_SPLITS_AFTER_TABLE), *asked]
    steps: list[Step] = []
    for notes in fits:
        own = _own_steps(notes, MOST_SPLITS_DRAWN)
        steps += own
        steps += [step for step in _background(notes, own[0]) if step not in steps]
    return steps


def _own_steps(notes: FitNotes, most_splits: int) -> list[Step]:
    """The model, and then each row that it was asked about."""
    if isinstance(fit := notes.model, Fit):
        return [tree_step(notes, fit, most_splits), *paths(notes, fit)]
    return ensemble_steps(notes)


def _background(notes: FitNotes, first: Step) -> list[Step]:
    if not (isinstance(fit := notes.model, Fit) and first["kind"] == "tree"):
        return [*importances(notes), *regions(notes)]
    if len(first["lines"]) == 1:
        return []
    tied = any(line["tied"] for line in first["lines"])
    return [*choice(notes, fit), *importances(notes, tied), *regions(notes)]
