"""Looks up a team's squad, for someone who gives only their team id."""

from datetime import datetime

from smartcrowd.events.jobs.ingestion import LookUpTeam
from smartcrowd.fpl.live.teams import read_number
from smartcrowd.store.store import Store
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.following import last_game, refuse_forgotten_team


def entry_job(entry: str, store: Store, deadline: datetime | None) -> LookUpTeam:
    """Its result is a `TeamSquad`, which is kept until the ``deadline``. No table changes."""
    number, now, game = read_number(entry, "team"), clock.now(), last_game(store)
    if game:
        refuse_forgotten_team(store, game.season, number)
    if deadline and now < deadline:
        return LookUpTeam(number, f"until {deadline:%F %R}")
    # Where the season stands is not known, so an answer holds for ten minutes.
    return LookUpTeam(number, f"{now:%F %H}:{now.minute // 10}0")
