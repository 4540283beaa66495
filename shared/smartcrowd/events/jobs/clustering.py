"""Jobs that turn vectors into clusters."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from smartcrowd.events.jobs import Job
from smartcrowd.settings import ClusterSettings
from smartcrowd.store.artifacts import Digest

if TYPE_CHECKING:
    from smartcrowd.clustering.clusters import Structure


@dataclass(frozen=True)
class ClusterParticipants(Job):
    embedded: Digest
    structure: Structure
    settings: ClusterSettings
    seed: int
