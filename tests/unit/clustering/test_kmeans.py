import numpy as np
from sklearn.cluster import KMeans

from smartcrowd.clustering.kmeans import kmeans


def test_clusters_are_about_as_tight_as_scikit_learns():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(400, 6))
    labels = kmeans(points, 12, rng)
    error = sum(points[labels == k].var(axis=0).sum() * (labels == k).sum() for k in range(12))
    assert error < 1.02 * KMeans(12, n_init=10, random_state=0).fit(points).inertia_


def test_coinciding_points_stay_together():
    labels = kmeans(np.repeat(np.eye(2), 3, axis=0), 4, np.random.default_rng(0))
    assert labels.tolist() == [labels[0]] * 3 + [labels[3]] * 3
    assert labels[0] != labels[3]
