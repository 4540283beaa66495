"""Takes a member's vote."""

from dataclasses import dataclass

from werkzeug.exceptions import Conflict

from smartcrowd.fpl.advice.lookup import NameIndex
from smartcrowd.fpl.advice.stored import Candidate
from smartcrowd.store import cast_ballots
from smartcrowd.store.cast_ballots import Ballot
from smartcrowd_services.gateway.access import caller
from smartcrowd_services.gateway.context import board, gateway
from smartcrowd_services.gateway.results import ADVICE
from smartcrowd_services.runtime import clock


@dataclass(frozen=True)
class Choices:
    """Whom a ballot may name, by id, in an order that owes nothing to any ballot."""

    round: str
    players: dict[str, Candidate]

    def find(self, typed: str) -> Candidate:
        if typed in self.players:
            return self.players[typed]
        return board().once("names", lambda: NameIndex([*self.players.values()])).find(typed)


def choices() -> Choices | None:
    def find() -> Choices | None:
        if (result := board().latest(ADVICE)) is None:
            return None
        ranking = result.value.ranking
        players = sorted(ranking.players, key=lambda one: (-(one.expected_points or 0), one.name))
        return Choices(ranking.round, {one.player: one for one in players})

    return board().once("choices", find)


def vote(player: str, round_id: str | None) -> Ballot:
    """Stores the caller's ballot, unless it stands already. ``round_id`` is the round they mean."""
    member, now, current = caller().member, clock.now(), board()
    assert member
    gateway().rates.spend("ballots from one member", member.participant)
    meant = round_id or current.round
    deadline = current.deadline
    if meant and meant != current.round:
        deadline = current.questions.calendar.deadline(meant)
    if deadline and deadline <= now:
        raise Conflict(f"Voting for gameweek {meant} closed at {deadline:%H:%M UTC on %d %b %Y}.")
    if not (deadline and meant and meant == current.round):
        raise Conflict("That gameweek is not open for voting.")
    if (offered := choices()) is None:
        raise Conflict(f"There is no list of players yet. {current.why_not(ADVICE)}")
    option = offered.find(player.strip()).player
    if (standing := caller().ballot()) and standing.option == option:
        return standing
    ballot = Ballot(current.questions.season, meant, member.participant, now, option)
    cast_ballots.cast(gateway().home.store, ballot)
    return ballot
