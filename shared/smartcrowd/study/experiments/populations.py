"""Does the result hold with fewer people? Figure 6 (right) of the 2019 paper, and its check."""

from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from smartcrowd.crowds.known import Known
from smartcrowd.crowds.method import Method, Needs
from smartcrowd.crowds.pareto import smartcrowd
from smartcrowd.crowds.registry import RANDOM
from smartcrowd.crowds.seating import Crowds
from smartcrowd.errors import MissingInputError
from smartcrowd.seeds import generator
from smartcrowd.study import wording
from smartcrowd.study.contrasts import Pair, contrast
from smartcrowd.study.findings import Boxes, Finding, Intervals, Lines
from smartcrowd.study.material import MULTI_VIEW, SMARTCROWD, Material, Played
from smartcrowd.study.pools import top_shares
from smartcrowd.study.tables import contrast_table, score_table

_PERCENTS = (20, 40, 60, 80)
_CLUSTERS_DROPPED = 2


def subsamples(material: Material) -> Finding:
    whole = Pair(material.play(SMARTCROWD), material.play(RANDOM))
    size, measure = material.known.size, material.measure
    by_lot = generator(material.settings.seed, "subsamples").permutation(material.known.people)
    pairs = {
        percent: Pair(Played.of(SMARTCROWD, part, size), Played.of(RANDOM, part, size))
        for percent, part in top_shares(material.trial, by_lot, _PERCENTS, size).items()
    } | {100: whole}
    contrasts = contrast({f"{percent}% of the people": pair for percent, pair in pairs.items()})
    compared = contrast_table(contrasts)
    scores = pl.DataFrame(
        {"crowd": each.name, "percent_of_people": percent, "score": each.score}
        for percent, pair in pairs.items()
        for each in (pair.crowd, pair.rival)
    )
    gaps = compared["difference"].to_numpy()
    least, most = (wording.number(gap, 2, signed=True) for gap in (gaps.min(), gaps.max()))
    return Finding(
        f"In one random sample of each size, from {min(pairs)}% of the people up, smartcrowd's "
        f"lead over random crowds runs from {least} to {most}. {wording.tally(contrasts)}",
        {"Smartcrowd against random crowds": compared, "Scores": scores},
        [
            Lines("Scores in each sample", "People (%)", wording.score_axis(measure), scores),
            Intervals("Smartcrowd minus random crowds", wording.gap_axis(measure), compared),
        ],
    )


def without_smallest_clusters(material: Material) -> Finding:
    """Small clusters are over-represented, so a few experts in them could explain any gain."""
    usual, measure = material.play(SMARTCROWD), material.measure
    fewest = min(len(stretch.known.clusters(MULTI_VIEW)) for stretch in material.trial.stretches)
    dropped = min(_CLUSTERS_DROPPED, fewest - 2)
    if dropped < 1:
        raise MissingInputError(f"It needs three or more clusters, and there are {fewest}.")
    method = Method("without the smallest", partial(_from_the_largest, dropped), Needs.CLUSTERS)
    reduced = Played.of(method, material.trial)
    contrasts = contrast({"without the smallest vs all clusters": Pair(reduced, usual)})
    [result] = contrasts.values()
    sizes = sorted(map(len, material.known.clusters(MULTI_VIEW)))[:dropped]
    scores = score_table([usual, reduced])
    standing = wording.standing(SMARTCROWD, "the usual one", result.comparison, measure)
    return Finding(
        f"Without the {wording.counted(dropped, 'smallest cluster')} ({wording.listed(sizes)} "
        f"people), {standing}. Its Monte Carlo score is {result.p_win:.0%}.",
        {"Comparison": contrast_table(contrasts), "Scores": scores},
        [Boxes("With and without the smallest clusters", wording.score_axis(measure), scores)],
    )


def _from_the_largest(dropped: int, known: Known, size: int, rng: np.random.Generator) -> Crowds:
    people = np.sort(np.concatenate(sorted(known.clusters(MULTI_VIEW), key=len)[dropped:]))
    if len(people) < size:
        raise MissingInputError(f"The larger clusters have too few people for a crowd of {size}.")
    return smartcrowd(replace(known, people=people), size, rng)
