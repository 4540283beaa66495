"""What the clustering worker does."""

from smartcrowd.clustering.clusters import Clusters, find_clusters
from smartcrowd.events.jobs.clustering import ClusterParticipants
from smartcrowd.seeds import generator
from smartcrowd.store.store import Store
from smartcrowd.text.participant_vectors import ParticipantVectors
from smartcrowd_services.runtime.execution import Handlers


def cluster_participants(job: ClusterParticipants, store: Store) -> Clusters:
    people = store.artifacts.load(job.embedded, ParticipantVectors, field="vectors")
    rng = generator(job.seed, "clusters", job.structure)
    return find_clusters(people.vectors, job.structure, job.settings, rng)


HANDLERS: Handlers = {ClusterParticipants: cluster_participants}
