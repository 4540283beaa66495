import numpy as np
import pytest
from scipy.linalg import subspace_angles

from smartcrowd.clustering.spectral import affinity, spectral_embeddings, top_eigenvectors
from smartcrowd.geometry import distance_matrix


def test_affinity_follows_the_papers_equation():
    assert affinity(np.array([[0.0, 8], [8, 0]]), sigma=2)[0] == pytest.approx([1, np.exp(-1)])


def test_affinity_without_a_sigma_does_not_depend_on_the_unit():
    apart = np.array([[0.0, 5], [5, 0]])
    assert affinity(apart / 1000, None) == pytest.approx(affinity(apart, None))


@pytest.mark.parametrize("width", [2, 20])
def test_projected_eigenvectors_match_a_full_decomposition(planted, width):
    vectors, _ = planted(100, 90, 60, 30, 20, width=width)
    near = affinity(distance_matrix(vectors.astype(np.float32), "cosine"), None)
    exact = np.linalg.eigh(near).eigenvectors[:, ::-1][:, :5]
    found = top_eigenvectors(near, 5, np.random.default_rng(0))
    assert np.abs(np.vecdot(exact.T, found.T)) == pytest.approx(1, abs=1e-3)


def test_co_regularising_draws_the_views_together(planted):
    vectors, _ = planted(30, 30, 30, noise=1.5)
    views = [affinity(distance_matrix(half, "euclidean"), None) for half in np.hsplit(vectors, 2)]

    def embed(*affinities):
        return next(spectral_embeddings(affinities, range(3, 4), np.random.default_rng(0)))

    alone = subspace_angles(*map(embed, views)).max()
    together = subspace_angles(*np.hsplit(embed(*views), 2)).max()
    assert together < 0.7 * alone
