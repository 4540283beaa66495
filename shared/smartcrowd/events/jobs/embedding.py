"""Jobs that turn posts into participant vectors."""

from dataclasses import dataclass

from smartcrowd.events.jobs import Job
from smartcrowd.settings import AuthorSettings, WordSettings
from smartcrowd.store.artifacts import Digest
from smartcrowd.store.catalog import Shard


@dataclass(frozen=True)
class CountWords(Job):
    shard: Shard


@dataclass(frozen=True)
class TrainWords(Job):
    counted: tuple[Digest, ...]
    settings: WordSettings
    seed: int


@dataclass(frozen=True)
class EmbedParticipants(Job):
    counted: tuple[Digest, ...]
    word_vectors: Digest
    authors: Digest
    settings: AuthorSettings
