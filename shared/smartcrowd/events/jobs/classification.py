"""Jobs that read strategies and stated captains from posts."""

from dataclasses import dataclass
from typing import Literal

from smartcrowd.events.jobs import Job, StagedFile
from smartcrowd.store.artifacts import Digest
from smartcrowd.store.catalog import Catalog, Shard


@dataclass(frozen=True)
class AdoptExamples(Job):
    """Measures classifiers on a user's labelled file (None: the shipped one), then keeps it."""

    file: StagedFile | None
    recipe: Literal["default", "paper"]
    seed: int
    request: str


@dataclass(frozen=True)
class TrainClassifiers(Job):
    #: None trains on the shipped examples.
    examples: Digest | None
    recipe: Literal["default", "paper"]
    seed: int


@dataclass(frozen=True)
class ClassifyPosts(Job):
    shard: Shard
    models: Digest


@dataclass(frozen=True)
class TypeParticipants(Job):
    classified: tuple[Digest, ...]
    authors: Digest
    typing: Literal["default", "paper"]


@dataclass(frozen=True)
class ReadCaptains(Job):
    shards: tuple[Shard, ...]
    round: str
    game: Digest
    aliases: Catalog


@dataclass(frozen=True)
class ClassifyFile(Job):
    file: StagedFile
    models: Digest
    catalog: Catalog
    season: str


@dataclass(frozen=True)
class ExplainStrategies(Job):
    models: Digest
    classified: tuple[Digest, ...]
    season: Digest
    graph: StagedFile | None
    lookup: str | None
