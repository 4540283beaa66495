"""Crowds in which every cluster has an equal say."""

import numpy as np

from smartcrowd.arrays import Floats, Ints
from smartcrowd.crowds.known import Known
from smartcrowd.crowds.sampling import draw_across
from smartcrowd.crowds.seating import Assembly, Crowds
from smartcrowd.crowds.stand_ins import nearest

#: More voters than this would hardly change a cluster's shares, and would slow the shuffle test.
_VOTERS_PER_CLUSTER = 100


def random_representatives(
    structure: str, known: Known, size: int, rng: np.random.Generator
) -> Crowds:
    """The 2019 paper's random representative selection."""
    members = draw_across(known.clusters(structure), size, known.settings.count, rng)
    return Crowds(members, nearest(known.profiles, known.labels(structure)))


def cluster_medoids(known: Known, size: int, rng: np.random.Generator) -> Crowds:
    """Each cluster's most central member by cosine, then its next, larger clusters first."""
    clusters = sorted(known.clusters("multi-view"), key=len, reverse=True)
    queues = []
    for cluster in clusters:
        vectors = known.profiles.unit_vectors[cluster]
        closeness = np.einsum("pd,d->p", vectors, vectors.sum(axis=0))
        queues.append(cluster[np.argsort(-closeness, kind="stable")])
    turns = np.concatenate([np.arange(len(queue)) for queue in queues])
    members = np.concatenate(queues)[np.argsort(turns, kind="stable")[:size]]
    return Crowds(members[None], nearest(known.profiles, known.labels("multi-view")))


def cluster_vote(known: Known, size: int, rng: np.random.Generator) -> Assembly:
    """A vote within each cluster, whose shares are then added across the clusters."""
    labels = known.labels("multi-view")
    lot = rng.permutation(len(labels))

    def weigh(voters: Ints) -> Floats:
        weights = np.zeros(len(voters))
        by_lot = np.argsort(lot[voters])
        clusters = labels[voters[by_lot]]
        for cluster in np.unique(clusters):
            sitting = by_lot[clusters == cluster][:_VOTERS_PER_CLUSTER]
            weights[sitting] = 1 / len(sitting)
        return weights

    return Assembly(weigh)
