"""A whole simulated season, and the truth that was planted in it."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.season import Season
from smartcrowd.seeds import generator
from smartcrowd.simulation import tables
from smartcrowd.simulation.choices import choose
from smartcrowd.simulation.league import draw_league, play_season
from smartcrowd.simulation.market import watch_market
from smartcrowd.simulation.people import TYPES, draw_people, past_seasons
from smartcrowd.simulation.posts import write_posts

Effect = Literal["planted", "none"]

_FULL_SEASON = 38
_LIMITS = {
    "strength": (0, 100),
    "participants": (1, 200_000),
    "posts": (0, 20_000_000),
    "rounds": (2, 60),
    "turnout": (0, 1),
    "seed": (0, 2**63),
}


@dataclass(frozen=True)
class Simulation:
    """``tables`` holds every table in the schema; the other frames hold what no method may see.

    ``people`` has ``participant``, ``skill`` (a z-score), the ``group`` and strategy ``type``
    that show in their posts, and the ``picking_group`` and ``picking_type`` that shape their
    picks. ``open_picks`` is everyone's pick in the last round, which is still open.
    """

    tables: dict[str, pl.DataFrame]
    people: pl.DataFrame
    open_picks: pl.DataFrame

    def season(self) -> Season:
        return Season.of(self.tables, tables.SEASON)


def simulate(
    *,
    effect: Effect = "planted",
    strength: float = 1.0,
    participants: int = 300,
    posts: int = 15_000,
    rounds: int = _FULL_SEASON,
    turnout: float = 0.3,
    seed: int = 0,
) -> Simulation:
    """Simulates a league, its market and a community of managers, up to the last deadline.

    Managers fall into groups that share mistakes; ``strength`` is the size of the shared error
    relative to a manager's own. With a ``planted`` effect, each group also has its own way of
    writing. With ``none`` the picks are the same, but posts say nothing about them. A
    ``turnout`` share of the managers cast a ballot in each round.
    """
    _check(
        effect,
        strength=strength,
        participants=participants,
        posts=posts,
        rounds=rounds,
        turnout=turnout,
        seed=seed,
    )

    def rng(purpose: str) -> np.random.Generator:
        return generator(seed, "simulation", purpose)

    planted = effect == "planted"
    labels = tables.draw_labels(rounds, participants, rng("names"))
    league = draw_league(rng("league"))
    play = play_season(league, rounds, rng("matches"))
    market = watch_market(play, play_season(league, _FULL_SEASON, rng("past")), rng("market"))
    people = draw_people(participants, rng("people"), write_as_they_pick=planted)
    choices = choose(people, play, market, strength, rng("choices"))
    stated = choices if planted else None
    written = write_posts(posts, people.writing, market, labels.surnames, stated, rng("posts"))

    in_open_round = np.zeros_like(choices.present)
    in_open_round[-1] = True
    return Simulation(
        tables={
            **tables.game_tables(league, play, market, labels),
            **tables.panel_tables(choices, turnout, labels, rng("ballots")),
            "history": tables.history_table(*past_seasons(people, rng("history")), labels),
            "posts": tables.posts_table(written, labels),
        },
        people=pl.DataFrame(
            {
                "participant": labels.participants,
                "group": people.writing.group,
                "type": pl.Series(TYPES).gather(people.writing.type),
                "skill": people.skill,
                "picking_group": people.picking.group,
                "picking_type": pl.Series(TYPES).gather(people.picking.type),
            }
        ),
        open_picks=tables.picks_table(choices, in_open_round, labels),
    )


def _check(effect: str, **numbers: float) -> None:
    if effect not in get_args(Effect):
        raise InputError(f"There is no effect {effect!r}. Choose planted or none.")
    for name, value in numbers.items():
        least, most = _LIMITS[name]
        if not least <= value <= most:
            raise InputError(f"{name} cannot be {value}: choose from {least:,} to {most:,}.")
