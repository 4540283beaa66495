import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from sklearn.metrics import silhouette_score

from smartcrowd.clustering import clusters
from smartcrowd.clustering.clusters import STRUCTURES
from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.settings import ClusterSettings

METHODS = [{"structure": structure} for structure in STRUCTURES] + [{"multi_view": "low-rank"}]
every_method = pytest.mark.parametrize("method", METHODS, ids=[*STRUCTURES, "low-rank"])


def find(vectors, structure="multi-view", **settings):
    chosen = ClusterSettings(**{"most": 8} | settings)
    return clusters.find_clusters(vectors, structure, chosen, np.random.default_rng(0))


@every_method
@pytest.mark.parametrize(("sigma", "offset"), [(None, 0), (2, 10)])
def test_planted_groups_are_recovered_from_the_largest(planted, method, sigma, offset):
    vectors, groups = planted(50, 35, 25, 10)
    found = find(vectors + offset, sigma=sigma, **method)
    assert found.count == 4
    assert found.labels.tolist() == groups.tolist()


@every_method
def test_landmarks_recover_the_groups_without_a_matrix_of_everyone(planted, method, monkeypatch):
    monkeypatch.setattr(clusters, "MATRIX_LIMIT", 100)
    vectors, groups = planted(3_000, 2_000, 1_000)
    tracemalloc.start()
    found = find(vectors, **method)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert found.labels.tolist() == groups.tolist()
    assert peak < len(vectors) ** 2 / 2


def test_the_count_has_the_best_mean_of_both_silhouettes(planted):
    vectors, _ = planted(20, 15, 10)
    found = find(vectors)
    both = [silhouette_score(vectors, found.labels, metric=name) for name in STRUCTURES[:2]]
    assert list(found.silhouettes) == list(range(2, 9))
    assert max(found.silhouettes.values()) == pytest.approx(np.mean(both), abs=1e-4)


def test_a_count_with_a_tiny_cluster_loses_unless_every_count_has_one(planted):
    vectors, _ = planted(30, 30, 3)
    assert [find(vectors, smallest=smallest).count for smallest in (1, 5, 40)] == [3, 2, 3]


@every_method
def test_a_far_outlier_does_not_hide_the_groups(planted, method):
    vectors, groups = planted(50, 35, 25)
    vectors[0] *= 10
    assert find(vectors, **method).labels[1:].tolist() == groups[1:].tolist()


@every_method
def test_clustering_repeats_exactly(method):
    vectors = np.random.default_rng(0).normal(size=(130, 10))
    first, second = find(vectors, **method), find(vectors, **method)
    assert np.array_equal(first.labels, second.labels)
    assert first.silhouettes == second.silhouettes


@every_method
def test_three_people_are_enough(method):
    assert find(np.array([[0, 1], [9, 1], [9, 2]]), **method).count == 2


@every_method
def test_copies_of_one_vector_are_never_parted(method):
    labels = find(np.repeat(np.eye(3), [9, 8, 7], axis=0), **method).labels
    assert labels.tolist() == [0] * 9 + [1] * 8 + [2] * 7


@pytest.mark.parametrize("sigma", [1e-200, 1e-3, 1e200])
def test_an_extreme_sigma_is_refused(planted, sigma):
    with pytest.raises(InputError, match="sigma"):
        find(planted(10, 10)[0], sigma=sigma)


@pytest.mark.parametrize(
    ("vectors", "reason"),
    [
        (np.zeros((0, 4)), "at least 3 people .* there are 0"),
        (np.eye(2), "at least 3 people .* there are 2"),
        (np.zeros((9, 4)), "too much alike"),
        (np.outer(np.arange(1, 10), [1, 2, 3]), "too much alike"),
    ],
)
def test_too_few_or_identical_people_are_skipped_with_the_reason(vectors, reason):
    with pytest.raises(MissingInputError, match=reason):
        find(vectors)


@pytest.mark.parametrize(
    ("vectors", "structure", "message"),
    [
        (np.eye(4), "manhattan", "no structure 'manhattan'"),
        (np.ones(4), "cosine", r"shape \(4,\)"),
        (np.diag([1, 1, np.nan, 1]), "cosine", "Row 2"),
    ],
)
def test_bad_input_is_named(vectors, structure, message):
    with pytest.raises(InputError, match=message):
        find(vectors, structure)


def test_importing_does_not_load_scikit_learn():
    script = "import sys, smartcrowd.clustering.clusters; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
