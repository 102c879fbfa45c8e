"""What a tree predicts across the plane of two features, as a grid of digits."""

import numpy as np

from flashtree.tree.inputs import Floats, Ints
from flashtree.tree.nodes import Fit
from flashtree.tree.working import Step

COLUMNS, ROWS = 120, 12
MOST_SHADES = 5


def regions_step(fit: Fit, asked: tuple[float, ...] | None) -> Step | None:
    """Only for a tree that has or uses exactly two features: then the plane tells all."""
    X = fit.search.X
    pair = [0, 1] if X.shape[1] == 2 else np.unique(fit.tree.features).tolist()
    if len(pair) != 2:
        return None
    points = X[:, pair] if asked is None else np.vstack([X[:, pair], np.array(asked)[pair]])
    low, high = points.min(axis=0), points.max(axis=0)
    if (low == high).any():
        return None
    across = low[0] + (np.arange(COLUMNS) + 0.5) / COLUMNS * (high[0] - low[0])
    down = high[1] - (np.arange(ROWS) + 0.5) / ROWS * (high[1] - low[1])
    cells = np.zeros((ROWS * COLUMNS, X.shape[1]))
    cells[:, pair] = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)
    predicted = fit.predictions(fit.tree.leaves_of(cells))
    if fit.classes is None:
        codes, legend = _shades(predicted)
    else:
        codes, legend = fit.classes.searchsorted(predicted), fit.names.classes
    return {
        "kind": "regions",
        "axes": [
            [fit.names.features[f], float(low[i]), float(high[i])] for i, f in enumerate(pair)
        ],
        "grid": ["".join(map(str, line)) for line in codes.reshape(ROWS, COLUMNS).tolist()],
        "legend": legend,
        "ordered": fit.classes is None,
        "asked": None if asked is None else ((points[-1] - low) / (high - low)).tolist(),
    }


def _shades(predicted: Floats) -> tuple[Ints, list[str]]:
    """A shade for each prediction, or for each band of them if there are many."""
    values = np.unique(predicted)
    bands = np.array_split(values, min(len(values), MOST_SHADES))
    legend = [f"{b[0]:.6g}" if len(b) == 1 else f"{b[0]:.4g} to {b[-1]:.4g}" for b in bands]
    return np.searchsorted([band[-1] for band in bands], predicted), legend
