"""A season's picks or estimates as arrays, ready to be scored."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.scoring.polls import Estimate, Measure, Poll, Vote
from smartcrowd.season import Season
from smartcrowd.tables.ordering import natural_key


@dataclass(frozen=True)
class Panel:
    """``participants`` in order of id, and a poll for each round that can be scored, in order.

    Everywhere in crowds and scoring, a person is an index into ``participants``.
    """

    participants: pl.Series
    polls: tuple[Poll, ...]

    @classmethod
    def of(
        cls,
        season: Season,
        *,
        pool: Literal["mean", "median"] = "mean",
        participants: pl.Series | None = None,
    ) -> Panel:
        """The picks or, if there are none, the estimates. ``participants`` must cover them."""
        if participants is None:
            participants = answers_of(season)["participant"].unique().sort()
        people = participants.to_frame("participant").with_row_index("person")
        polls = (
            _estimates(season, people, pool) if season.picks.is_empty() else _votes(season, people)
        )
        by_round = {poll.round: poll for poll in polls}
        in_order = (by_round[name] for name in season.rounds["round"] if name in by_round)
        return cls(participants, tuple(in_order))


def answers_of(season: Season) -> pl.DataFrame:
    return season.estimates if season.picks.is_empty() else season.picks


def _votes(season: Season, people: pl.DataFrame) -> Iterator[Poll]:
    options = pl.concat([season.points["option"], season.players["player"]]).unique()
    has_squads = season.picks["squad"].count() > 0
    scored = (
        season.picks.select("participant", "round", "option")
        .join(season.points, on="round", how="semi")
        .join(season.rounds, on="round", how="semi")
        .join(season.points, on=["round", "option"], how="left")
        .with_columns(
            pl.col("points").fill_null(0), listed=pl.col("option").is_in(options.implode())
        )
    )
    for rows in _by_round(scored, people):
        round_id = rows["round"][0]
        if not rows["listed"].any():
            raise InputError(
                f"The picks and the points do not fit: no pick of round {round_id!r}, such as "
                f"{rows['option'][0]!r}, is among the options with points, such as "
                f"{season.points['option'][0]!r}. Use the same ids in both tables."
            )
        answers = (
            rows["option"].cast(pl.Enum(rows["option"].unique().sort())).to_physical().to_numpy()
        )
        points = np.zeros(int(answers.max()) + 1)
        points[answers] = rows["points"].to_numpy()
        squads = season.picks.lazy().filter(round=round_id).join(people.lazy(), on="participant")
        yield Vote(
            round_id,
            rows["person"].to_numpy().astype(np.intp),
            answers.astype(np.min_scalar_type(len(points))),
            "points",
            points,
            squads.select("person", "squad") if has_squads else None,
        )


def _estimates(
    season: Season, people: pl.DataFrame, pool: Literal["mean", "median"]
) -> Iterator[Poll]:
    yes_or_no = season.truths["truth"].is_in([0.0, 1.0]).all()
    probabilities = yes_or_no and season.estimates["value"].is_between(0, 1).all()
    measure: Measure = "Brier score" if probabilities else "absolute error"
    for rows in _by_round(season.estimates.join(season.truths, on="round"), people):
        voters = rows["person"].to_numpy().astype(np.intp)
        values = rows["value"].to_numpy()
        yield Estimate(rows["round"][0], voters, values, measure, rows["truth"][0], pool)


def _by_round(answers: pl.DataFrame, people: pl.DataFrame) -> list[pl.DataFrame]:
    """Each round's answers, in order of ``person``."""
    rounds = answers.join(people, on="participant").drop("participant").partition_by("round")
    return [
        rows.sort("person")
        for rows in sorted(rounds, key=lambda rows: natural_key(rows["round"][0]))
    ]
