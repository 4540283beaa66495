"""Jobs that choose crowds, score them and give advice."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from smartcrowd.events.jobs import Job
from smartcrowd.settings import Settings
from smartcrowd.store.artifacts import Digest


@dataclass(frozen=True)
class Fitted:
    """Where a checkpoint's pieces are stored. One that could not be fitted is missing."""

    instant: datetime
    embedded: Digest | None
    clusters: tuple[Digest, ...]
    types: Digest | None


@dataclass(frozen=True)
class Evidence:
    """All that crowds are chosen from and scored on."""

    season: Digest
    checkpoints: tuple[Fitted, ...]
    settings: Settings


@dataclass(frozen=True)
class ScoreMethod(Job):
    method: str
    evidence: Evidence


@dataclass(frozen=True)
class CompareMethods(Job):
    scores: tuple[Digest, ...]
    evidence: Evidence
    notes: tuple[str, ...]


@dataclass(frozen=True)
class RunExperiment(Job):
    experiment: str
    evidence: Evidence
    #: Each method's name, and its share of the backtest.
    scores: tuple[tuple[str, Digest], ...]
    backtest: Digest | None
    examples: Digest | None
    explanation: Digest | None


@dataclass(frozen=True)
class WriteReport(Job):
    #: Each experiment's name, and what it found.
    findings: tuple[tuple[str, Digest], ...]
    backtest: Digest | None
    season: str
    fingerprint: str
    settings: Settings


@dataclass(frozen=True)
class RankPlayers(Job):
    round: str
    method: str | None
    evidence: Evidence
    latest: Fitted | None
    stated: Digest | None


@dataclass(frozen=True)
class PortrayCrowd(Job):
    round: str
    evidence: Evidence
    latest: Fitted | None


@dataclass(frozen=True)
class ScoreReplay(Job):
    season: Digest
    rankings: tuple[Digest, ...]
    scoring: Literal["plain", "official"]
    seed: int
