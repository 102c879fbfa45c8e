"""Growing trees: a level at a time, or the best leaf first when leaves are limited."""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Callable

import numpy as np

from flashtree.tree.growing.batch import Batch, Runs, Summary, joined
from flashtree.tree.growing.criteria import PURE, Criterion
from flashtree.tree.growing.limits import Limits
from flashtree.tree.growing.lines import Lines
from flashtree.tree.growing.pruning import prune
from flashtree.tree.growing.search import Cuts, Search, blocks
from flashtree.tree.growing.structure import Splits, Tree
from flashtree.tree.inputs import Flags, Ints

LEFT, RIGHT, FINISHED = range(3)

# A leaf that could be split: its priority, id, tree and depth, then its rows and its best cut.
Waiting = tuple[float, int, int, int, Batch, Cuts]


class Growth:
    """One tree being grown for each copy of the rows, all in the same batches.

    The roots are the first nodes, and each split adds the next two. `random` draws the features
    under `max_features`, and with `random_ties` also chooses among tied features.
    """

    def __init__(
        self,
        lines: Lines,
        criterion: Criterion,
        limits: Limits,
        random: np.random.RandomState | None,
        random_ties: bool = False,
        report: Callable[[float], None] = lambda done: None,
    ) -> None:
        self.search, self.limits, self.report = Search(lines, criterion, limits), limits, report
        self.sampler = random if limits.max_features < len(lines.firsts) else None
        self.lots = random if random_ties else None
        # Children inherit their parent's sorted lines. If few are searched, sorting is cheaper.
        self.roots = self.search.roots(presorted=not self.sampler)
        self.node_count = len(self.roots.ids)
        self.summaries = [self.roots.nodes]
        # Each split's node and line, and the first and last row of its left and of its right side.
        self.splits: list[tuple[Ints, Ints, Ints]] = []
        self.draws: list[tuple[Ints, Ints]] = []

    def grow(self) -> list[Tree]:
        batch, grows = self.roots, self._may_split(self.roots.nodes, depth=0)
        if not grows.all():
            order = batch.order.compress(batch.spread(grows), axis=1)
            batch = Batch(batch.ids[grows], batch.nodes.take(grows.nonzero()[0]), order)
        if self.limits.max_leaf_nodes:
            self._best_first(batch, self.limits.max_leaf_nodes)
        else:
            for depth in itertools.count(1):
                if not batch.ids.size:
                    break
                batch = self._split(batch, *self._search(batch), depth)
                settled = 1 - len(batch.rows) / len(self.roots.rows)
                self.report(max(settled, depth / self.limits.max_depth))
        trees = self._trees()
        alpha = self.limits.ccp_alpha
        return [prune(tree, alpha) for tree in trees] if alpha else trees

    def _best_first(self, batch: Batch, max_leaves: int) -> None:
        """At each step, every tree splits the one leaf that gains it most."""
        frontiers: list[list[Waiting]] = [[] for _ in self.roots.ids]
        depths = np.zeros(len(frontiers), np.intp)  # Of each tree's newest leaves.
        for leaves in range(1, max_leaves):
            if batch.ids.size:
                cuts, worthwhile = self._search(batch)
                trees = batch.rows[batch.starts] // self.search.lines.rows_per_copy
                for node in worthwhile.nonzero()[0].tolist():
                    # Rounded, so that of leaves with equal gains the oldest goes first.
                    priority = float(f"{-cuts.gain[node] * batch.nodes.weight[node]:.11e}")
                    tree, leaf, cut = trees[node], batch.only(node), cuts.only(node, batch)
                    waiting = priority, batch.ids[node], tree, depths[tree], leaf, cut
                    heapq.heappush(frontiers[tree], waiting)
            if not (best := [heapq.heappop(frontier) for frontier in frontiers if frontier]):
                break
            _, _, owners, own_depths, own_leaves, own_cuts = map(list, zip(*best, strict=True))
            depths[owners] = np.add(own_depths, 1)
            batch, cuts = Batch.joined(own_leaves), joined(own_cuts)
            batch = self._split(batch, cuts, np.ones(len(best), bool), depths[owners].repeat(2))
            self.report(leaves / max_leaves)

    def _may_split(self, nodes: Summary, depth: Ints | int) -> Flags:
        least = max(self.limits.min_samples_split, 2 * self.limits.min_samples_leaf)
        may_split: Flags = (nodes.impurity > PURE) & (nodes.samples >= least)
        may_split &= depth != self.limits.max_depth
        return may_split

    def _search(self, batch: Batch) -> tuple[Cuts, Flags]:
        """Each node's best cut, and whether it is good enough to make. A gain of 0 is."""
        drawn = None
        if self.sampler:
            drawn = self.search.draw_features(batch, self.sampler)
            self.draws.append((batch.ids, drawn))
        cuts = self.search.best_cuts(batch, drawn, self.lots)
        if not self.limits.min_impurity_decrease:
            return cuts, cuts.gain > -np.inf
        gain = cuts.gain + self.search.criterion.tolerance(batch.nodes.impurity)
        needed = self.limits.min_impurity_decrease * self.roots.nodes.weight[0]
        return cuts, gain * batch.nodes.weight >= needed

    def _split(self, batch: Batch, cuts: Cuts, chosen: Flags, depth: Ints | int) -> Batch:
        """Make the chosen cuts, and return the children, at `depth`, that may be split in turn."""
        rows = cuts.rows if chosen.all() else cuts.rows[batch.spread(chosen)]
        sizes = np.array([cuts.left_samples, batch.sizes - cuts.left_samples]).T[chosen]
        runs = Runs(sizes.ravel())
        children = self.search.criterion.summarise(rows, runs)
        ends = rows.take(np.array([runs.starts, runs.lasts]).T).reshape(-1, 4)
        self.splits.append((batch.ids[chosen], cuts.line[chosen], ends))
        self.summaries.append(children)

        grows = self._may_split(children, depth)
        sides = np.where(grows, np.arange(sizes.size) % 2, FINISHED).astype(np.int8)
        growing = sides.argsort(kind="stable")[: np.count_nonzero(grows)]
        side_of_row = np.full(len(self.search.criterion.y), FINISHED, np.int8)
        side_of_row[rows] = runs.spread(sides)
        ids, nodes = self.node_count + growing, children.take(growing)
        self.node_count += sizes.size
        return Batch(ids, nodes, _partition(batch.order, side_of_row, nodes.samples.sum()))

    def _trees(self) -> list[Tree]:
        lines, roots = self.search.lines, len(self.roots.ids)
        nodes = joined(self.summaries)
        none = np.empty(0, np.intp), np.empty(0, np.intp), np.empty((0, 4), np.intp)
        parents, line, ends = map(np.concatenate, zip(none, *self.splits, strict=True))
        first, lower, upper, last = lines.values[line, lines.originals(ends.T)].astype(float)
        # Where a node met no missing value, a later one goes to its larger side.
        larger_left = nodes.samples[roots::2] > nodes.samples[roots + 1 :: 2]
        missing_left = np.isnan(first) | (larger_left & (last < np.inf))
        splits = Splits(parents, lines.features[line], (lower + upper) / 2, missing_left)
        drawn = np.full(
            (self.node_count, self.limits.max_features * bool(self.draws)), -1, np.int32
        )
        for ids, features in self.draws:
            drawn[ids] = features.T
        together = Tree(nodes, splits, drawn)
        if roots == 1:
            return [together]
        owners = ends[:, 0] // lines.rows_per_copy
        own_splits = np.split(
            owners.argsort(kind="stable"), np.bincount(owners, None, roots).cumsum()
        )
        return [together.keeping(own_splits[root], root, roots) for root in range(roots)]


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
