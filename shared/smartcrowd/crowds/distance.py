"""Crowds that maximise one average distance between their members."""

import numpy as np

from smartcrowd.arrays import Ints
from smartcrowd.crowds.known import Known
from smartcrowd.crowds.sampling import draw, draw_across
from smartcrowd.crowds.seating import Crowds
from smartcrowd.crowds.stand_ins import nearest
from smartcrowd.geometry import Metric, Spread

#: Both papers keep the top tenth of the crowds that they draw.
_DRAWN_PER_KEPT = 10


def spread_representatives(
    metric: Metric, known: Known, size: int, rng: np.random.Generator
) -> Crowds:
    """The 2019 paper's CosC and EucE: cluster by one distance, then maximise it."""
    drawn = draw_across(known.clusters(metric), size, _DRAWN_PER_KEPT * known.settings.count, rng)
    members = _widest(drawn, known.profiles.spread(metric))
    return Crowds(members, nearest(known.profiles, known.labels(metric)))


def spread_crowds(metric: Metric, known: Known, size: int, rng: np.random.Generator) -> Crowds:
    """The 2019 paper's AvgC and AvgE: maximise one distance, with no clusters."""
    return _without_clusters(metric, known, size, known.settings.count, rng)


def w2v_div(known: Known, size: int, rng: np.random.Generator) -> Crowds:
    """The 2018 paper's w2vDiv, which is AvgC with that paper's number of crowds."""
    return _without_clusters("cosine", known, size, known.settings.large_count, rng)


def _without_clusters(
    metric: Metric, known: Known, size: int, count: int, rng: np.random.Generator
) -> Crowds:
    drawn = draw(known.people, size, _DRAWN_PER_KEPT * count, rng)
    return Crowds(_widest(drawn, known.profiles.spread(metric)), nearest(known.profiles))


def _widest(crowds: Ints, spread: Spread) -> Ints:
    return crowds[np.argsort(-spread(crowds), kind="stable")[: len(crowds) // _DRAWN_PER_KEPT]]
