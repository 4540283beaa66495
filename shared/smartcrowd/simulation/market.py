"""The whole game's view of the players before each deadline."""

from dataclasses import dataclass

import numpy as np

from smartcrowd.arrays import Bools, Floats
from smartcrowd.simulation.league import POSITION, SQUAD, Play

MANAGERS = 9_000_000
_FORM_WEEKS = 4
_PLACES = list(enumerate(np.bincount(SQUAD)))
_CHEAPEST = np.array([4.0, 4.0, 4.5, 4.5])[POSITION]
_PRICE_PER_POINT = np.array([0.5, 0.6, 1.3, 1.4])[POSITION]
#: The share of the gap between demand and ownership that transfers close in a week.
_TRANSFER_PACE = 0.2


@dataclass(frozen=True)
class Market:
    """Arrays of shape (rounds, players).

    ``demand`` is the share of managers who would pick a player for a new squad, and ``hype`` his
    standing as a captain in the game at large. ``columns`` holds the market table's numbers.
    """

    demand: Floats
    hype: Floats
    columns: dict[str, Floats]


def watch_market(play: Play, last_season: Play, rng: np.random.Generator) -> Market:
    """Each round's snapshot reads only earlier results, and that round's fixtures and injuries."""
    form = _recent(play.points) / np.maximum(1, _recent(play.matches))
    reputation = last_season.outlook.mean(axis=0)
    rating = np.where(_recent(play.matches) > 0, 0.8 * reputation + 0.2 * form, reputation)
    fashion = rng.lognormal(0, 0.12, len(reputation))
    prospects = rating * fashion * (0.5 + 0.5 * play.fitness) * (play.outlook / reputation + 2) / 3
    demand = _ownership(prospects**5)
    owned = demand.copy()
    for week in range(1, len(owned)):
        owned[week] = owned[week - 1] + _TRANSFER_PACE * (demand[week] - owned[week - 1])
    flow = np.diff(owned, axis=0, prepend=owned[:1])
    churn = 0.01 * owned * (np.arange(len(owned)) > 0)[:, None]

    def total(name: str) -> Floats:
        # As in the game, the first snapshot still shows last season's totals.
        so_far: Floats = _before(getattr(play, name))
        so_far[0] = getattr(last_season, name).sum(axis=0)
        return so_far

    list_price = _CHEAPEST + _PRICE_PER_POINT * np.maximum(0, reputation - 2.4) ** 1.2
    ep_next = play.fitness * play.matches * (form + play.outlook / np.maximum(1, play.matches)) / 2
    columns = {
        "price": np.maximum(3.8, np.round(2 * list_price) / 2 + 2 * (owned - owned[0])).round(1),
        "selected_percent": (100 * owned).round(1),
        "transfers_in": (MANAGERS * (churn + np.maximum(0, flow))).round(),
        "transfers_out": (MANAGERS * (churn + np.maximum(0, -flow))).round(),
        "managers": np.full(owned.shape, float(MANAGERS)),
        "form": form.round(1),
        "points_per_game": (total("points") / np.maximum(1, total("appearances"))).round(1),
        "ep_next": ep_next.round(1),
        "chance_of_playing": 100 * play.fitness,
        "season_minutes": total("minutes"),
        "season_points": total("points"),
        "goals": total("goals"),
        "assists": total("assists"),
        "xg": total("xg").round(2),
        "xa": total("xa").round(2),
        "ict_index": (total("minutes") / 36 + 8 * total("xg") + 10 * total("xa")).round(1),
        "penalties_order": np.where(_takes_penalties(reputation), np.ones_like(owned), np.nan),
    }
    hype = play.outlook * play.fitness * (rating / reputation) * owned**0.25
    return Market(demand, hype, columns)


def _before(weekly: Floats) -> Floats:
    totals: Floats = weekly.cumsum(axis=0) - weekly
    return totals


def _recent(weekly: Floats) -> Floats:
    totals = _before(weekly)
    recent: Floats = totals - totals[np.maximum(0, np.arange(len(totals)) - _FORM_WEEKS)]
    return recent


def _ownership(appeal: Floats) -> Floats:
    """Shares out each position's squad places by appeal, so that nobody passes 100%."""
    per_place = np.stack(
        [appeal[:, position == POSITION].sum(axis=1) / places for position, places in _PLACES],
        axis=1,
    )
    owned: Floats = -np.expm1(-appeal / per_place[:, POSITION])
    return owned


def _takes_penalties(reputation: Floats) -> Bools:
    by_club = (reputation * (POSITION >= 2)).reshape(-1, len(SQUAD))
    best: Bools = (by_club == by_club.max(axis=1, keepdims=True)).ravel()
    return best
