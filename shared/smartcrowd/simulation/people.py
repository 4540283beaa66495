"""The simulated managers: how each one writes, and how each one picks."""

from dataclasses import dataclass

import numpy as np

from smartcrowd.arrays import Bools, Floats, Ints

#: Unequal, as in real communities: a random crowd mostly repeats the largest group's mistakes.
_GROUP_SHARES = (0.48, 0.14, 0.11, 0.09, 0.09, 0.09)
GROUPS = len(_GROUP_SHARES)
TYPES = ("neither", "popular", "differential", "both")
_TYPE_SHARES = (0.68, 0.16, 0.13, 0.03)
PAST_SEASONS = 3


@dataclass(frozen=True)
class Leanings:
    """Each person's group, and their strategy type as an index into `TYPES`."""

    group: Ints
    type: Ints

    @property
    def popular(self) -> Bools:
        return np.isin(self.type, [TYPES.index("popular"), TYPES.index("both")])

    @property
    def differential(self) -> Bools:
        return np.isin(self.type, [TYPES.index("differential"), TYPES.index("both")])


@dataclass(frozen=True)
class People:
    """``writing`` shapes a person's posts and ``picking`` their picks. ``skill`` is a z-score."""

    writing: Leanings
    picking: Leanings
    skill: Floats
    attendance: Floats

    def __len__(self) -> int:
        return len(self.skill)


def draw_people(count: int, rng: np.random.Generator, *, write_as_they_pick: bool) -> People:
    picking, unrelated = (
        Leanings(_deal(_GROUP_SHARES, count, rng), _deal(_TYPE_SHARES, count, rng))
        for _ in range(2)
    )
    return People(
        writing=picking if write_as_they_pick else unrelated,
        picking=picking,
        skill=rng.standard_normal(count),
        attendance=rng.beta(7, 0.5, count),
    )


def past_seasons(people: People, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Points and ranks, half skill and half luck, each with shape (seasons, people)."""
    standing = (people.skill + rng.standard_normal((PAST_SEASONS, len(people)))) / np.sqrt(2)
    return np.round(2_200 + 130 * standing), np.ceil(7e6 / (1 + np.exp(1.5 + 1.7 * standing)))


def _deal(shares: tuple[float, ...], count: int, rng: np.random.Generator) -> Ints:
    """Labels in these proportions, so that a small season has every group too."""
    return rng.permutation(np.searchsorted(np.cumsum(shares), (np.arange(count) + 0.5) / count))
