"""Managers' squads, chips and captains."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from smartcrowd.arrays import Bools, Floats, Ints
from smartcrowd.simulation.league import CLUBS, POSITION, SQUAD, Play
from smartcrowd.simulation.market import Market
from smartcrowd.simulation.people import GROUPS, People

CHIPS = ("wildcard", "freehit", "3xc", "bboost")
#: The spread of an average manager's error in judging a player, in log points.
_ERROR = 0.65
#: How far an average manager leans from their own judgement towards the game's favourites.
_HERDING = 0.35
_BY_POSITION = [np.flatnonzero(position == POSITION) for position in np.unique(SQUAD)]


@dataclass(frozen=True)
class Choices:
    """Arrays of shape (rounds, people); ``squad`` adds an axis of 15.

    ``chip`` indexes `CHIPS`, or is -1. ``estimate`` is the points that a person expects of the
    game's most-captained player.
    """

    present: Bools
    captain: Ints
    vice: Ints
    chip: Ints
    squad: Ints
    estimate: Floats


def choose(
    people: People, play: Play, market: Market, strength: float, rng: np.random.Generator
) -> Choices:
    """Everyone captains the player in their squad whom they rate highest.

    A rating is the truth, plus an error, pulled towards the game's favourites. ``strength`` is
    the ratio of the error that a group shares to a member's own. Their sum keeps its spread, so
    strength makes people err together without making them err more.
    """
    shape = rounds, count = len(play.expected), len(people)
    shared, own = np.array([strength, 1]) / np.hypot(strength, 1)
    spread = (_ERROR * np.exp(-0.3 * people.skill))[:, None]
    lean = people.picking.popular.astype(float) - people.picking.differential
    herding = (_HERDING * (1 + 1.5 * shared * lean))[:, None]
    group = people.picking.group[:, None]
    truth, hype = np.log(play.expected + 1e-3), np.log(market.hype + 1e-3)

    chip = np.full(shape, -1, np.int8)
    for index in range(len(CHIPS)):
        chip[rng.integers(rounds, size=count), np.arange(count)] = index
    chip[0] = -1
    squads = np.empty((*shape, len(SQUAD)), np.int16)
    best_two = np.empty((*shape, 2), np.int16)
    estimate = np.empty(shape)
    for week, squad in enumerate(_squads(market.demand, chip, rng)):
        # The game's favourite is judged as a sixteenth player, for the estimates.
        judged = np.c_[squad, np.full(count, market.hype[week].argmax())]
        mistakes = rng.standard_normal((GROUPS, len(POSITION)))[group, judged]
        error = spread * (shared * mistakes + own * rng.standard_normal(judged.shape))
        rating = (1 - herding) * (truth[week, judged] + error) + herding * hype[week, judged]
        best_two[week] = np.take_along_axis(squad, np.argsort(-rating[:, :-1])[:, :2], axis=1)
        estimate[week] = np.exp(truth[week, judged[:, -1]] + error[:, -1])
        squads[week] = np.sort(squad)
    present = rng.random(shape) < people.attendance
    present[-1] = True
    return Choices(present, best_two[..., 0], best_two[..., 1], chip, squads, estimate)


def _squads(demand: Floats, chip: Ints, rng: np.random.Generator) -> Iterator[Ints]:
    """Each round's squads, with shape (people, 15). Budgets and club limits are ignored."""
    # Squared, since keen managers keep closer to a template than the game at large does.
    appeal = np.log1p(-np.minimum(demand, 0.999)) ** 2
    squad = _new_squads(appeal, np.zeros(chip.shape[1], int), rng)
    wildcard, free_hit = chip == CHIPS.index("wildcard"), chip == CHIPS.index("freehit")
    rebuilt = _new_squads(appeal, wildcard.argmax(axis=0), rng)
    borrowed = _new_squads(appeal, free_hit.argmax(axis=0), rng)
    yield squad
    for week in range(1, len(chip)):
        kept = np.where(free_hit[week, :, None], squad, _transfer(squad, appeal[week], rng))
        squad = np.where(wildcard[week, :, None], rebuilt, kept)
        yield np.where(free_hit[week, :, None], borrowed, squad)


def _new_squads(appeal: Floats, weeks: Ints, rng: np.random.Generator) -> Ints:
    """Draws without replacement, by appeal: the first to finish an exponential race."""
    chosen = []
    for players in _BY_POSITION:
        race = rng.standard_exponential((len(weeks), len(players))) / appeal[:, players][weeks]
        places = len(players) // CLUBS
        chosen.append(players[np.argsort(race)[:, :places]])
    return np.hstack(chosen)


def _transfer(squad: Ints, appeal: Floats, rng: np.random.Generator) -> Ints:
    """Each manager eyes one player, and swaps him for the least appealing in his position."""
    target = rng.choice(len(appeal), (len(squad), 1), p=appeal / appeal.sum())
    weakest = np.where(POSITION[target] == SQUAD, appeal[squad], np.inf).argmin(axis=1)
    is_new = (squad != target).all(axis=1, keepdims=True)
    return np.where(is_new & (np.arange(len(SQUAD)) == weakest[:, None]), target, squad)
