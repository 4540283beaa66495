"""Figure 3 of the 2019 paper: which clustering, and which way of choosing from it."""

import numpy as np
import polars as pl

from smartcrowd.study import wording
from smartcrowd.study.contrasts import Pair, contrast
from smartcrowd.study.findings import Boxes, Finding, Intervals
from smartcrowd.study.material import SMARTCROWD, Material
from smartcrowd.study.tables import contrast_table, score_table

#: The paper's MV against Cos and Euc, then its MVP against CosC, EucE and MV.
_PAIRS = (
    ("clusters-multi-view", "clusters-cosine"),
    ("clusters-multi-view", "clusters-euclidean"),
    (SMARTCROWD, "max-cosine"),
    (SMARTCROWD, "max-euclidean"),
    (SMARTCROWD, "clusters-multi-view"),
)


def structures(material: Material) -> Finding:
    names = dict.fromkeys([SMARTCROWD, *(name for pair in _PAIRS for name in pair)])
    played = {name: material.play(name) for name in names}
    contrasts = contrast({f"{a} vs {b}": Pair(played[a], played[b]) for a, b in _PAIRS})
    found = material.checkpoint.clusters.values()
    clusterings = pl.DataFrame(
        {
            "structure": each.structure,
            "clusters": each.count,
            "silhouette": each.silhouettes.get(each.count),
            "sizes": ", ".join(map(str, np.bincount(each.labels))),
        }
        for each in found
    )
    counts = wording.listed(f"{each.count} {each.structure}" for each in found)
    scores, compared = score_table(played.values()), contrast_table(contrasts)
    return Finding(
        f"There are {counts} clusters. {wording.tally(contrasts)}",
        {"Comparisons": compared, "Clusterings": clusterings, "Scores": scores},
        [
            Boxes("Crowds of each kind", wording.score_axis(material.measure), scores),
            Intervals("The first minus the second", wording.gap_axis(material.measure), compared),
        ],
    )
