"""A season's picks or estimates as arrays, ready to be scored."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.scoring.polls import Estimate, Measure, Poll, Vote
from smartcrowd.season import Season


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
    ) -> "Panel":
        """The picks or, if there are none, the estimates. ``participants`` must cover them."""
        answers = answers_of(season)
        if participants is None:
            participants = answers["participant"].unique().sort()
        answers = answers.join(
            participants.to_frame("participant").with_row_index("person"), on="participant"
        ).sort("person")
        polls = (
            _estimates(season, answers, pool)
            if season.picks.is_empty()
            else _votes(season, answers)
        )
        by_round = {poll.round: poll for poll in polls}
        in_order = (by_round[name] for name in season.rounds["round"] if name in by_round)
        return cls(participants, tuple(in_order))


def answers_of(season: Season) -> pl.DataFrame:
    return season.estimates if season.picks.is_empty() else season.picks


def _votes(season: Season, picks: pl.DataFrame) -> Iterator[Poll]:
    options = pl.concat([season.points["option"], season.players["player"]]).unique()
    scored = (
        picks.join(season.points, on="round", how="semi", maintain_order="left")
        .join(season.rounds, on="round", how="semi", maintain_order="left")
        .join(season.points, on=["round", "option"], how="left", maintain_order="left")
        .with_columns(
            pl.col("points").fill_null(0),
            answer=pl.col("option").rank("dense").over("round") - 1,
            listed=pl.col("option").is_in(options.implode()),
        )
    )
    for rows in scored.partition_by("round"):
        round_id = rows["round"][0]
        if not rows["listed"].any():
            raise InputError(
                f"The picks and the points do not fit: no pick of round {round_id!r}, such as "
                f"{rows['option'][0]!r}, is among the options with points, such as "
                f"{season.points['option'][0]!r}. Use the same ids in both tables."
            )
        answers = rows["answer"].to_numpy()
        points = np.zeros(answers.max() + 1)
        points[answers] = rows["points"].to_numpy()
        yield Vote(
            round_id,
            rows["person"].to_numpy().astype(np.intp),
            answers.astype(np.min_scalar_type(len(points))),
            "points",
            points,
            rows[["person", "squad"]],
        )


def _estimates(
    season: Season, estimates: pl.DataFrame, pool: Literal["mean", "median"]
) -> Iterator[Poll]:
    yes_or_no = season.truths["truth"].is_in([0.0, 1.0]).all()
    probabilities = yes_or_no and estimates["value"].is_between(0, 1).all()
    measure: Measure = "Brier score" if probabilities else "absolute error"
    scored = estimates.join(season.truths, on="round", maintain_order="left")
    for rows in scored.partition_by("round"):
        voters = rows["person"].to_numpy().astype(np.intp)
        values = rows["value"].to_numpy()
        yield Estimate(rows["round"][0], voters, values, measure, rows["truth"][0], pool)
