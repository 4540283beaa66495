"""A reconstruction of Iterative Views Agreement (Wang et al. 2016)."""

from collections.abc import Sequence

import numpy as np

from smartcrowd.arrays import Floats
from smartcrowd.geometry import distance_matrix

NOISE, SPARSITY, SMOOTHNESS, AGREEMENT, NEIGHBOURS = 2.0, 0.08, 0.5, 0.1, 20


def laplacian(points: Floats) -> Floats:
    apart = distance_matrix(points, "euclidean")
    reach = np.sort(apart, axis=1)[:, min(NEIGHBOURS, len(points) - 1)]
    weights = np.exp(-(apart**2) / (2 * (reach.mean() or 1) ** 2)) * (apart <= reach[:, None])
    weights = np.maximum(weights, weights.T)
    result: Floats = np.diag(weights.sum(axis=1)) - weights
    return result


def low_rank_affinity(views: Sequence[Floats]) -> Floats:
    """How much each person helps to represent each other, from (n, d) views of them."""
    n = len(views[0])
    xs, ls = [view.T for view in views], [laplacian(view) for view in views]
    zs, gs, bs = (np.zeros((len(views), n, n)) for _ in range(3))
    es, duals = np.zeros((2, len(views), *xs[0].shape))
    norms = [(np.linalg.norm(x, 2) ** 2, np.linalg.norm(g, 2)) for x, g in zip(xs, ls, strict=True)]
    mu = 0.1
    for _ in range(300):
        worst = 0.0
        for v, (x, z, g, e, a, b) in enumerate(zip(xs, zs, gs, es, duals, bs, strict=True)):
            slope = 2 * SMOOTHNESS * z @ ls[v] + AGREEMENT * (len(xs) * z - zs.sum(axis=0))
            slope += b + mu * (z - g) - x.T @ (a + mu * (x - x @ z - e))
            eta = 2 * SMOOTHNESS * norms[v][1] + AGREEMENT * (len(xs) - 1) + mu * (1 + norms[v][0])
            eta *= 1.02
            left, values, right = np.linalg.svd(z - slope / eta)
            z[:] = (left * np.maximum(values - 1 / eta, 0)) @ right
            rest = x - x @ z + a / mu
            e[:] = rest - rest.clip(-NOISE / mu, NOISE / mu)
            g[:] = np.maximum(z + (b - SPARSITY) / mu, 0)
            a += mu * (x - x @ z - e)
            b += mu * (z - g)
            gap = max(np.linalg.norm(x - x @ z - e), np.linalg.norm(z - g))
            worst = max(worst, float(gap / np.linalg.norm(x)))
        mu = min(1.1 * mu, 1e6)
        if worst < 1e-4:
            break
    near: Floats = (gs + gs.mT).mean(axis=0) / 2
    return near
