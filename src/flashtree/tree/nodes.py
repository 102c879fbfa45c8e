"""A fitted tree as authors see it: nodes and splits, with plain values."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flashtree.tree import working
from flashtree.tree.candidates import Ranking, Split, written_threshold
from flashtree.tree.criteria import PURE, TIE
from flashtree.tree.inputs import Floats, Ints
from flashtree.tree.names import Names, recognise
from flashtree.tree.search import Search
from flashtree.tree.structure import NO_SPLIT, Tree

LONGEST_NAME = 80


@dataclass(eq=False)
class Fit:
    """One call of `fit`: the tree, and the data that explains it."""

    tree: Tree
    search: Search
    classes: NDArray[Any] | None
    parameters: dict[str, Any]
    given_names: Names

    @cached_property
    def names(self) -> Names:
        """The author's names, or else those of the bundled data set, or else plain ones."""
        y = self.search.criterion.y
        found = recognise(self.search.X, y if self.classes is None else self.classes[y])
        features = [f"x[{feature}]" for feature in range(len(self.search.columns))]
        labels = [] if self.classes is None else self.classes.tolist()
        classes = [label if isinstance(label, str) else f"class {label}" for label in labels]
        return Names(
            _short(self.given_names.features or found.features or features),
            _short(self.given_names.classes or found.classes or classes),
        )

    @cached_property
    def fingerprint(self) -> int:
        """The same for two fits that made the same tree from the same parameters."""
        arrays = *self.tree.nodes, self.tree.features, self.tree.thresholds
        return hash((repr(self.parameters), *(array.tobytes() for array in arrays)))

    @cached_property
    def neighbours(self) -> tuple[Floats, Floats]:
        return self.tree.neighbours(self.search.X[self.search.rows])

    def ranking(self, node: "Node") -> Ranking:
        return Ranking(self.search, self.tree, node._id, self.names.features)

    def predictions(self, nodes: Ints) -> NDArray[Any]:
        values = self.tree.nodes.value[nodes]
        if self.classes is None:
            return values
        heaviest = values >= values.max(axis=1, keepdims=True) * (1 - TIE)
        labels: NDArray[Any] = self.classes[heaviest.argmax(axis=1)]
        return labels

    def path(self, row: Floats) -> list["Node"]:
        leaf = int(self.tree.leaves_of(row[None])[0])
        return [Node(self, node) for node in self.tree.ancestry(leaf)][::-1]


@dataclass(frozen=True, repr=False)
class Node:
    """A node of a fitted tree. What describes a split is None at a leaf."""

    _fit: Fit
    _id: int

    def __repr__(self) -> str:
        what = f"predicts {self.prediction!r}" if self.is_leaf else self.rule
        return f"Node({what}, samples={self.samples})"

    @property
    def _split(self) -> int:
        return int(self._fit.tree.split_of[self._id])

    @property
    def is_leaf(self) -> bool:
        return self._split == NO_SPLIT

    @property
    def depth(self) -> int:
        return self._fit.tree.depths[self._id]

    @property
    def samples(self) -> int:
        return int(self._fit.tree.nodes.samples[self._id])

    @property
    def weight(self) -> float:
        return float(self._fit.tree.nodes.weight[self._id])

    @property
    def impurity(self) -> float:
        return float(self._fit.tree.nodes.impurity[self._id])

    @property
    def counts(self) -> list[float] | None:
        """The samples of each class, or their weight if the fit had weights. None in regression."""
        if self._fit.classes is None:
            return None
        return [tidy(count) for count in self._fit.tree.nodes.value[self._id].tolist()]

    @property
    def value(self) -> list[float] | float:
        """The class probabilities, or in regression the number predicted."""
        value = self._fit.tree.nodes.value[self._id]
        plain: list[float] | float = (value / self.weight if value.ndim else value).tolist()
        return plain

    @property
    def prediction(self) -> Any:
        return self._fit.predictions(np.array([self._id])).tolist()[0]

    @property
    def feature(self) -> int | None:
        return None if self.is_leaf else int(self._fit.tree.features[self._split])

    @property
    def feature_name(self) -> str | None:
        return None if self.feature is None else self._fit.names.features[self.feature]

    @property
    def threshold(self) -> float | None:
        if self.is_leaf:
            return None
        return written_threshold(*(values[self._split] for values in self._fit.neighbours))

    @property
    def rule(self) -> str | None:
        """The test that sends a row left, such as "age ≤ 42.5"."""
        return None if self.threshold is None else f"{self.feature_name} ≤ {tidy(self.threshold)}"

    @property
    def gain(self) -> float | None:
        """The node's impurity less its children's, weighted by their size."""
        if self.is_leaf:
            return None
        tree = self._fit.tree
        return float(tree.decreases[self._split] * tree.nodes.weight[0] / self.weight)

    @property
    def children(self) -> list["Node"]:
        return [] if self.is_leaf else [Node(self._fit, 2 * self._split + side) for side in (1, 2)]

    @property
    def left(self) -> "Node | None":
        return None if self.is_leaf else self.children[0]

    @property
    def right(self) -> "Node | None":
        return None if self.is_leaf else self.children[1]

    @property
    def ties(self) -> list[Split]:
        """Every split as good as the one made, which comes first."""
        if self.is_leaf:
            return []
        ranking = self._fit.ranking(self)
        return [ranking.split(rank) for rank in range(ranking.tied)]

    def candidates(self) -> list[Split]:
        """Every legal split of this node's rows, from the highest gain down, unless it is pure."""
        if self.impurity <= PURE:
            return []
        working.note_candidates(self._fit, self)
        ranking = self._fit.ranking(self)
        return [ranking.split(rank) for rank in range(len(ranking))]


def _short(names: list[str]) -> list[str]:
    return [name[:LONGEST_NAME] + "…" * (len(name) > LONGEST_NAME) for name in names]


def walk(root: Node) -> Iterator[Node]:
    """Each node before its children, and left before right."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(node.children)


def tidy(number: float) -> float:
    """The number without floating-point noise, as an int if it is whole."""
    number = float(f"{number:.14g}")
    return int(number) if number.is_integer() and abs(number) < 1e14 else number
