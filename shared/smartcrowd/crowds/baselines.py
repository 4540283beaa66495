"""The two crowds that every method is measured against."""

import numpy as np

from smartcrowd.crowds.known import Known
from smartcrowd.crowds.sampling import draw
from smartcrowd.crowds.seating import Assembly, Crowds


def whole_crowd(known: Known, size: int, rng: np.random.Generator) -> Assembly:
    return Assembly(lambda voters: np.ones(len(voters)))


def random_crowds(known: Known, size: int, rng: np.random.Generator) -> Crowds:
    return Crowds(draw(known.people, size, known.settings.large_count, rng))
