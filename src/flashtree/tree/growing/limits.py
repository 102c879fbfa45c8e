"""An estimator's parameters, checked and turned into plain counts."""

import math
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

from flashtree.tree.inputs import EngineError, bounded, choice, is_fractional, is_whole, whole

FEATURE_RULES = {"sqrt": math.sqrt, "log2": math.log2}


class Limits(NamedTuple):
    max_depth: int
    min_samples_split: int
    min_samples_leaf: int
    min_weight_leaf: float
    max_features: int
    max_leaf_nodes: int | None
    min_impurity_decrease: float
    ccp_alpha: float


def read_limits(parameters: Mapping[str, Any], shape: tuple[int, ...], weight: float) -> Limits:
    """The limits for data of this shape and total weight."""
    rows, features = shape
    fraction = bounded(parameters["min_weight_fraction_leaf"], "min_weight_fraction_leaf", 0.5)
    depth, leaves = parameters["max_depth"], parameters["max_leaf_nodes"]
    return Limits(
        max_depth=sys.maxsize if depth is None else whole(depth, "max_depth", 1),
        min_samples_split=_samples(parameters, "min_samples_split", 2, rows),
        min_samples_leaf=_samples(parameters, "min_samples_leaf", 1, rows),
        min_weight_leaf=fraction * weight,
        max_features=_features(parameters["max_features"], features),
        max_leaf_nodes=None if leaves is None else whole(leaves, "max_leaf_nodes", 2),
        min_impurity_decrease=bounded(parameters["min_impurity_decrease"], "min_impurity_decrease"),
        ccp_alpha=bounded(parameters["ccp_alpha"], "ccp_alpha"),
    )


def _samples(parameters: Mapping[str, Any], name: str, least: int, rows: int) -> int:
    given = parameters[name]
    if is_whole(given) and given >= least:
        return min(int(given), rows + 1)
    # A split may ask for all the rows; a leaf may not.
    if is_fractional(given) and (0 < given < 1 or (given == 1 and name == "min_samples_split")):
        return max(least, math.ceil(given * rows))
    raise EngineError(
        f"{name} must be a whole number of at least {least}, "
        f"or a fraction of the rows between 0 and 1, not {given!r}."
    )


def _features(given: Any, features: int) -> int:
    if given is None:
        return features
    if isinstance(given, str):
        return max(1, int(FEATURE_RULES[choice(given, "max_features", FEATURE_RULES)](features)))
    if is_whole(given) and given >= 1:
        return min(int(given), features)
    if is_fractional(given) and 0 < given <= 1:
        return max(1, int(given * features))
    raise EngineError(
        "max_features must be a whole number of at least 1, a fraction between 0 and 1, "
        f"'sqrt' or 'log2', not {given!r}."
    )
