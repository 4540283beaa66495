"""Crowds that differ in what they have done, for panels with no posts."""

from collections.abc import Callable

import numpy as np
import polars as pl

from smartcrowd.arrays import Floats, Ints
from smartcrowd.crowds.experts import expert_ranking
from smartcrowd.crowds.known import Known
from smartcrowd.crowds.seating import Assembly
from smartcrowd.scoring.polls import Poll, Vote

_REMEMBERED_ROUNDS = 20
#: What is unique to each person. It lets the crowd fill even if everyone has acted alike.
_OWN_VARIANCE = 1e-3


def pick_diverse(known: Known, size: int, rng: np.random.Generator) -> Assembly:
    """The voters whose recent picks and last squads overlap the least."""
    return _diverse(known, size, np.ones(len(known.participants)), rng)


def skill_diverse(known: Known, size: int, rng: np.random.Generator) -> Assembly:
    """As `pick_diverse`, with each person's worth in proportion to their expert percentile."""
    quality = np.zeros(len(known.participants))
    quality[expert_ranking(known, rng)] = np.linspace(1, 0, len(known.people), endpoint=False)
    return _diverse(known, size, quality, rng)


def greedy_determinant(diagonal: Floats, row: Callable[[int], Floats], size: int) -> list[int]:
    """Adds, one by one, the item that most increases the determinant of a positive definite kernel.

    Only the chosen items' rows are computed, for a Cholesky factor that grows a row at a time.
    """
    gains = diagonal.copy()
    factor = np.zeros((size, len(diagonal)))
    chosen = []
    for step in range(size):
        best = int(gains.round(12).argmax())
        explained = np.einsum("s,sp->p", factor[:step, best], factor[:step])
        factor[step] = (row(best) - explained) / np.sqrt(gains[best])
        gains -= factor[step] ** 2
        gains[best] = -np.inf
        chosen.append(best)
    return chosen


def _diverse(known: Known, size: int, quality: Floats, rng: np.random.Generator) -> Assembly:
    people = len(known.participants)
    owners, traits = _traits(known.past[-_REMEMBERED_ROUNDS:])
    counts = np.bincount(owners, minlength=people)
    # The 1 shortens the vectors of people seen seldom, who would otherwise look unlike anyone.
    scale = quality / np.sqrt(counts + 1)
    lot = rng.permutation(people)

    def weigh(voters: Ints) -> Floats:
        order = np.argsort(lot[voters])
        standing = voters[order]

        def similarities(position: int) -> Floats:
            person = standing[position]
            is_theirs = np.zeros(traits.max(initial=0) + 1)
            is_theirs[traits[owners == person]] = 1
            shared = np.bincount(owners, is_theirs[traits], people)
            row: Floats = (shared * scale)[standing] * scale[person]
            return row

        lengths = (counts * scale**2 + _OWN_VARIANCE * quality**2)[standing]
        weights = np.zeros(len(voters))
        weights[order[greedy_determinant(lengths, similarities, min(size, len(voters)))]] = 1
        return weights

    return Assembly(weigh)


def _traits(polls: tuple[Poll, ...]) -> tuple[Ints, Ints]:
    """Pairs of a person and something they did: took a side in a round, or last held a player."""
    if not polls:
        return np.arange(0), np.arange(0)
    owners = [poll.voters for poll in polls]
    labels = [poll.camps for poll in polls]
    if isinstance(last := polls[-1], Vote) and last.squads is not None:
        held = last.squads.explode("squad", empty_as_null=False).drop_nulls().unique().collect()
        owners.append(held["person"].to_numpy().astype(np.intp))
        players = held["squad"].cast(pl.Categorical(pl.Categories.random()))
        labels.append(players.to_physical().to_numpy())
    kinds = np.repeat(np.arange(len(labels)), [len(group) for group in labels])
    return np.concatenate(owners), np.concatenate(labels, dtype=np.intp) * len(labels) + kinds
