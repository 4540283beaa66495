"""Looks up one team, which need not be followed."""

from smartcrowd.errors import InputError
from smartcrowd.events.jobs.ingestion import LookUpTeam
from smartcrowd.events.live_outputs import TeamSquad
from smartcrowd.fpl.live.game import Body, Game
from smartcrowd.fpl.live.teams import FREE_HIT, pick_row
from smartcrowd.store.store import Store
from smartcrowd_services.http_client import PassingError
from smartcrowd_services.ingestion.live.game import current_game
from smartcrowd_services.ingestion.live.services import Sources, open_sources
from smartcrowd_services.runtime.following import refuse_forgotten_team


def look_up_team(job: LookUpTeam, store: Store) -> TeamSquad:
    with open_sources(store) as sources, sources.fpl.reading():
        game = current_game(sources)
        refuse_forgotten_team(store, game.season, job.entry)
        free_hit = None
        for week in reversed(game.closed):
            body = sources.fpl.find(f"entry/{job.entry}/event/{week}/picks/")
            if body is None:
                if get_entry(sources, game, job.entry)["started_event"] <= week:
                    raise PassingError(f"FPL has not shown the picks of gameweek {week} yet.")
                break
            if body["active_chip"] != FREE_HIT:
                squad = pick_row(game, week, body)["squad"]
                return TeamSquad(game.season, str(week), squad, free_hit)
            free_hit = free_hit or str(week)
    raise InputError(
        f"FPL shows no squad until a team's first deadline has passed, so team {job.entry} has "
        'none to see. Name the players instead: --live --squad "NAME, NAME, ...".'
    )


def get_entry(sources: Sources, game: Game, entry: str) -> Body:
    refuse_forgotten_team(sources.store, game.season, entry)
    if (body := sources.fpl.find(f"entry/{entry}/")) is None:
        raise InputError(
            f"FPL has no team {entry} in {game.season}. Teams get new ids each season."
        )
    return body
