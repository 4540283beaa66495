"""Equation 3 of the 2019 paper: do people in different clusters answer differently?"""

import numpy as np
import polars as pl

from smartcrowd.arrays import Floats, Ints
from smartcrowd.backtest.shuffles import SHUFFLES, shuffle_test
from smartcrowd.errors import MissingInputError
from smartcrowd.scoring.intervals import paired_interval
from smartcrowd.scoring.significance import ALPHA, rounds_p_value
from smartcrowd.seeds import generator
from smartcrowd.study import wording
from smartcrowd.study.findings import Bars, Finding
from smartcrowd.study.material import MULTI_VIEW, SMARTCROWD, Material


def disagreement(material: Material) -> Finding:
    """The exact chances, over every pair of voters, where the paper samples 10,000 pairs."""
    smart, seed = material.row(SMARTCROWD), material.settings.seed
    chances = _chances(material)
    within, across = chances[:, :, 0].mean(axis=0)
    gaps = chances[:, 1] - chances[:, 0]
    interval = paired_interval(gaps[:, 0], generator(seed, "interval"))
    rounds_p, shuffle = rounds_p_value(gaps[:, 0]), shuffle_test(gaps.mean(axis=0))
    is_clear = (
        max(rounds_p, shuffle.p_value) <= ALPHA and shuffle.difference * interval.difference > 0
    )
    differ = is_clear and interval.difference > 0
    figures = f"{across:.1%} of pairs against {within:.1%} within a cluster"
    if is_clear:
        found = f"people in different clusters disagree {'more' if differ else 'less'} ({figures})"
    else:
        found = f"people in different clusters cannot be shown to disagree more ({figures})"
    if smart.verdict == "better":
        reply = "Yes" if differ else "In part"
    else:
        reply = "In part" if differ else wording.reply(smart.verdict)
    standing = wording.standing(SMARTCROWD, "random crowds", smart.vs_random, material.measure)
    table = pl.DataFrame(
        {
            "within_share": within,
            "across_share": across,
            "difference": interval.difference,
            "low": interval.low,
            "high": interval.high,
            "rounds_p": rounds_p,
            "shuffle_p": shuffle.p_value,
        }
    )
    bars = pl.DataFrame({"pair": ["same cluster", "different clusters"], "p": [within, across]})
    return Finding(
        f"Over {wording.counted(len(gaps), 'round')}, {found}.",
        {"The chance that two voters disagree": table},
        [Bars("Pairwise disagreement", "Chance that two voters disagree", bars, percent=True)],
        f"{reply}: {found}, and {standing}.",
    )


def pair_disagreement(camps: Ints, labels: Ints) -> Floats:
    """The chance that two voters differ, within and across clusters, with shape (2, labellings).

    ``labels`` has shape (labellings, voters). A chance is NaN if there is no such pair.
    """
    labellings, clusters, sides = len(labels), int(labels.max()) + 1, int(camps.max()) + 1
    cells = (np.arange(labellings)[:, None] * clusters + labels) * sides + camps
    flat = np.bincount(cells.ravel(), minlength=labellings * clusters * sides)
    counts = flat.reshape(labellings, clusters, sides)
    within = _pairs(counts.sum(axis=2)).sum(axis=1)
    alike_within = _pairs(counts).sum(axis=(1, 2))
    pairs = np.stack([within, _pairs(np.array(len(camps))) - within])
    alike = np.stack([alike_within, _pairs(np.bincount(camps)).sum() - alike_within])
    return np.asarray(1 - alike / np.where(pairs, pairs, np.nan))


def _pairs(people: Ints) -> Ints:
    return people * (people - 1) // 2


def _chances(material: Material) -> Floats:
    """Shape (rounds, 2, labellings): the true clusters, then each shuffle of them."""
    rng = generator(material.settings.seed, "disagreement")
    chances = []
    for stretch in material.trial.stretches:
        people = stretch.known.people
        true = stretch.known.labels(MULTI_VIEW)[people].astype(np.uint8)
        labels = np.stack([true, *(rng.permutation(true) for _ in range(SHUFFLES))])
        for poll in stretch.polls:
            chance = pair_disagreement(poll.camps, labels[:, people.searchsorted(poll.voters)])
            if not np.isnan(chance[:, 0]).any():
                # A shuffle that leaves a round no pair of one kind shows no difference in it.
                chances.append(np.where(np.isnan(chance).any(axis=0), 0, chance))
    if not chances:
        raise MissingInputError("No round has voters both in one cluster and in different ones.")
    return np.stack(chances)
