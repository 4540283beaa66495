"""The silhouette coefficient, by which the 2019 paper chooses the number of clusters."""

import numpy as np

from smartcrowd.arrays import Floats, Ints


def silhouette(apart: Floats, labels: Ints) -> float:
    """The mean silhouette, from an (n, n) distance matrix and labels that use all of 0..k-1.

    Someone alone in their cluster scores 0.
    """
    sizes = np.bincount(labels)
    people = np.arange(len(labels))
    totals = apart @ np.eye(len(sizes), dtype=apart.dtype)[labels]
    companions = sizes[labels] - 1
    own = totals[people, labels] / np.maximum(companions, 1)
    totals[people, labels] = np.inf
    nearest = (totals / sizes).min(axis=1)
    wider = np.maximum(own, nearest)
    scored = (companions > 0) & (wider > 0)
    return float(((nearest - own)[scored] / wider[scored]).sum() / len(labels))
