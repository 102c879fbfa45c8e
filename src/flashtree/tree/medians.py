"""Weighted medians of many stretches of an array at once, for the absolute error."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flashtree.tree.batch import ONE, Runs, units
from flashtree.tree.inputs import Floats, Ints

# Weights such as 0.1 + 0.2 against 0.3 balance, although their floats do not quite.
BALANCED = units(np.array(1e-12))


def weighted_medians(values: Floats, shares: Floats, runs: Runs) -> Floats:
    """Each run's median: midway between two values where its weight divides evenly."""
    ascending = np.lexsort((values, runs.numbers()))
    excess = np.subtract(*runs.sides(units(shares[None, ascending])))[0]
    lower = ascending[runs.starts + runs.sum(excess < -BALANCED)]
    upper = ascending[runs.starts + runs.sum(excess <= BALANCED)]
    medians: Floats = (values[lower] + values[upper]) / 2
    return medians


def absolute_deviations(
    values: Floats, ranks: Ints, weights: Ints, lows: Ints, highs: Ints
) -> Floats:
    """Σ weight·|value − median| over each range [low, high), in O(n log n) for n ranges.

    `ranks` orders the values within any range. Each range finds its median's rank bit by bit from
    the top (a wavelet matrix): the items with a 0 bit move to the front, where a range's share of
    them is again a range. It follows the half that holds its median, and adds up what it skips.
    """
    # Bounded, in case a row is too light to count in whole units and was rounded up to one.
    moments = (weights * values).clip(-ONE, ONE).astype(np.int64)
    # Both end as the sum from the median upward, less the sum below the median.
    weight, moment = _range_sums(weights, lows, highs), _range_sums(moments, lows, highs)
    items = np.arange(len(ranks))
    for bit in reversed(range(int(ranks.max()).bit_length())):
        small = ranks.take(items) & (1 << bit) == 0
        front = items.compress(small)
        items = np.concatenate([front, items.compress(~small)])
        smalls = _sums_before(small)
        front_lows, front_highs = smalls.take(lows), smalls.take(highs)
        skipped = _range_sums(2 * weights.take(front), front_lows, front_highs)
        upward = weight > skipped
        weight -= skipped * upward
        moment -= _range_sums(2 * moments.take(front), front_lows, front_highs) * upward
        lows = np.where(upward, lows - front_lows + len(front), front_lows)
        highs = np.where(upward, highs - front_highs + len(front), front_highs)
    deviations: Floats = moment - values.take(items).take(lows) * weight
    return deviations


def _sums_before(steps: NDArray[Any]) -> Ints:
    sums = np.zeros(len(steps) + 1, np.int64)
    steps.cumsum(out=sums[1:])
    return sums


def _range_sums(steps: Ints, lows: Ints, highs: Ints) -> Ints:
    sums = _sums_before(steps)
    return sums.take(highs) - sums.take(lows)
