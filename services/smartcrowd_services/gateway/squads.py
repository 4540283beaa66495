"""Advice for one manager's squad, which they list or give by their team's id."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
from flask import request
from werkzeug.exceptions import Forbidden, ServiceUnavailable

from smartcrowd.errors import InputError
from smartcrowd.events.live_outputs import TeamSquad
from smartcrowd.events.tables import PENDING, STEPS, State
from smartcrowd.fpl.advice.answer import Advice, Stance, advise
from smartcrowd.fpl.advice.stored import Ranking
from smartcrowd_services.gateway.context import board, gateway
from smartcrowd_services.runtime.code import code_version
from smartcrowd_services.runtime.entries import entry_job

#: How long FPL is left alone about a team after a look-up has failed.
_REST = timedelta(minutes=1)


def listed(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def advice_for(ranking: Ranking, squad: Sequence[str] | None, stance: Stance) -> Advice:
    # Ids cost nothing to find, but a misspelt name is compared with every player's.
    if any(player not in ranking.places for player in squad or ()):
        gateway().rates.spend("squads by name", request.remote_addr)
    return advise(ranking, squad=squad, stance=stance)


def ranked_players(team: TeamSquad, ranking: Ranking) -> list[str]:
    if players := [player for player in team.players if player in ranking.places]:
        return players
    raise InputError("None of that team's players is in the season that is shown here.")


def look_up(entry: str, ranking: Ranking) -> TeamSquad | None:
    """A team's squad, or None while a worker is fetching it. Only a new fetch is rationed."""
    if not board().options.live_fetching:
        raise Forbidden("The host has not turned on team look-ups. List your players instead.")
    home = gateway().home
    job = entry_job(entry, home.store, ranking.deadline)
    with home.store.engine.connect() as connection:
        step = connection.execute(sa.select(STEPS).filter_by(key=job.key(code_version()))).first()
    if step and step.state == State.DONE:
        return home.store.artifacts.load(step.output, TeamSquad)
    if step and step.state in PENDING:
        return None
    if step and datetime.now(UTC) - step.finished < _REST:
        if step.state == State.FAILED:
            raise ServiceUnavailable("FPL is not answering. Try again soon.", retry_after=60)
        raise InputError(step.error)
    gateway().rates.spend("team look-ups", request.remote_addr)
    gateway().rates.spend("team look-ups by everyone", None)
    home.submit({job.stage(): job})
    return None
