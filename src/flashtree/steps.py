"""The engine's working as plain data: what `tree.working` writes and `terminal.working` draws.

Steps cross from a card's process as JSON. This module is outside `tree` so that drawing them
needs no numpy.
"""

from typing import Literal, TypedDict

CriterionName = Literal["gini", "entropy", "log_loss", "squared_error", "absolute_error"]


class GroupFacts(TypedDict):
    """A node's class counts, or its target values and their mean or median."""

    items: list[float]
    cut: bool  # There are more items than these.
    size: float
    impurity: float
    centre: float | None
    known: bool  # It was worked out in an earlier step.


class NodesStep(TypedDict):
    kind: Literal["nodes"]
    criterion: CriterionName
    groups: list[GroupFacts]


class SplitStep(TypedDict):
    kind: Literal["split"]
    criterion: CriterionName
    children: list[GroupFacts]
    child_count: int
    size: float
    impurity: float
    parent: GroupFacts | None
    gain: float
    rule: str | None  # Set if the split is a fitted tree's, not a formula's.


class SplitsStep(TypedDict):
    kind: Literal["splits"]
    splits: list[SplitStep]


class MidpointsStep(TypedDict):
    kind: Literal["midpoints"]
    values: list[float]
    thresholds: list[float]
    count: int


class MoreStep(TypedDict):
    kind: Literal["more"]
    count: int


class FitFacts(TypedDict):
    estimator: str
    settings: dict[str, str]
    trees: int
    depth: int
    leaves: int
    scores: dict[str, float]
    score_name: str
    predicts: str | None


class FitsStep(TypedDict):
    kind: Literal["fits"]
    fits: list[FitFacts]
    more: int


class TreeLine(TypedDict):
    branch: str
    stem: str
    label: str
    samples: int
    counts: list[float]
    impurity: float
    value: float
    shape: Literal["split", "leaf", "folded"]
    on_path: bool
    tied: bool


class TreeStep(TypedDict):
    kind: Literal["tree"]
    fit: FitFacts
    criterion: CriterionName
    classes: list[str]
    lines: list[TreeLine]


class AskedRow(TypedDict):
    values: list[str]  # One for each of the user's columns.
    cut: bool
    predicts: str


class PathTest(TypedDict):
    """A comparison with `threshold`, or if that is None, the question in `feature`."""

    feature: str
    value: float | None
    threshold: float | None
    yes: bool
    first_missing: bool  # The value is missing, and no training row's was at this node.


class PathStep(TypedDict):
    kind: Literal["path"]
    row: AskedRow
    tests: list[PathTest]
    more: int
    label: str | None
    criterion: CriterionName
    samples: int
    weight: float
    majority: float


class CandidateFacts(TypedDict):
    rank: int
    rule: str
    yes_samples: int
    no_samples: int
    gain: float
    best: bool


class CandidatesStep(TypedDict):
    kind: Literal["candidates"]
    asked: bool  # By the code, and not only shown as background.
    place: str
    splits: list[CandidateFacts]
    count: int
    tied: int


class ImportancesStep(TypedDict):
    kind: Literal["importances"]
    asked: bool
    by_shuffling: bool
    shares: dict[str, float]
    others: int
    others_share: float
    tied: bool


class Axis(TypedDict):
    name: str
    low: float
    high: float


class RegionsStep(TypedDict):
    kind: Literal["regions"]
    across: Axis
    down: Axis
    grid: list[str]  # A digit for each cell: its place in `legend`.
    legend: list[str]
    ordered: bool
    point: list[float] | None  # Where the row lies, from 0 to 1 on each axis.


class Bag(TypedDict):
    rule: str
    leaves: int
    left_out: list[int]
    left_out_count: int


class ForestStep(TypedDict):
    kind: Literal["forest"]
    fit: FitFacts
    rows: int
    drawn: int  # By each tree. 0 if every tree has all the rows.
    left_out_share: float
    bags: list[Bag]


class Round(TypedDict):
    number: int  # Round 0 is the start.
    rule: str
    figures: dict[str, float]
    by_row: list[float]


class RoundsStep(TypedDict):
    kind: Literal["rounds"]
    fit: FitFacts
    rounds: list[Round]
    rows: list[int]
    explanation: str


class Tally(TypedDict):
    name: str
    trees: int
    amount: float


class VotesStep(TypedDict):
    kind: Literal["votes"]
    row: AskedRow
    measure: Literal["mean probability", "total say"]
    tallies: list[Tally]


class TermsStep(TypedDict):
    """A forest's mean of its trees' values, or with a `start`, boosting's sum of them."""

    kind: Literal["terms"]
    row: AskedRow
    values: list[float]
    count: int
    start: float | None
    rate: float
    total: float
    score_of: str | None  # The class that the total is a score for.
    link: Literal["sigmoid", "softmax"]
    probability: float


Step = (
    NodesStep
    | SplitStep
    | SplitsStep
    | MidpointsStep
    | MoreStep
    | FitsStep
    | TreeStep
    | PathStep
    | CandidatesStep
    | ImportancesStep
    | RegionsStep
    | ForestStep
    | RoundsStep
    | VotesStep
    | TermsStep
)
