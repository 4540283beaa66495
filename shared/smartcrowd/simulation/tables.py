"""Writes the simulation's arrays as the project's tables. The last round is left open."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from smartcrowd.arrays import Bools, Floats, Ints
from smartcrowd.simulation import names
from smartcrowd.simulation.calendar import HOUR, deadline, shortly_before
from smartcrowd.simulation.choices import CHIPS, Choices
from smartcrowd.simulation.league import CLUB, CLUBS, PLAYERS, POSITION, POSITIONS, League, Play
from smartcrowd.simulation.market import Market
from smartcrowd.tables import schema

SEASON = "simulated"


@dataclass(frozen=True)
class Labels:
    """The id or name behind each index."""

    rounds: pl.Series
    participants: pl.Series
    players: pl.Series
    first_names: pl.Series
    surnames: pl.Series
    clubs: pl.Series


def draw_labels(rounds: int, participants: int, rng: np.random.Generator) -> Labels:
    return Labels(
        rounds=_numbered("", rounds, padded=False),
        participants=_numbered("sim", participants),
        players=_numbered("9000", PLAYERS),
        first_names=names.first_names(PLAYERS, rng),
        surnames=names.surnames(PLAYERS, rng),
        clubs=names.club_names(CLUBS, rng),
    )


def game_tables(
    league: League, play: Play, market: Market, labels: Labels
) -> dict[str, pl.DataFrame]:
    weeks = np.arange(len(labels.rounds))
    closed = weeks[:-1]
    favourite = market.hype[:-1].argmax(axis=1)
    stars = np.unique(favourite)
    week, player = np.indices(play.points.shape).reshape(2, -1)
    fitness = play.fitness.ravel()
    return {
        "rounds": _table(
            schema.ROUNDS,
            round=labels.rounds,
            deadline=deadline(weeks),
            title="Simulated gameweek " + labels.rounds,
            most_captained=labels.players.gather(favourite).extend_constant(None, 1),
        ),
        "players": _table(
            schema.PLAYERS,
            player=labels.players,
            name=labels.surnames,
            first_name=labels.first_names,
            last_name=labels.surnames,
            club=labels.clubs.gather(CLUB),
            position=pl.Series(POSITIONS).gather(POSITION),
        ),
        "aliases": _table(
            schema.ALIASES,
            alias=labels.surnames.gather(stars).str.head(4) + "sky",
            player=labels.players.gather(stars),
        ),
        "fixtures": _fixtures(league, play, labels),
        "points": _table(
            schema.POINTS,
            round=labels.rounds.gather(week),
            option=labels.players.gather(player),
            points=play.points.ravel(),
            minutes=play.minutes.ravel(),
        ).head(-PLAYERS),
        "truths": _table(
            schema.TRUTHS, round=labels.rounds.gather(closed), truth=play.points[closed, favourite]
        ),
        "market": _table(
            schema.MARKET,
            round=labels.rounds.gather(week),
            time=deadline(week) - 6 * HOUR,
            player=labels.players.gather(player),
            club=labels.clubs.gather(CLUB[player]),
            status=pl.Series(["i", "d", "a"]).gather((fitness > 0).astype(int) + (fitness == 1)),
            **{name: values.ravel() for name, values in market.columns.items()},
        ),
    }


def panel_tables(
    choices: Choices, turnout: float, labels: Labels, rng: np.random.Generator
) -> dict[str, pl.DataFrame]:
    """A higher ``turnout`` adds ballots and changes nothing else."""
    closed = choices.present.copy()
    closed[-1] = False
    votes = choices.present & (rng.random(closed.shape) < turnout)
    times = shortly_before(np.indices(votes.shape)[0].ravel(), rng).reshape(votes.shape)
    return {
        "participants": _table(
            schema.PARTICIPANTS,
            participant=labels.participants,
            name=_numbered("Simulated manager ", len(labels.participants), padded=False),
        ),
        "picks": picks_table(choices, closed, labels),
        "ballots": _table(
            schema.BALLOTS,
            **_who_and_when(votes, labels),
            option=labels.players.gather(choices.captain[votes]),
            time=times[votes],
        ),
        "estimates": _table(
            schema.ESTIMATES,
            **_who_and_when(closed, labels),
            value=choices.estimate[closed].round(1),
        ),
    }


def picks_table(choices: Choices, chosen: Bools, labels: Labels) -> pl.DataFrame:
    """The picks at the ``chosen`` places in an array of shape (rounds, people)."""
    squads = choices.squad[chosen]
    return _table(
        schema.PICKS,
        **_who_and_when(chosen, labels),
        option=labels.players.gather(choices.captain[chosen]),
        vice=labels.players.gather(choices.vice[chosen]),
        chip=pl.Series([None, *CHIPS]).gather(choices.chip[chosen] + 1),
        squad=labels.players.gather(squads.ravel()).reshape(squads.shape),
    )


def history_table(points: Floats, ranks: Floats, labels: Labels) -> pl.DataFrame:
    season, person = np.indices(points.shape).reshape(2, -1)
    return _table(
        schema.HISTORY,
        participant=labels.participants.gather(person),
        # Seasons are ordered by name, and "past" comes before "simulated", as no year would.
        season=_numbered("past-", len(points)).gather(season),
        points=points.ravel(),
        rank=ranks.ravel(),
    )


def posts_table(posts: pl.DataFrame, labels: Labels) -> pl.DataFrame:
    return _table(
        schema.POSTS,
        participant=labels.participants.gather(posts["author"]),
        text=posts["text"],
        post=_numbered("post", len(posts)),
        time=posts["time"],
    )


def _fixtures(league: League, play: Play, labels: Labels) -> pl.DataFrame:
    week, (home, away) = play.fixtures.round, play.fixtures.clubs.T
    difficulty = 2 + np.digitize(league.strength, (0.9, 1.12, 1.3))
    score = np.where((week < len(labels.rounds) - 1)[:, None], play.score, np.nan)
    # A postponed match is listed under its first date, so it is out of order, and played later.
    postponed = week != np.arange(len(week)) // (CLUBS // 2)
    return _table(
        schema.FIXTURES,
        fixture=_numbered("", len(week), padded=False),
        round=labels.rounds.gather(week),
        kickoff=deadline(week) + np.where(postponed, 73, 21) * HOUR,
        home=labels.clubs.gather(home),
        away=labels.clubs.gather(away),
        home_difficulty=difficulty[away],
        away_difficulty=difficulty[home],
        home_goals=score[:, 0],
        away_goals=score[:, 1],
    )


def _who_and_when(chosen: Bools, labels: Labels) -> dict[str, pl.Series]:
    week, person = np.nonzero(chosen)
    return {"participant": labels.participants.gather(person), "round": labels.rounds.gather(week)}


def _numbered(prefix: str, count: int, *, padded: bool = True) -> pl.Series:
    numbers = pl.Series(np.arange(1, count + 1)).cast(pl.String)
    return prefix + numbers.str.zfill(len(str(count)) if padded else 0)


def _table(table: schema.Table, **columns: pl.Series | Floats | Ints) -> pl.DataFrame:
    """Gives the columns their types, and adds the season and the table's other columns."""
    given = pl.DataFrame(columns, nan_to_null=True)
    values = {"season": pl.lit(SEASON)} | {name: pl.col(name) for name in columns}
    return given.with_columns(
        values.get(name, pl.lit(None)).cast(kind.dtype).alias(name)
        for name, kind in table.columns.items()
    ).select(*table.columns)
