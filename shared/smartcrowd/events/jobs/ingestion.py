"""Jobs that bring data in, and that settle what each computation may see of it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from smartcrowd.events.jobs import Job, StagedFile
from smartcrowd.settings import Settings
from smartcrowd.store.catalog import Catalog

Goal = Literal["backtest", "advice", "crowd", "replay", "explanation"]


@dataclass(frozen=True)
class ImportFiles(Job):
    files: tuple[StagedFile, ...]
    #: Tells this import from an earlier one of the same files, which a correction may have undone.
    request: str
    table: str | None = None
    season: str | None = None


@dataclass(frozen=True)
class Survey(Job):
    """Opens a goal: pins its inputs, and cuts them by the time rule into an `Agenda`."""

    goal: Goal
    catalog: Catalog
    season: str
    settings: Settings
    #: For advice and its crowd: the round, and the instant if that is before its deadline.
    round: str | None = None
    as_of: datetime | None = None
    #: The crowd that advises. None takes the one that has earned it.
    method: str | None = None
    scoring: Literal["plain", "official"] = "plain"
    #: For an explanation: an RDF file in place of the season's graph, and a Lookup address.
    graph: StagedFile | None = None
    lookup: str | None = None
