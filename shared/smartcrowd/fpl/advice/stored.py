"""The ranking as it is stored: totals by player, and nothing about any person."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal

from smartcrowd.fpl.advice.lookup import NameIndex
from smartcrowd.fpl.names import fold

#: Votes that were stated, votes that were forecast, the game's market, or past points alone.
Basis = Literal["stated", "forecast", "market", "record"]


@dataclass(frozen=True)
class Candidate:
    """A possible captain. Shares and chances run from 0 to 1, and what is unknown is None."""

    player: str
    name: str
    #: The chosen crowd's expected vote.
    share: float
    expected_points: float | None
    #: The layer of evidence that gives most of his score.
    basis: Basis
    #: What the ranking is ordered by: the vote and the expected points together.
    score: float
    #: The expected vote of the whole panel, whichever crowd was chosen.
    panel_share: float
    stated_votes: int
    #: How many times the average manager gets his points: once by owning him, again as captain.
    effective_ownership: float | None
    fixtures: int
    opponents: str
    chance: float
    club: str | None
    position: str | None
    first_name: str | None
    last_name: str | None
    #: Any of blank, double, doubtful, injured, suspended and unavailable, in that order.
    flags: tuple[str, ...]

    @property
    def can_play(self) -> bool:
        return self.fixtures > 0 and self.chance > 0

    def shares_a_match_with(self, other: Candidate) -> bool:
        if self.club is None:
            return False
        return self.club == other.club or f"{self.club} (" in other.opponents

    def name_words(self) -> set[str]:
        """The folded words of all his names."""
        return set(fold(f"{self.name} {self.first_name or ''} {self.last_name or ''}").split())


@dataclass(frozen=True)
class Ranking:
    """Every candidate in a round, best first. Ties go to expected points, and then to the id."""

    season: str
    round: str
    #: None if the rounds have no dates.
    deadline: datetime | None
    #: The method that chose the crowd.
    method: str
    players: tuple[Candidate, ...]
    #: How many of the crowd have stated a vote.
    turnout: int
    crowd_size: int
    panel_size: int
    #: When the latest market snapshot was taken, and the round that it was taken for.
    market_time: datetime | None
    market_round: str | None

    @cached_property
    def places(self) -> dict[str, int]:
        """Each id's index in `players`."""
        return {candidate.player: place for place, candidate in enumerate(self.players)}

    @cached_property
    def names(self) -> NameIndex:
        return NameIndex(self.players)
