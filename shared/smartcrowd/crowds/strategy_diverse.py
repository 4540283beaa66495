"""The 2018 paper's diverse crowds."""

import numpy as np

from smartcrowd.crowds.known import Known
from smartcrowd.crowds.sampling import draw_across
from smartcrowd.crowds.seating import Crowds
from smartcrowd.crowds.stand_ins import same_group
from smartcrowd.errors import MissingInputError


def strategy_diverse(known: Known, size: int, rng: np.random.Generator) -> Crowds:
    """Equal numbers of each strategy's type, leaving out those who show both or neither."""
    strategies, types = known.profiles.strategies, known.profiles.types
    groups = [known.people[types[known.people] == code] for code in range(len(strategies))]
    for strategy, group in zip(strategies, groups, strict=True):
        if not len(group):
            raise MissingInputError(f"Nobody in the panel is of the {strategy} type.")
    typed = sum(map(len, groups))
    if typed < size:
        raise MissingInputError(
            f"Only {typed} people follow one strategy, too few for a crowd of {size}."
        )
    return Crowds(draw_across(groups, size, known.settings.large_count, rng), same_group(types))
