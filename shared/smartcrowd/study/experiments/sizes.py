"""Figure 9a of the 2019 paper: how the score depends on the size of the crowd."""

import polars as pl

from smartcrowd.crowds.registry import RANDOM, WHOLE_CROWD
from smartcrowd.errors import MissingInputError
from smartcrowd.study import wording
from smartcrowd.study.contrasts import Pair, contrast
from smartcrowd.study.findings import Finding, Intervals, Lines
from smartcrowd.study.material import EXPERTS, SMARTCROWD, Material
from smartcrowd.study.tables import contrast_table

#: With six clusters, these give the paper's 12 to 150.
_MULTIPLES = (2, 4, 9, 18, 25)


def crowd_sizes(material: Material) -> Finding:
    sizes, measure = material.multiples(_MULTIPLES), material.measure
    smallest, largest = sizes[0], sizes[-1]
    if smallest == largest:
        raise MissingInputError(f"A usual round has too few voters for a crowd of {2 * smallest}.")
    names = material.available([SMARTCROWD, RANDOM, EXPERTS])
    played = {name: material.by_size(name, sizes) for name in names}
    random = played[RANDOM]
    scores = pl.DataFrame(
        {"crowd": name, "size": size, "score": each.score}
        for name, by_size in played.items()
        for size, each in by_size.items()
    )
    if SMARTCROWD in played:
        title = "Smartcrowd minus random crowds"
        pairs = {size: Pair(played[SMARTCROWD][size], random[size]) for size in sizes}
        ends = {f"at size {size}": pairs[size] for size in (smallest, largest)}
        answer = wording.dependence(ends, measure)
    else:
        title = f"Larger random crowds minus those of {smallest}"
        pairs = {size: Pair(random[size], random[smallest]) for size in sizes[1:]}
        answer = f"Cannot tell. {material.trial.without_text or 'There are no clusters.'}"
    contrasts = contrast({f"size {size}": pair for size, pair in pairs.items()})
    compared = contrast_table(contrasts)
    small, large, whole = map(
        wording.number,
        (random[smallest].score, random[largest].score, material.row(WHOLE_CROWD).score),
    )
    return Finding(
        f"Random crowds scored {small} at size {smallest} and {large} at size {largest}; the whole "
        f"crowd scored {whole}. {wording.tally(contrasts)}",
        {title: compared, "Scores": scores},
        [
            Lines("Scores by size", "Crowd size", wording.score_axis(measure), scores, log_x=True),
            Intervals(title, wording.gap_axis(measure), compared),
        ],
        answer,
    )
