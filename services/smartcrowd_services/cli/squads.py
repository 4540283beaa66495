"""Works out whose squad `captain` is asked about, fetching what that needs."""

import polars as pl

from smartcrowd.errors import InputError, RunError
from smartcrowd.events.jobs.ingestion import FetchGame
from smartcrowd.events.live_outputs import Fetched, TeamSquad
from smartcrowd.fpl.advice.squads import last_squad
from smartcrowd.fpl.advice.stored import Ranking
from smartcrowd.fpl.live.teams import read_number
from smartcrowd.fpl.live.transfers import after_transfers
from smartcrowd.store.follows import list_follows
from smartcrowd.store.frames import read_season, read_table
from smartcrowd_services.cli.live import catch_up
from smartcrowd_services.cli.options import listed
from smartcrowd_services.cli.output import warn
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.entries import entry_job
from smartcrowd_services.runtime.following import last_game
from smartcrowd_services.runtime.home import Home
from smartcrowd_services.runtime.questions import Questions
from smartcrowd_services.runtime.staging import new_request

#: Enough for a week of the ready panel. More than that is left to `fetch`.
_MOST_TURNS = 3


class Manager:
    """What the user has said of their team, as it was typed."""

    def __init__(
        self, squad: str | None, entry: str | None, sold: str | None, bought: str | None
    ) -> None:
        if squad is not None and entry is not None:
            raise InputError("Give --squad or --entry, not both.")
        if entry is None and (sold or bought):
            raise InputError("--out and --in change the squad of an --entry.")
        self._squad = None if squad is None else listed(squad)
        self._entry = entry
        self._sold, self._bought = listed(sold or ""), listed(bought or "")
        #: Set if the squad comes from stored picks, and not from FPL.
        self._participant: str | None = None

    def prepare(self, home: Home, questions: Questions, *, live: bool, is_dated: bool) -> Questions:
        """Fetches what is needed. ``is_dated`` says that a gameweek or a season was named."""
        if self._entry is not None:
            is_live_team = self._entry.isdecimal() and last_game(home.store) is not None
            if is_dated or not (live or is_live_team):
                self._participant = _stored_participant(home, questions, self._entry)
            if self._participant is None:
                self._entry, live = read_number(self._entry, "team"), True
        if not live:
            return questions
        season = _refresh(home)
        if is_dated and questions.season not in ("", season):
            raise InputError(
                f"FPL is in {season}, and no longer shows {questions.season}. For that season, "
                "give a stored participant as --entry, or --squad without --live."
            )
        return Questions(home.store, season=season, settings=questions.settings)

    def squad(
        self, home: Home, questions: Questions, ranking: Ranking
    ) -> tuple[list[str] | None, list[str]]:
        """The players, if any were meant, and what the user should know about them."""
        if self._entry is None:
            return self._squad, []
        if self._participant:
            known = read_season(home.store, questions.catalog, ranking.season, ("rounds", "picks"))
            players = last_squad(known.before(ranking.round), self._participant)
            caveat = "This is the last stored squad, without any transfers made since."
        else:
            team = _live_squad(home, ranking, self._entry)
            players, caveat = team.players, team.caveat
        named = self._sold or self._bought
        hint = "Those that you named are included." if named else "Name them with --out and --in."
        return after_transfers(ranking, players, self._sold, self._bought), [f"{caveat} {hint}"]


def _refresh(home: Home) -> str:
    """Fetches whatever is stale, and gives the live season. Older data will do if FPL is down."""
    if any(follow.season for follow in list_follows(home.store)):
        fetched = catch_up(home, most_turns=_MOST_TURNS)
    else:
        fetched = home.result(FetchGame(new_request()), Fetched)
    if (game := last_game(home.store)) is None:
        raise RunError(f"{fetched.problem} Try again in a few minutes.")
    if fetched.problem:
        warn(f"{fetched.problem} This advice rests on what was fetched before.")
    elif fetched.left:
        warn("Some picks are still to come: `smartcrowd fetch` brings them.")
    return game.season


def _stored_participant(home: Home, questions: Questions, entry: str) -> str | None:
    """Whom ``entry`` names among those with stored picks."""
    people = read_table(home.store, questions.catalog, "participants").filter(entry=entry)
    picks = read_table(home.store, questions.catalog, "picks")
    named = picks.filter(pl.col("participant").is_in([entry, *people["participant"]]))
    return next(iter(named["participant"]), None)


def _live_squad(home: Home, ranking: Ranking, entry: str) -> TeamSquad:
    if ranking.deadline and ranking.deadline < clock.now():
        raise InputError(
            f"The deadline of gameweek {ranking.round} has passed, and the squad that led up to "
            f"it is not stored. Name it with --squad, or run `smartcrowd follow team {entry}`."
        )
    return home.result(entry_job(entry, home.store, ranking.deadline), TeamSquad)
