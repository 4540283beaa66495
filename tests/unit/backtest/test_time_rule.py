"""Nothing that was unknown at a deadline has any say in that round's crowds."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from smartcrowd.backtest.play import seatings
from smartcrowd.backtest.trial import Trial
from smartcrowd.crowds.registry import METHODS
from tests.unit.panels import QUICK, checkpoint_of, names, noisy_season, week

NOW = 5
#: Round 3 is still unresolved at the deadline of round 5.
LATE = "3"


def trial(scrambled):
    season, rng = noisy_season(), np.random.default_rng(1)
    resolved = pl.when(pl.col("round") == LATE).then(week(7)).otherwise("resolved")
    season = replace(season, rounds=season.rounds.with_columns(resolved=resolved))
    checkpoints = [checkpoint_of(np.arange(30) % 3), checkpoint_of(np.arange(30) % 2, week(4))]
    if scrambled:
        number = pl.col("round").cast(int)

        def shuffled(column, hidden):
            return pl.when(hidden).then(pl.col(column).shuffle(1)).otherwise(column).alias(column)

        season = replace(
            season,
            picks=season.picks.with_columns(
                shuffled("option", number >= NOW), shuffled("squad", number >= NOW)
            ).filter((number <= NOW) | pl.Series(rng.random(len(season.picks)) < 0.7)),
            points=season.points.with_columns(
                shuffled("points", (number >= NOW) | (pl.col("round") == LATE))
            ),
            history=names(30).to_frame().with_columns(season=pl.lit("2030"), points=rng.random(30)),
        )
        checkpoints.append(checkpoint_of(rng.permutation(30) % 5, week(NOW + 1), seed=2))
    return Trial.of(season, checkpoints, QUICK)


TRUE, SCRAMBLED = trial(scrambled=False), trial(scrambled=True)


@pytest.mark.parametrize("name", METHODS)
def test_scrambling_the_future_leaves_a_rounds_crowds_unchanged(name):
    true, scrambled = ([each for _, each in seatings(METHODS[name], t)] for t in (TRUE, SCRAMBLED))
    np.testing.assert_equal(vars(scrambled[NOW - 1]), vars(true[NOW - 1]))
    assert not np.array_equal(scrambled[-1].seats, true[-1].seats)


def test_an_unresolved_round_is_not_part_of_the_record():
    assert [poll.round for poll in TRUE.past(TRUE.polls[NOW - 1])] == ["1", "2", "4"]
