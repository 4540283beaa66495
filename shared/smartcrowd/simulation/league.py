"""Clubs and players, and the matches that give them their points."""

from dataclasses import dataclass

import numpy as np

from smartcrowd.arrays import Bools, Floats, Ints
from smartcrowd.simulation.calendar import Fixtures, round_robin

CLUBS = 20
POSITIONS = ("GK", "DEF", "MID", "FWD")
#: Every club has this line-up of 15, as does every manager's squad.
SQUAD = np.repeat(np.arange(len(POSITIONS)), (2, 5, 5, 3))
PLAYERS = CLUBS * len(SQUAD)
CLUB = np.repeat(np.arange(CLUBS), len(SQUAD))
POSITION = np.tile(SQUAD, CLUBS)

# By place in the line-up: the chance of playing when fit, and goals and assists in a match.
_SELECTED = np.array([98, 3, 96, 94, 92, 85, 35, 97, 94, 88, 80, 45, 96, 65, 25]) / 100
_GOALS = np.array([0, 0, 6, 5, 4, 3, 3, 30, 19, 11, 7, 9, 40, 25, 18]) / 100
_ASSISTS = np.array([0, 0, 12, 8, 4, 3, 4, 24, 19, 14, 10, 9, 14, 11, 8]) / 100
_GOAL_POINTS = np.array([6, 6, 5, 4])[SQUAD]
_CLEAN_SHEET_POINTS = np.array([4, 4, 1, 0])[SQUAD]
_ASSIST_POINTS = 3
_BONUS_PER_GOAL = 1.5
_HOME_AND_AWAY = np.array([1.1, 0.9])
#: The spread of the weekly form that managers can sense and the market's columns cannot show.
_HIDDEN_FORM = 0.35


@dataclass(frozen=True)
class League:
    """``strength`` is by club. ``talent`` multiplies a player's goals and assists."""

    strength: Floats
    talent: Floats


@dataclass(frozen=True)
class Play:
    """A season's football. ``score`` has shape (matches, 2), and the rest (rounds, players).

    ``fitness`` is the chance of being fit, as announced before the deadline. ``outlook`` is the
    points that a fit player can expect from the fixtures alone, and ``expected`` the points that
    he can truly expect, with his fitness and hidden form.
    """

    fixtures: Fixtures
    score: Ints
    fitness: Floats
    outlook: Floats
    expected: Floats
    matches: Floats
    appearances: Floats
    minutes: Floats
    goals: Floats
    assists: Floats
    xg: Floats
    xa: Floats
    points: Floats


def draw_league(rng: np.random.Generator) -> League:
    return League(
        strength=np.exp(rng.permutation(np.linspace(-0.35, 0.35, CLUBS))),
        talent=rng.lognormal(-0.03, 0.22, PLAYERS),
    )


def play_season(league: League, rounds: int, rng: np.random.Generator) -> Play:
    fixtures = round_robin(CLUBS, rounds)
    fitness = _fitness(rounds, rng)
    form = rng.lognormal(-(_HIDDEN_FORM**2) / 2, _HIDDEN_FORM, fitness.shape)

    # From here on, arrays have shape (matches, 2 sides, 15 players).
    player = fixtures.clubs[..., None] * len(SQUAD) + np.arange(len(SQUAD))
    cell = fixtures.round[:, None, None] * PLAYERS + player
    strength = league.strength[fixtures.clubs]
    edge = (_HOME_AND_AWAY * strength / strength[:, ::-1] ** 0.7)[..., None]
    usual_threat = edge * league.talent[player]
    threat = usual_threat * form.ravel()[cell]
    chance = _SELECTED * fitness.ravel()[cell]

    played = rng.random(cell.shape) < chance
    minutes = played * np.minimum(90, rng.integers(45, 200, cell.shape))
    xg, xa = played * threat * _GOALS, played * threat * _ASSISTS
    goals = rng.poisson(xg)
    score = goals.sum(axis=-1, keepdims=True)
    assists = rng.binomial(score - goals, xa / np.maximum(xg.sum(-1, keepdims=True) - xg, xa + 0.1))
    points = (
        played
        + (minutes >= 60) * (1 + _CLEAN_SHEET_POINTS * (score[:, ::-1] == 0))
        + _GOAL_POINTS * goals
        + _ASSIST_POINTS * assists
        + rng.binomial(3, np.minimum(1, goals * _BONUS_PER_GOAL / 3))
    )

    def by_round(values: Floats | Ints | Bools) -> Floats:
        totals = np.bincount(cell.ravel(), values.ravel(), fitness.size)
        return totals.astype(float).reshape(fitness.shape)

    return Play(
        fixtures=fixtures,
        score=score[..., 0],
        fitness=fitness,
        outlook=by_round(_SELECTED * _points_if_playing(usual_threat)),
        expected=by_round(chance * _points_if_playing(threat)),
        matches=by_round(np.ones(cell.shape)),
        appearances=by_round(played),
        minutes=by_round(minutes),
        goals=by_round(goals),
        assists=by_round(assists),
        xg=by_round(xg * rng.gamma(2, 1 / 2, cell.shape)),
        xa=by_round(xa * rng.gamma(2, 1 / 3, cell.shape)),
        points=by_round(points),
    )


def _points_if_playing(threat: Floats) -> Floats:
    conceded = (threat * _GOALS * _SELECTED).sum(axis=-1, keepdims=True)[:, ::-1]
    attack = _GOALS * (_GOAL_POINTS + _BONUS_PER_GOAL) + _ASSISTS * _ASSIST_POINTS
    points: Floats = 1.9 + threat * attack + 0.9 * _CLEAN_SHEET_POINTS * np.exp(-conceded)
    return points


def _fitness(rounds: int, rng: np.random.Generator) -> Floats:
    """Injuries last a few weeks, and the last week of each is a doubt."""
    week = np.arange(rounds)[:, None]
    shape = (rounds, PLAYERS)
    lay_off = (rng.random(shape) < 0.03) * rng.geometric(0.35, shape)
    weeks_left = np.maximum.accumulate(week + lay_off, axis=0) - week
    doubt = rng.choice([0.25, 0.5, 0.75, 0.75], shape)
    return np.select([weeks_left == 0, weeks_left == 1], [1.0, doubt], 0.0)
