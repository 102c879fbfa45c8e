"""Medians of many stretches of an array at once, for the absolute error.

Each stretch finds its median's rank bit by bit from the top (a wavelet matrix): the items with a
0 bit move to the front, where a stretch's share of them is again a stretch. It follows the half
that holds its median. That takes O(n log n) for all the n cuts of a node.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flashtree.tree.growing.batch import ONE, Batch, Runs, Shares, flat, units
from flashtree.tree.inputs import Floats, Ints

# Weights such as 0.1 + 0.2 against 0.3 balance, although their floats do not quite.
BALANCED = units(np.array(1e-12))

# From lines of a batch to Σ share·|value − median|, in units, left and right of each cut.
Deviations = Callable[[Ints], tuple[NDArray[Any], NDArray[Any]]]


def middle_values(values: Floats, weights: Floats, runs: Runs) -> tuple[Floats, Floats]:
    """Each run's lower and upper median. They differ where its weight divides evenly."""
    ascending = _ascending(values, runs)
    shares = weights / runs.spread(runs.sum(weights))
    excess = np.subtract(*runs.sides(units(shares[None, ascending])))[0]
    lower = ascending[runs.starts + runs.sum(excess < -BALANCED)]
    upper = ascending[runs.starts + runs.sum(excess <= BALANCED)]
    return values[lower], values[upper]


def even_deviations(batch: Batch, shares: Shares, values: Floats) -> Deviations:
    """For rows of equal weight, where only the medians of odd counts are needed.

    A row that joins a side adds its distance from the side's median: the median before it joins
    or the one after, whichever is that of an odd count.
    """
    ranks, by_row = _ranks(batch, shares, values), shares.by_row(units(values * shares.fractions))
    width = len(batch.rows)
    starts, lasts = batch.spread(batch.starts), batch.spread(batch.lasts)
    positions = np.arange(width)
    # The sides that grow from a node's start, and those that grow from its end.
    is_odd = np.array([positions - starts, lasts - positions]) % 2 == 0
    bounds = np.array([[starts, positions], [positions + 1, lasts + 1]])[:, is_odd]
    nearest_odd = (is_odd.cumsum() - 1).reshape(2, width)
    nearest_odd[1] += ~is_odd[1]

    def deviations(order: Ints) -> tuple[Ints, Ints]:
        stretches = bounds[:, None] + np.arange(0, order.size, width)[:, None]
        ordered = by_row.take(order)
        medians = ordered.take(_middle_items(ranks.take(order).ravel(), stretches))
        left, right = (np.abs(ordered - medians.take(side, axis=1)) for side in nearest_odd)
        return batch.running_sum(left), batch.sides(right)[1]

    return deviations


def _middle_items(ranks: Ints, stretches: Ints) -> Ints:
    """Where the median lies in each stretch, which is a pair [low, high) of odd length."""
    below = (stretches[1] - stretches[0]) // 2
    for items, smalls in _halvings(ranks):  # noqa: B007
        front = smalls.take(stretches)
        skipped = front[1] - front[0]
        upward = below >= skipped
        below -= skipped * upward
        stretches = _follow(stretches, front, smalls[-1], upward)
    middles: Ints = items.take(stretches[0])
    return middles


def weighted_deviations(batch: Batch, shares: Shares, values: Floats) -> Deviations:
    """For any weights. Each stretch adds up what it skips on the way to its median."""
    ranks, in_order = _ranks(batch, shares, values), shares.in_order()
    places = shares.by_row(positions := np.arange(len(batch.rows)))
    starts, ends = batch.spread(batch.starts), batch.spread(batch.lasts + 1)
    # The left and right side of each cut. A node's last position has no right side to ask for.
    bounds = np.array([[starts, np.minimum(positions + 1, ends - 1)], [positions + 1, ends]])

    def deviations(order: Ints) -> tuple[Floats, Floats]:
        stretches = bounds[:, :, None] + flat(np.zeros((len(order), 1), int), len(positions))
        weights, ordered = in_order(order).ravel(), values.take(places.take(order)).ravel()
        # Bounded, in case a row is too light to count in whole units and was rounded up to one.
        moments = (weights * ordered).clip(-ONE, ONE).astype(np.int64)
        # Both end as the sum from the median upward, less the sum below the median.
        weight, moment = _sums(weights, stretches), _sums(moments, stretches)
        weights, moments = 2 * weights, 2 * moments
        for items, smalls in _halvings(ranks.take(order).ravel()):
            front, small_items = smalls.take(stretches), items[: smalls[-1]]
            skipped = _sums(weights.take(small_items), front)
            upward = weight > skipped
            weight -= skipped * upward
            moment -= _sums(moments.take(small_items), front) * upward
            stretches = _follow(stretches, front, smalls[-1], upward)
        left, right = moment - ordered.take(items).take(stretches[0]) * weight
        return left, right

    return deviations


def _halvings(ranks: Ints) -> Iterator[tuple[Ints, Ints]]:
    """For each bit: the items once those with a 0 are in front, and how many stood before each."""
    bits = int(ranks.max()).bit_length()
    keys = np.arange(len(ranks)) << bits | ranks  # Each item's rank travels with it.
    for bit in reversed(range(bits)):
        small = keys & (1 << bit) == 0
        keys = np.concatenate([keys.compress(small), keys.compress(~small)])
        yield keys >> bits, _sums_before(small)


def _follow(stretches: Ints, front: Ints, front_size: int, upward: NDArray[Any]) -> Ints:
    """Each stretch's part of the front, or where `upward` its part of the back."""
    stretches -= front
    stretches += front_size
    np.copyto(front, stretches, where=upward)
    return front


def _ascending(values: Floats, runs: Runs) -> Ints:
    """The positions of each run's values, from its lowest up."""
    by_value = values.argsort()
    numbers = runs.numbers().astype(np.min_scalar_type(len(runs.sizes)))
    return by_value.take(numbers.take(by_value).argsort(kind="stable"))


def _ranks(batch: Batch, shares: Shares, values: Floats) -> Ints:
    """By row, its value's rank within its node."""
    ranks = np.empty(len(values), np.intp)
    ranks[_ascending(values, batch)] = np.arange(len(values)) - batch.spread(batch.starts)
    return shares.by_row(ranks)


def _sums_before(steps: NDArray[Any]) -> Ints:
    sums = np.zeros(len(steps) + 1, np.int64)
    steps.cumsum(out=sums[1:])
    return sums


def _sums(steps: Ints, stretches: Ints) -> Ints:
    before, through = _sums_before(steps).take(stretches)
    sums: Ints = through - before
    return sums
