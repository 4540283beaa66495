import numpy as np
import pytest

from smartcrowd.clustering import low_rank
from smartcrowd.clustering.low_rank import AGREEMENT, NOISE, SMOOTHNESS, SPARSITY, laplacian
from smartcrowd.geometry import unit_rows


def naive_representations(views):
    """Linearised ADMM as it is usually written, with a full SVD in every sweep."""
    norm, people = np.linalg.norm, len(views[0])
    zs, gs, bs = np.zeros((3, len(views), people, people))
    errors, prices = np.zeros((2, len(views), *views[0].T.shape))
    for mu in low_rank.PENALTIES:
        gaps = []
        for view, z, g, b, e, a in zip(views, zs, gs, bs, errors, prices, strict=True):
            x, graph = view.T, laplacian(view)
            slope = 2 * SMOOTHNESS * z @ graph + AGREEMENT * (z - zs).sum(axis=0)
            slope += b + mu * (z - g) - x.T @ (a + mu * (x - x @ z - e))
            eta = 1.02 * (2 * SMOOTHNESS * norm(graph, 2) + AGREEMENT + mu * (1 + norm(x, 2) ** 2))
            left, values, right = np.linalg.svd(z - slope / eta)
            z[:] = left * np.maximum(values - 1 / eta, 0) @ right
            rest = x - x @ z + a / mu
            e[:] = np.sign(rest) * np.maximum(np.abs(rest) - NOISE / mu, 0)
            g[:] = np.maximum(z + (b - SPARSITY) / mu, 0)
            a += mu * (x - x @ z - e)
            b += mu * (z - g)
            gaps.append(max(norm(x - x @ z - e), norm(z - g)) / norm(x))
        if max(gaps) < low_rank.TOLERANCE:
            break
    return gs


@pytest.fixture(scope="module")
def views(planted):
    vectors, _ = planted(25, 20, 15, width=4, noise=0.2)
    return [unit_rows(vectors), vectors / np.linalg.norm(vectors, axis=1).mean()]


@pytest.fixture(scope="module")
def naive(views):
    return naive_representations(views)


@pytest.mark.parametrize(("rank", "tolerance"), [(60, 1e-8), (20, 0.05)])
def test_the_solver_matches_the_naive_one_exactly_at_full_rank_and_closely_below(
    views, naive, rank, tolerance
):
    solved = low_rank.representations(views, rank, np.random.default_rng(0))
    assert np.linalg.norm(solved - naive) / np.linalg.norm(naive) < tolerance


def test_the_laplacian_joins_only_neighbours():
    line = np.arange(100.0)[:, None]
    graph = laplacian(line)
    assert np.flatnonzero(graph[50]).tolist() == list(range(40, 61))
    assert graph.sum(axis=1) == pytest.approx(0)
