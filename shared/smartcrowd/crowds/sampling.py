"""Many crowds drawn at once, with nobody twice in the same crowd."""

from collections.abc import Sequence

import numpy as np

from smartcrowd.arrays import Ints


def draw(people: Ints, size: int, count: int, rng: np.random.Generator) -> Ints:
    """``count`` crowds of ``size`` of the ``people``, all equally likely: shape (count, size)."""
    # Each seat picks among those still standing. Undoing the removals, last first, names them.
    standing = len(people) - np.arange(size)
    picks = (rng.random((size, count)) * standing[:, None]).astype(np.int32)
    for seat in reversed(range(size - 1)):
        later = picks[seat + 1 :]
        later += later >= picks[seat]
    # Stored seat by seat, which is the order in which votes are counted.
    return people.take(picks).T


def draw_across(groups: Sequence[Ints], size: int, count: int, rng: np.random.Generator) -> Ints:
    """Crowds that take equally from each group, as far as the groups' sizes allow.

    Seats that do not divide evenly go to different groups, chosen afresh for each crowd.
    """
    lengths = np.array([len(group) for group in groups])
    seats_at_level = np.minimum(lengths, np.arange(size + 1)[:, None]).sum(axis=1)
    level = int(seats_at_level.searchsorted(size, "right")) - 1
    left_over = size - seats_at_level[level]
    depth = level + 1 if left_over else level
    drawn = [draw(group, min(len(group), depth), count, rng) for group in groups]
    seats = [members[:, :level] for members in drawn]
    if left_over:
        spares = np.hstack([members[:, level:] for members in drawn])
        lucky = draw(np.arange(spares.shape[1]), left_over, count, rng)
        seats.append(np.take_along_axis(spares, lucky, axis=1))
    return np.hstack(seats)
