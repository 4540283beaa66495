"""Jobs that bring data in, and that settle what each computation may see of it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from smartcrowd.events.jobs import Job, StagedFile
from smartcrowd.settings import Settings
from smartcrowd.store.catalog import Catalog
from smartcrowd.store.follows import Follow

Goal = Literal["backtest", "advice", "crowd", "replay", "explanation", "study"]


@dataclass(frozen=True)
class ImportFiles(Job):
    files: tuple[StagedFile, ...]
    #: Tells this import from an earlier one of the same files, which a correction may have undone.
    request: str
    table: str | None = None
    season: str | None = None


@dataclass(frozen=True)
class StartFollowing(Job):
    """Checks that each exists, and ties it to the season that FPL is in."""

    follows: tuple[Follow, ...]
    request: str


@dataclass(frozen=True)
class Fetch(Job):
    """A turn at whatever is followed and stale. All who want it share it, so none overlap."""

    turn: int


@dataclass(frozen=True)
class FetchGame(Job):
    """Only what advice needs: players, deadlines, fixtures, the market and recent points."""

    request: str


@dataclass(frozen=True)
class LookUpTeam(Job):
    entry: str
    #: Names the stretch of time for which the answer holds.
    during: str


@dataclass(frozen=True)
class SuggestLinks(Job):
    catalog: Catalog
    season: str
    #: Each author's handle with the name on their profile, where a live source gave one.
    profiles: dict[str, str]


@dataclass(frozen=True)
class LinkHandles(Job):
    """Ties handles to a participant or a team in one season, or unties them."""

    who: str
    handles: tuple[str, ...]
    season: str
    request: str
    remove: bool = False


@dataclass(frozen=True)
class Forget(Job):
    #: Keyed hashes of the person's names, since this job outlives the names themselves.
    marks: tuple[str, ...]
    request: str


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
    #: For an explanation or a study: an RDF file in place of the season's graph, and a Lookup URL.
    graph: StagedFile | None = None
    lookup: str | None = None
