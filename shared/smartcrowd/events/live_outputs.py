"""What the jobs on live sources and on people report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fetched:
    """One turn of fetching. By table: the rows that were new, and those that replaced others."""

    added: dict[str, int]
    corrected: dict[str, int]
    #: About how many requests are still to be made.
    left: int
    #: Why it stopped short, if a service failed.
    problem: str | None
    notes: list[str]


@dataclass(frozen=True)
class TeamSquad:
    """The players, by id, with whom a team left ``gameweek``. Later transfers cannot be seen."""

    season: str
    gameweek: str
    players: list[str]
    #: The later gameweek whose Free Hit squad was passed over, if there was one.
    free_hit: str | None = None

    @property
    def caveat(self) -> str:
        reverted = f"The Free Hit of gameweek {self.free_hit} has ended. " if self.free_hit else ""
        return (
            f"{reverted}This is the squad of gameweek {self.gameweek}: FPL does not show "
            "transfers made since the last deadline."
        )


@dataclass(frozen=True)
class Feed:
    """How far a Bluesky author's posts have been read."""

    #: Their lasting id, since a handle can pass to someone else, and the name on their profile.
    did: str | None = None
    name: str | None = None
    #: When Bluesky indexed the latest of them.
    newest: str = ""


@dataclass(frozen=True)
class Suggestion:
    """A team's manager and an author who seem to be one person."""

    participant: str
    name: str
    handle: str
    posts: int


@dataclass(frozen=True)
class Erased:
    """By table, how many rows were removed."""

    rows: dict[str, int]
