"""Figure 8a and 8b of the 2019 paper: crowds from one cluster, which should not be diverse."""

from functools import partial

import numpy as np

from smartcrowd.crowds.known import Known
from smartcrowd.crowds.method import Method, Needs
from smartcrowd.crowds.sampling import draw
from smartcrowd.crowds.seating import Crowds
from smartcrowd.crowds.stand_ins import same_group
from smartcrowd.errors import MissingInputError
from smartcrowd.study import wording
from smartcrowd.study.contrasts import Pair, contrast
from smartcrowd.study.findings import Bars, Boxes, Finding
from smartcrowd.study.material import MULTI_VIEW, SMARTCROWD, Material, Played
from smartcrowd.study.tables import contrast_table, score_table

#: The paper leaves out clusters of fewer people.
_FEWEST_PEOPLE = 10
_MOST_CLUSTERS = 8


def single_clusters(material: Material) -> Finding:
    smart, measure = material.play(SMARTCROWD), material.measure
    knowns = [stretch.known for stretch in material.trial.stretches]
    fewest = max(_FEWEST_PEOPLE, *(known.size for known in knowns))
    singles = [
        Played.of(Method(f"cluster {label}", partial(_from, label), Needs.CLUSTERS), material.trial)
        for label in range(_MOST_CLUSTERS)
        if all(
            (known.labels(MULTI_VIEW)[known.people] == label).sum() >= fewest for known in knowns
        )
    ]
    if not singles:
        raise MissingInputError(f"No cluster has {fewest} people.")
    contrasts = contrast({f"{SMARTCROWD} vs {one.name}": Pair(smart, one) for one in singles})
    scores = score_table([smart, *singles])
    ahead = sum(smart.scores.judgment_diversity > one.scores.judgment_diversity for one in singles)
    return Finding(
        f"Smartcrowd's members differ more in their scores than those of {ahead} of "
        f"{wording.counted(len(singles), 'cluster')}. {wording.tally(contrasts)}",
        {"Comparisons": contrast_table(contrasts), "Scores": scores},
        [
            Boxes("Crowds from all clusters, and from one", wording.score_axis(measure), scores),
            Bars(
                "Judgment diversity",
                f"Mean gap in {measure} between two members",
                scores.select("crowd", "judgment_diversity"),
            ),
        ],
    )


def _from(label: int, known: Known, size: int, rng: np.random.Generator) -> Crowds:
    labels = known.labels(MULTI_VIEW)
    people = known.people[labels[known.people] == label]
    return Crowds(draw(people, size, known.settings.count, rng), same_group(labels))
