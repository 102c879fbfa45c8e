"""The split search: the best cut of every node in a batch."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from flashtree.tree.growing.batch import ONE, Batch, Runs, Shares, flat
from flashtree.tree.growing.criteria import TIE, Criterion
from flashtree.tree.growing.limits import Limits
from flashtree.tree.growing.lines import Lines
from flashtree.tree.inputs import Floats, Ints

# As in scikit-learn, features are 32-bit floats, and no cut parts two that are closer than this.
SAME_VALUE = np.float32(1e-7)
# Lines are searched a few at a time, so that the temporary arrays stay in the CPU's cache.
BLOCK_CELLS = 2**14
# Once it has freed a block this large, glibc's malloc keeps freed memory for reuse. Otherwise it
# hands each level's arrays back to the system, and a fifth of a fit goes on page faults.
np.empty(2**24, np.uint8)


class Cuts(NamedTuple):
    """Each node's best cut. A node with no legal cut has a gain of −inf."""

    line: Ints
    left_samples: Ints
    gain: Floats
    rows: Ints  # The batch's rows, each node's in the order of its own line.

    def only(self, node: int, batch: Batch) -> Cuts:
        own, rows = slice(node, node + 1), self.rows[batch.stretch(node)].copy()
        return Cuts(self.line[own], self.left_samples[own], self.gain[own], rows)


def blocks(order: Ints) -> Iterator[slice]:
    lines = max(1, BLOCK_CELLS // order.shape[1])
    return (slice(first, first + lines) for first in range(0, len(order), lines))


class Search:
    """The training data, and the questions that can be asked of it."""

    def __init__(self, lines: Lines, criterion: Criterion, limits: Limits) -> None:
        self.lines, self.criterion, self.limits = lines, criterion, limits

    def roots(self, presorted: bool = True) -> Batch:
        """A node for each copy of the rows that has any weight."""
        is_sample = self.criterion.weights > 0
        order = self.lines.presorted[1] if presorted else np.arange(len(is_sample))[None]
        if not is_sample.all():
            order = order.compress(is_sample.take(order).ravel()).reshape(len(order), -1)
        sizes = is_sample.reshape(-1, self.lines.rows_per_copy).sum(axis=1)
        nodes = self.criterion.summarise(is_sample.nonzero()[0], Runs(sizes[sizes > 0]))
        return Batch(np.arange(len(nodes.samples)), nodes, order)

    def gains(self, batch: Batch, values: Floats) -> Floats:
        """The gain of cutting after each position of `batch.order`, or −inf where not allowed.

        Each line of the order picks from the same line of `values`.
        """
        least, lightest = self.limits.min_samples_leaf, self.limits.min_weight_leaf * (1 - TIE)
        positions = np.arange(batch.order.shape[1])
        too_small = positions > batch.spread(batch.lasts - least)
        if least > 1:
            too_small |= positions < batch.spread(batch.starts + least - 1)
        shares = Shares(batch, self.criterion.weights, self.criterion.even)
        scorer = self.criterion.scorer(batch, shares)
        if lightest:
            needed = batch.spread(lightest / batch.nodes.weight * ONE)
            too_light = shares.by_sides(lambda left, right: np.minimum(left, right) < needed)
        gains = np.empty(batch.order.shape)
        for block in blocks(batch.order):
            order = batch.order[block]
            ordered = values[block].take(flat(order, values.shape[1]))
            rises = np.empty(order.shape, bool)
            np.greater(ordered[:, 1:], ordered[:, :-1] + SAME_VALUE, out=rises[:, :-1])
            barred = ~rises | too_small
            if lightest:
                barred |= too_light(order)
            gains[block] = scorer(order)
            np.putmask(gains[block], barred, -np.inf)
        return gains

    def best_cuts(
        self, batch: Batch, drawn: Ints | None, lots: np.random.RandomState | None
    ) -> Cuts:
        """Of the cuts that tie for the highest gain, the lowest feature, then the lowest value.

        Each node is searched on its column of `drawn` features, or else on all. With `lots`, a
        tie between features is settled at random.
        """
        if drawn is None:
            values = self.lines.presorted[0]
        else:
            values, positions = self.lines.sort(batch, own_lines := self.lines.of(drawn))
            batch = Batch(batch.ids, batch.nodes, positions, batch.rows)
        gains = self.gains(batch, values)
        by_line = np.maximum.reduceat(gains, batch.starts, axis=1)
        best = by_line.max(axis=0)
        enough = best - self.criterion.tolerance(batch.nodes.impurity)
        tied = by_line >= enough
        chosen = (tied + lots.random_sample(tied.shape) if lots else tied).argmax(axis=0)
        winners = (batch.chosen_line(gains, chosen) >= batch.spread(enough)).nonzero()[0]
        left_samples = winners[winners.searchsorted(batch.starts)] - batch.starts + 1
        order = batch.chosen_line(batch.order, chosen)
        if drawn is None:
            return Cuts(chosen, left_samples, best, order)
        line = own_lines[chosen, np.arange(len(chosen))]
        return Cuts(line, left_samples, best, batch.rows.take(order))

    def draw_features(self, batch: Batch, random: np.random.RandomState) -> Ints:
        """A column of random features for each node, drawing on until one is not constant."""
        firsts, count = self.lines.firsts, self.limits.max_features
        turn = random.random_sample((len(firsts), len(batch.sizes))).argsort(axis=0)
        drawn = (count > turn.T).nonzero()[1].reshape(-1, count).T.copy()
        # Most nodes show at once that a feature varies: it differs in their first and last row.
        cells, rows = firsts[drawn] * self.lines.rows_per_copy, self.lines.originals(batch.rows)
        ends = [self.lines.values.take(cells + rows[at]) for at in (batch.starts, batch.lasts)]
        unsure = ~(np.maximum(*ends) > np.minimum(*ends) + SAME_VALUE).any(axis=0)
        if unsure.any():
            values = self.lines.values.take(rows[batch.spread(unsure)], axis=1)[firsts]
            starts = Runs(batch.sizes[unsure]).starts
            lowest, highest = (f.reduceat(values, starts, axis=1) for f in (np.minimum, np.maximum))
            useful_turn = np.where(highest > lowest + SAME_VALUE, turn[:, unsure], len(turn))
            stuck = useful_turn.min(axis=0) >= count
            drawn[0, unsure.nonzero()[0][stuck]] = useful_turn.argmin(axis=0)[stuck]
        return drawn
