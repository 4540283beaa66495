"""A map of the crowd."""

import numpy as np

from smartcrowd.arrays import Floats
from smartcrowd.geometry import unit_rows


def map_positions(vectors: Floats) -> Floats:
    """Positions between -1 and 1 with shape (people, 2): the first two principal components.

    Only each person's direction from the centre is used, so that a few outliers cannot squeeze
    everyone else into a dot.
    """
    positions = np.zeros((len(vectors), 2), np.float32)
    if len(vectors) < 2:
        return positions
    directions = unit_rows(vectors - vectors.mean(axis=0))
    directions -= directions.mean(axis=0)
    axes = np.linalg.eigh(directions.T @ directions).eigenvectors[:, ::-1][:, :2]
    # An axis has no sign of its own. Fixing one keeps the map from flipping between fits.
    axes *= np.sign(axes.sum(axis=0, keepdims=True) + 1e-12)
    positions[:, : axes.shape[1]] = directions @ axes
    positions /= np.abs(positions).max() or 1
    return positions
