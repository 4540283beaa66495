"""A reconstruction of Iterative Views Agreement (Wang et al. 2016), the 2019 paper's method.

Only its outline is taken from the authors: the objective's weights and the solver are ours. With
a column of X for each person, each view finds a non-negative Z with X = XZ + E that minimises

    |Z|_* + NOISE |E|_1 + SPARSITY |Z|_1 + SMOOTHNESS tr(Z L Z')

plus AGREEMENT / 2 times its squared distance from each other view's Z. L is the Laplacian of the
view's nearest-neighbour graph. The solver is linearised ADMM.
"""

from collections.abc import Sequence

import numpy as np

from smartcrowd.arrays import Floats
from smartcrowd.geometry import distance_matrix

NOISE = 2.0
SPARSITY = 0.08
SMOOTHNESS = 0.5
AGREEMENT = 0.1
NEIGHBOURS = 20
#: ADMM's penalty in each sweep.
PENALTIES = 0.1 * 1.1 ** np.arange(170)
TOLERANCE = 1e-4
_SPARE_RANK = 10


def low_rank_affinity(views: Sequence[Floats], most: int, rng: np.random.Generator) -> Floats:
    """How much each person helps to represent each other, for finding up to ``most`` clusters.

    Z's rank is capped. That spares a full SVD in every sweep, and it stops Z from sliding towards
    the identity, in which everyone represents themselves and no clusters are left.
    """
    rank = min(most + _SPARE_RANK, max(len(views[0]) // 3, 2))
    total = np.sum(representations(views, rank, rng), axis=0)
    near: Floats = total + total.T
    return near


def representations(views: Sequence[Floats], rank: int, rng: np.random.Generator) -> list[Floats]:
    """Each (n, d) view's non-negative Z, with shape (n, n), solved within the given rank."""
    solvers = [_Solver(points, rank, rng) for points in views]
    for penalty in PENALTIES.tolist():
        gaps = [
            solver.sweep([other.z for other in solvers if other is not solver], penalty)
            for solver in solvers
        ]
        if max(gaps) < TOLERANCE:
            break
    return [solver.g for solver in solvers]


def laplacian(points: Floats) -> Floats:
    """Of the graph that joins each of (n, d) points to its nearest, with Gaussian weights."""
    apart = distance_matrix(points, "euclidean")
    last = min(NEIGHBOURS, len(points) - 1)
    reach = np.partition(apart, last, axis=1)[:, [last]]
    weights = np.exp(-((apart / (reach.mean() or 1)) ** 2) / 2) * (apart <= reach)
    weights = np.maximum(weights, weights.T)
    graph: Floats = np.diag(weights.sum(axis=1)) - weights
    return graph


class _Solver:
    """One view's variables. G is Z's non-negative copy; A and B price the two constraints."""

    def __init__(self, points: Floats, rank: int, rng: np.random.Generator) -> None:
        people = len(points)
        self.x = points.T
        self.graph = laplacian(points)
        self.x_norm = float(np.linalg.norm(self.x, 2))
        self.graph_norm = float(np.linalg.eigvalsh(self.graph)[-1])
        self.z, self.g, self.b = np.zeros((3, people, people), points.dtype)
        self.a = np.zeros_like(self.x)
        self.misfit = self.x.copy()
        # Z is left @ right, and the rows of right are orthonormal.
        start = rng.standard_normal((people, min(rank, people))).astype(points.dtype)
        self.left, self.right = np.zeros_like(start), np.linalg.qr(start).Q.T

    def sweep(self, others: Sequence[Floats], penalty: float) -> float:
        """Updates each variable once, and returns how far the constraints are from holding."""
        curvature = 2 * SMOOTHNESS * self.graph_norm + AGREEMENT * len(others)
        step = 1 / (1.02 * (curvature + penalty * (1 + self.x_norm**2)))
        moved = self._slope(others, penalty)
        moved *= -step
        moved += self.z
        self._shrink_singular_values(moved, step)

        unexplained = self.x - (self.x @ self.left) @ self.right
        priced = (self.a + penalty * unexplained).clip(-NOISE, NOISE)
        self.misfit = (priced - self.a) / penalty
        self.a = priced
        self.g = np.maximum(self.z + (self.b - SPARSITY) / penalty, 0)
        excess = self.z - self.g
        self.b += penalty * excess
        gap = max(np.linalg.norm(self.misfit), np.linalg.norm(excess))
        return float(gap / np.linalg.norm(self.x))

    def _slope(self, others: Sequence[Floats], penalty: float) -> Floats:
        slope: Floats = np.hstack([2 * SMOOTHNESS * self.left, -self.x.T]) @ np.vstack(
            [self.right @ self.graph, self.a + penalty * self.misfit]
        )
        slope += self.b
        slope += penalty * (self.z - self.g)
        for other in others:
            slope += AGREEMENT * (self.z - other)
        return slope

    def _shrink_singular_values(self, matrix: Floats, by: float) -> None:
        """Sets Z. It moves little in a sweep, so one power step from its old rows finds the new."""
        columns = np.linalg.qr(matrix @ self.right.T).Q
        turn, values, self.right = np.linalg.svd(columns.T @ matrix, full_matrices=False)
        self.left = columns @ (turn * np.maximum(values - by, 0))
        self.z = self.left @ self.right
