"""Growing a tree: a level at a time, or the best leaf first when leaves are limited."""

import heapq
import itertools

import numpy as np

from flashtree.tree.batch import Batch, Runs, Summary
from flashtree.tree.criteria import PURE
from flashtree.tree.inputs import Flags, Ints, random_source
from flashtree.tree.limits import Limits
from flashtree.tree.search import Cuts, Search, blocks
from flashtree.tree.structure import Tree

LEFT, RIGHT, FINISHED = range(3)


class Growth:
    """A tree being grown. The root is node 0, and each split adds the next two."""

    def __init__(self, search: Search, limits: Limits) -> None:
        self.search = search
        self.limits = limits
        sampled = limits.max_features < len(search.columns)
        self.random = random_source(limits.random_state) if sampled else None
        self.total_weight = search.criterion.weights.sum()
        self.node_count = 1
        self.summaries: list[Summary] = []
        # Each split's node and feature, and the rows on either side of its cut.
        self.splits: list[tuple[Ints, ...]] = [(np.empty(0, np.intp),) * 4]
        self.tried: dict[int, Flags] = {}

    def grow(self) -> Tree:
        batch = self.search.batch_of(self.search.rows)
        self.summaries.append(batch.nodes)
        if self._may_split(batch.nodes, depth=0)[0]:
            if self.limits.max_leaf_nodes:
                self._best_first(batch, self.limits.max_leaf_nodes)
            else:
                for depth in itertools.count():
                    batch = self._split(batch, *self._search(batch), depth)
                    if not batch.ids.size:
                        break
        parents, features, lower, upper = map(np.concatenate, zip(*self.splits, strict=True))
        columns = self.search.columns
        thresholds = (columns[features, lower].astype(float) + columns[features, upper]) / 2
        nodes = Summary._make(map(np.concatenate, zip(*self.summaries, strict=True)))
        return Tree(nodes, parents, features, thresholds, self.tried)

    def _best_first(self, batch: Batch, max_leaves: int) -> None:
        frontier: list[tuple[float, int, int, Batch, Cuts]] = []
        depth = 0
        for _ in range(max_leaves - 1):
            if batch.ids.size:
                cuts, worthwhile = self._search(batch)
                for node in worthwhile.nonzero()[0].tolist():
                    # Rounded, so that of leaves with equal gains the oldest goes first.
                    priority = float(f"{-cuts.gain[node] * batch.nodes.weight[node]:.11e}")
                    cut = Cuts._make([column[[node]] for column in cuts])
                    entry = priority, batch.ids[node], depth, batch.only(node), cut
                    heapq.heappush(frontier, entry)
            if not frontier:
                break
            _, _, depth, leaf, cut = heapq.heappop(frontier)
            batch = self._split(leaf, cut, np.array([True]), depth)
            depth += 1

    def _may_split(self, nodes: Summary, depth: int) -> Flags:
        least = max(self.limits.min_samples_split, 2 * self.limits.min_samples_leaf)
        if depth == self.limits.max_depth:
            return np.zeros(len(nodes.samples), bool)
        return (nodes.impurity > PURE) & (nodes.samples >= least)

    def _search(self, batch: Batch) -> tuple[Cuts, Flags]:
        """Each node's best cut, and whether it is good enough to make. A gain of 0 is."""
        tried = None
        if self.random:
            tried = self.search.draw_features(batch, self.limits.max_features, self.random)
            self.tried.update(zip(batch.ids.tolist(), tried.T, strict=True))
        cuts = self.search.best_cuts(batch, tried)
        if not self.limits.min_impurity_decrease:
            return cuts, cuts.gain > -np.inf
        gain = cuts.gain + self.search.criterion.tolerance(batch.nodes.impurity)
        needed = self.limits.min_impurity_decrease * self.total_weight
        return cuts, gain * batch.nodes.weight >= needed

    def _split(self, batch: Batch, cuts: Cuts, chosen: Flags, depth: int) -> Batch:
        """Make the chosen cuts, and return the children that may be split in their turn."""
        rows = batch.chosen_line(batch.order, cuts.feature)[batch.spread(chosen)]
        sizes = np.array([cuts.left_samples, batch.sizes - cuts.left_samples]).T[chosen]
        runs = Runs(sizes.ravel())
        children = self.search.criterion.summarise(rows, runs)
        cut = runs.starts[1::2]
        self.splits.append((batch.ids[chosen], cuts.feature[chosen], rows[cut - 1], rows[cut]))
        self.summaries.append(children)

        grows = self._may_split(children, depth + 1)
        sides = np.where(grows, np.arange(sizes.size) % 2, FINISHED)
        growing = sides.argsort(kind="stable")[: np.count_nonzero(grows)]
        side_of_row = np.full(len(self.search.X), FINISHED, np.int8)
        side_of_row[rows] = runs.spread(sides)
        ids, nodes = self.node_count + growing, children.take(growing)
        self.node_count += sizes.size
        return Batch(ids, nodes, _partition(batch.order, side_of_row, nodes.samples.sum()))


def _partition(order: Ints, side_of_row: Ints, width: int) -> Ints:
    """Keep each line's left rows, then its right rows. Both stay sorted within their nodes."""
    parted = np.empty((len(order), width), np.intp)
    if width:
        for block in blocks(order):
            lines = order[block]
            sides = side_of_row.take(lines).ravel()
            halves = [lines.compress(sides == s).reshape(len(lines), -1) for s in (LEFT, RIGHT)]
            np.concatenate(halves, axis=1, out=parted[block])
    return parted
