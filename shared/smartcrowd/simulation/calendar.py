"""The simulated season's dates, as microseconds since 1970, and its fixture list."""

from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np

from smartcrowd.arrays import Ints

SECOND = 1_000_000
HOUR = 3_600 * SECOND
DAY = 24 * HOUR
WEEK = 7 * DAY
FIRST_DEADLINE = int(datetime(2019, 8, 9, 17, 30, tzinfo=UTC).timestamp()) * SECOND

#: How far through the season matches are put off, and how far through it they are played.
_POSTPONEMENTS = ((0.47, 0.65), (0.76, 0.87))
_MATCHES_POSTPONED = 3


@dataclass(frozen=True)
class Fixtures:
    """``clubs`` has shape (matches, 2), the home club first. Rounds count from 0."""

    round: Ints
    clubs: Ints


def deadline(rounds: Ints) -> Ints:
    return FIRST_DEADLINE + WEEK * rounds.astype(np.int64)


def shortly_before(rounds: Ints, rng: np.random.Generator) -> Ints:
    """A whole second in the three days before each of these rounds' deadlines."""
    return deadline(rounds) - SECOND * rng.integers(1, 3 * DAY // SECOND, len(rounds))


def round_robin(clubs: int, rounds: int) -> Fixtures:
    """Everyone plays everyone in turn, with two blank weeks and the two doubles that follow."""
    week = np.arange(rounds)[:, None]
    # The circle method: the last club stays put, and the others turn around it.
    seats = np.c_[(np.arange(clubs - 1) + week) % (clubs - 1), np.full(rounds, clubs - 1)]
    pairs = np.stack([seats[:, : clubs // 2], seats[:, ::-1][:, : clubs // 2]], axis=-1)
    pairs[1::2] = pairs[1::2, :, ::-1]
    played_in = np.repeat(week, clubs // 2, axis=1)
    for blank, double in _POSTPONEMENTS:
        played_in[int(blank * rounds), :_MATCHES_POSTPONED] = int(double * rounds)
    return Fixtures(played_in.ravel(), pairs.reshape(-1, 2))
