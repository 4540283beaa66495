"""Figure 7 of the 2019 paper: are diverse crowds diverse, in what they write and in their picks?"""

import numpy as np
import polars as pl

from smartcrowd.arrays import Ints
from smartcrowd.crowds.registry import METHODS, RANDOM
from smartcrowd.crowds.seating import Crowds
from smartcrowd.geometry import METRICS
from smartcrowd.study import wording
from smartcrowd.study.findings import Finding, Lines
from smartcrowd.study.material import SMARTCROWD, Material


def diversities(material: Material) -> Finding:
    material.row(SMARTCROWD)
    profiles, rows = material.known.profiles, []
    for size in material.multiples((2, 3, 4)):
        for name in (SMARTCROWD, RANDOM):
            members = chosen_members(material, name, size)
            spreads = {str(by): profiles.spread(by)(members).mean() for by in METRICS}
            judgment = material.play(name, size).scores.judgment_diversity
            rows.append({"crowd": name, "size": size, **spreads, "judgment_diversity": judgment})
    table = pl.DataFrame(rows)
    inferred, judged = (
        "{} in a smartcrowd and {} in a random crowd".format(*map(wording.number, table[column]))
        for column in ("cosine", "judgment_diversity")
    )
    return Finding(
        f"At size {table['size'][0]}, the cosine distance between two members is {inferred}: it "
        f"is what smartcrowd maximises. The gap between their scores in a round is {judged}.",
        {"Mean distance and score gap between two members": table},
        [
            Lines(title, "Crowd size", axis, table.select("crowd", "size", column))
            for title, axis, column in (
                ("Inferred diversity", "Mean cosine distance", "cosine"),
                ("Judgment diversity", f"Mean gap in {material.measure}", "judgment_diversity"),
            )
        ],
    )


def chosen_members(material: Material, name: str, size: int) -> Ints:
    """The crowds that a method chose at the first checkpoint, before any stand-ins."""
    stretch = material.trial.stretches[0]
    chosen = METHODS[name].crowds(stretch.known.sized(size), material.settings.seed, stretch.fitted)
    assert isinstance(chosen, Crowds)
    return np.asarray(chosen.members)
