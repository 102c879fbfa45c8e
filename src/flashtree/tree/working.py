"""Recording what the engine was asked, so that its working can be shown afterwards.

Noting a call is cheap and bounded. Nothing is worked out until `Recorder.steps` is called.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from flashtree.tree.inputs import Floats

if TYPE_CHECKING:
    from flashtree.tree.nodes import Fit, Node

MOST_SUMS = 24
MOST_FITS = 12
MOST_ROWS = 3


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
Step = dict[str, Any]


@dataclass
class FitNotes:
    """A fit and what it was then asked."""

    fit: Fit
    estimator: str
    settings: dict[str, Any]
    rows: dict[tuple[float, ...], None] = field(default_factory=dict)
    scores: dict[str, float] = field(default_factory=dict)
    examined: Node | None = None  # The first split whose candidates were asked for.


@dataclass
class Recorder:
    """The first few distinct sums of each kind, and the first few fits and the latest."""

    sums: dict[Sum, None] = field(default_factory=dict)
    fits: dict[int, FitNotes] = field(default_factory=dict)
    sums_seen: Counter[type] = field(default_factory=Counter)
    fits_dropped: int = 0

    def steps(self) -> list[Step]:
        """The working as plain data, for `terminal.working.render_working`."""
        from flashtree.tree.steps import fits, sums

        return sums.steps(self) + fits.steps(self)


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
        recorder.sums_seen[type(call)] += 1
        if recorder.sums_seen[type(call)] <= MOST_SUMS:
            recorder.sums[call] = None


def note_fit(fit: Fit, estimator: str, settings: Callable[[], dict[str, Any]]) -> None:
    if (recorder := _recorder.get()) and fit.fingerprint not in recorder.fits:
        if len(recorder.fits) == MOST_FITS:
            recorder.fits.popitem()
            recorder.fits_dropped += 1
        recorder.fits[fit.fingerprint] = FitNotes(fit, estimator, settings())


def note_prediction(fit: Fit, rows: Floats) -> None:
    """Note rows that were asked about one by one. A whole test set has no path worth showing."""
    if (notes := _notes_on(fit)) and len(rows) <= MOST_ROWS:
        for row in rows.tolist():
            if len(notes.rows) < MOST_ROWS:
                notes.rows[tuple(row)] = None


def note_score(fit: Fit, rows: Floats, score: float) -> None:
    if notes := _notes_on(fit):
        notes.scores.setdefault("train" if np.array_equal(rows, fit.search.X) else "test", score)


def note_candidates(fit: Fit, node: Node) -> None:
    if (notes := _notes_on(fit)) and not (notes.examined or node.is_leaf):
        notes.examined = node


def _notes_on(fit: Fit) -> FitNotes | None:
    recorder = _recorder.get()
    return recorder.fits.get(fit.fingerprint) if recorder else None
