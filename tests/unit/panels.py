"""Small simulated panels, for the tests of crowds and backtests."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import polars as pl

from smartcrowd.checkpoints import Checkpoint
from smartcrowd.clustering.clusters import STRUCTURES, Clusters
from smartcrowd.season import Season
from smartcrowd.settings import Settings
from smartcrowd.text.participant_vectors import ParticipantVectors

QUICK = Settings.of(changes={"crowds.count": 10, "crowds.large_count": 40, "crowds.draws": 30})
OPTIONS = ["a", "b", "c", "d"]


def week(number):
    return datetime(2030, 8, 1, tzinfo=UTC) + timedelta(weeks=number)


def names(people):
    return pl.Series("participant", [f"p{person:03}" for person in range(people)])


def season_of(choices, points, **tables):
    """``choices`` is (rounds, people), with -1 for an absence; ``points`` is (rounds, options)."""
    choices, points = np.asarray(choices), np.asarray(points, float)
    rounds, people = np.nonzero(choices >= 0)
    scored, options = np.indices(points.shape).reshape(2, -1)
    frames = {
        "rounds": {
            "round": [str(number + 1) for number in range(len(choices))],
            "deadline": [week(number + 1) for number in range(len(choices))],
        },
        "picks": {
            "participant": names(choices.shape[1]).gather(people),
            "round": (rounds + 1).astype(str),
            "option": pl.Series(OPTIONS).gather(choices[rounds, people]),
        },
        "points": {
            "round": (scored + 1).astype(str),
            "option": pl.Series(OPTIONS).gather(options),
            "points": points.ravel(),
        },
    }
    return Season.of({name: pl.DataFrame(rows) for name, rows in (frames | tables).items()})


def noisy_season(people=30, rounds=8, absence=0.3, seed=0):
    rng = np.random.default_rng(seed)
    choices = rng.integers(len(OPTIONS), size=(rounds, people))
    choices[1:][rng.random((rounds - 1, people)) < absence] = -1
    season = season_of(choices, rng.integers(12, size=(rounds, len(OPTIONS))))
    squads = rng.choice(list("abcdefghijkl"), (len(season.picks), 3)).tolist()
    return replace(season, picks=season.picks.with_columns(squad=pl.Series(squads)))


def checkpoint_of(groups, instant=None, seed=0):
    """People who write like the rest of their group. Groups 0 and 1 are the two strategies."""
    groups, rng = np.asarray(groups), np.random.default_rng(seed)
    vectors = 5 * np.eye(8)[groups] + rng.normal(size=(len(groups), 8))
    kinds = [{0: "popular", 1: "differential"}.get(group, "neither") for group in groups]
    return Checkpoint(
        instant or week(1),
        ParticipantVectors(names(len(groups)), vectors.astype(np.float32)),
        {structure: Clusters(structure, groups, {}) for structure in STRUCTURES},
        names(len(groups))
        .to_frame()
        .with_columns(type=pl.Series(kinds), posts=10, popular=0, differential=0),
    )
