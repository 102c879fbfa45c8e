"""Weighted medians of many stretches of an array at once, for the absolute error."""

import numpy as np

from flashtree.tree.batch import Runs, units
from flashtree.tree.inputs import Floats, Ints

# Weights such as 0.1 + 0.2 against 0.3 balance, although their floats do not quite.
BALANCED = units(np.array(1e-12))


def weighted_medians(values: Floats, shares: Floats, runs: Runs) -> Floats:
    """Each run's median: midway between two values where its weight divides evenly."""
    ascending = np.lexsort((values, runs.numbers()))
    reached = runs.running_sum(units(shares[None, ascending]))[0]
    excess = 2 * reached - runs.spread(reached[runs.ends - 1])
    lower = ascending[runs.starts + runs.sum(excess < -BALANCED)]
    upper = ascending[runs.starts + runs.sum(excess <= BALANCED)]
    return (values[lower] + values[upper]) / 2


def absolute_deviations(
    values: Floats, ranks: Ints, weights: Ints, lows: Ints, highs: Ints
) -> Floats:
    """Σ weight·|value − median| over each range [low, high), in O(n log n) for n ranges.

    `ranks` orders the values within any range. Each range finds its median's rank bit by bit from
    the top (a wavelet matrix): the items with a 0 bit move to the front, where a range's share of
    them is again a range. It follows the half that holds its median, and adds up what it skips.
    """
    moments = (weights * values).astype(np.int64)
    # Both end as the sum from the median upward, less the sum below the median.
    weight = _range_sums(weights, lows, highs)
    moment = _range_sums(moments, lows, highs)
    for bit in reversed(range(int(ranks.max()).bit_length())):
        small = ranks & (1 << bit) == 0
        small_weight = _range_sums(weights * small, lows, highs)
        upward = weight > 2 * small_weight
        weight -= 2 * small_weight * upward
        moment -= 2 * _range_sums(moments * small, lows, highs) * upward

        smalls = _sums_before(small.astype(np.int64))
        moved_to = np.concatenate([smalls, smalls[-1] + np.arange(len(smalls)) - smalls])
        half = upward * len(smalls)
        lows, highs = moved_to.take(lows + half), moved_to.take(highs + half)
        regrouped = np.argsort(~small, kind="stable")
        values, ranks = values.take(regrouped), ranks.take(regrouped)
        weights, moments = weights.take(regrouped), moments.take(regrouped)
    deviations: Floats = moment - values.take(lows) * weight
    return deviations


def _sums_before(steps: Ints) -> Ints:
    return np.concatenate([[0], steps.cumsum()])


def _range_sums(steps: Ints, lows: Ints, highs: Ints) -> Ints:
    sums = _sums_before(steps)
    return sums.take(highs) - sums.take(lows)
