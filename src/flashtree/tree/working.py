"""Recording what the engine was asked, so that its working can be shown afterwards.

Noting a call is cheap and bounded. Nothing is worked out until `Recorder.steps` is called.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from flashtree.tree.inputs import Floats
from flashtree.tree.nodes import Fit

MOST_SUMS = 40
MOST_FITS = 12
MOST_ROWS = 3
MOST_SCORES = 2


class Group(NamedTuple):
    """A node's class counts, or its target values and their mean or median."""

    items: tuple[float, ...]
    size: float
    impurity: float
    centre: float | None


class NodeSum(NamedTuple):
    criterion: str
    group: Group


class SplitSum(NamedTuple):
    criterion: str
    children: tuple[Group, ...]
    impurity: float
    parent: Group | None = None
    gain: float | None = None


class Midpoints(NamedTuple):
    values: tuple[float, ...]
    thresholds: tuple[float, ...]


Sum = NodeSum | SplitSum | Midpoints


@dataclass
class FitNotes:
    """A fit and what it was then asked."""

    fit: Fit
    estimator: str
    settings: dict[str, Any]
    rows: dict[tuple[float, ...], None] = field(default_factory=dict)
    scores: dict[str, float] = field(default_factory=dict)


@dataclass
class Recorder:
    """The first few distinct sums and fits, and the latest fit. The rest are only counted."""

    sums: dict[Sum, None] = field(default_factory=dict)
    fits: list[FitNotes] = field(default_factory=list)
    sums_dropped: int = 0
    fits_dropped: int = 0

    def steps(self) -> list[dict[str, Any]]:
        """The working as plain data, for `terminal.working.render_working`."""
        from flashtree.tree.steps import steps_of

        return steps_of(self)


_recorder: ContextVar[Recorder | None] = ContextVar("recorder", default=None)


@contextmanager
def record() -> Iterator[Recorder]:
    recorder = Recorder()
    token = _recorder.set(recorder)
    try:
        yield recorder
    finally:
        _recorder.reset(token)


def note_sum(call: Sum) -> None:
    if (recorder := _recorder.get()) and call not in recorder.sums:
        if len(recorder.sums) < MOST_SUMS:
            recorder.sums[call] = None
        else:
            recorder.sums_dropped += 1


def note_fit(fit: Fit, estimator: str, settings: Callable[[], dict[str, Any]]) -> None:
    if recorder := _recorder.get():
        if len(recorder.fits) == MOST_FITS:
            recorder.fits.pop()
            recorder.fits_dropped += 1
        recorder.fits.append(FitNotes(fit, estimator, settings()))


def note_prediction(fit: Fit, rows: Floats) -> None:
    """Note rows that were asked about one by one. A whole test set has no path worth showing."""
    if (notes := _notes_on(fit)) and len(rows) <= MOST_ROWS:
        for row in rows.tolist():
            if len(notes.rows) < MOST_ROWS:
                notes.rows[tuple(row)] = None


def note_score(fit: Fit, rows: Floats, score: float) -> None:
    if (notes := _notes_on(fit)) and len(notes.scores) < MOST_SCORES:
        notes.scores.setdefault("train" if np.array_equal(rows, fit.search.X) else "test", score)


def _notes_on(fit: Fit) -> FitNotes | None:
    recorder = _recorder.get()
    return next((notes for notes in recorder.fits if notes.fit is fit), None) if recorder else None
