"""SmartCrowd: Algorithm 1 of the 2019 paper, and the knee of its front."""

from collections.abc import Callable

import numpy as np

from smartcrowd.arrays import Floats, Ints
from smartcrowd.crowds.known import Known
from smartcrowd.crowds.sampling import draw_across
from smartcrowd.crowds.seating import Crowds
from smartcrowd.crowds.stand_ins import nearest
from smartcrowd.geometry import METRICS

_STRUCTURE = "multi-view"


def smartcrowd(known: Known, size: int, rng: np.random.Generator) -> Crowds:
    """Algorithm 1, repeated until its fronts hold enough crowds."""
    clusters, count = known.clusters(_STRUCTURE), known.settings.count
    fronts: list[Ints] = []
    while sum(map(len, fronts)) < count:
        front, _ = best_of_draws(known, lambda draws: draw_across(clusters, size, draws, rng))
        fronts.append(front)
    return _with_stand_ins(known, np.concatenate(fronts)[:count])


def smartcrowd_knee(known: Known, size: int, rng: np.random.Generator) -> Crowds:
    """The one crowd at the knee of Algorithm 1's front."""
    clusters = known.clusters(_STRUCTURE)
    front, spreads = best_of_draws(known, lambda draws: draw_across(clusters, size, draws, rng))
    return _with_stand_ins(known, front[[knee(spreads)]])


def best_of_draws(known: Known, draw_crowds: Callable[[int], Ints]) -> tuple[Ints, Floats]:
    """One run of Algorithm 1: the distinct crowds on the front, and their two average distances."""
    # In order of id, the same crowd drawn twice has exactly the same averages.
    crowds = np.sort(draw_crowds(known.settings.draws), axis=1)
    spreads = np.column_stack([known.profiles.spread(metric)(crowds) for metric in METRICS])
    front = pareto_front(spreads)
    distinct = list({crowds[row].tobytes(): row for row in front}.values())
    return crowds[distinct], spreads[distinct]


def pareto_front(objectives: Floats) -> Ints:
    """The rows of an (n, 2) array that no other row dominates, ascending. Higher is better.

    A row dominates another if it is at least as high on both objectives, and higher on one.
    """
    order = np.argsort(-objectives[:, 0])
    first, second = objectives[order].T
    best_so_far = np.maximum.accumulate(np.concatenate([[-np.inf], second]))
    higher, at_least = (np.searchsorted(-first, -first, side) for side in ("left", "right"))
    front: Ints = order[(second > best_so_far[higher]) & (second == best_so_far[at_least])]
    return np.sort(front)


def knee(front: Floats) -> int:
    """The row with the highest expected marginal utility (Branke et al. 2004).

    Over every linear trade-off between the two objectives, each scaled to the front's range, it is
    the row whose loss would cost the most.
    """
    if len(front) == 1:
        return 0
    span = np.ptp(front, axis=0)
    scaled = (front - front.min(axis=0)) / np.where(span > 0, span, 1)
    trade_offs = np.linspace(0, 1, 201)[:, None]
    utilities = trade_offs * scaled[:, 0] + (1 - trade_offs) * scaled[:, 1]
    runner_up, best = np.sort(utilities, axis=1)[:, -2:].T
    marginal = np.bincount(utilities.argmax(axis=1), best - runner_up, len(front))
    return int(marginal.round(9).argmax())


def _with_stand_ins(known: Known, members: Ints) -> Crowds:
    return Crowds(members, nearest(known.profiles, known.labels(_STRUCTURE)))
