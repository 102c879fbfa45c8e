"""Decision trees that agree with scikit-learn and can show their working.

To read the engine as a lesson, start with `criteria`, then `search`, `growth` and `pruning`.
"""

from flashtree.tree.candidates import Split
from flashtree.tree.estimators import DecisionTreeClassifier, DecisionTreeRegressor
from flashtree.tree.formulas import (
    absolute_error,
    candidate_thresholds,
    entropy,
    gini,
    information_gain,
    split_impurity,
    squared_error,
)
from flashtree.tree.nodes import Node
from flashtree.tree.pruning import PruningPath
from flashtree.tree.sampling import train_test_split

__all__ = [
    "DecisionTreeClassifier",
    "DecisionTreeRegressor",
    "Node",
    "PruningPath",
    "Split",
    "absolute_error",
    "candidate_thresholds",
    "entropy",
    "gini",
    "information_gain",
    "split_impurity",
    "squared_error",
    "train_test_split",
]
