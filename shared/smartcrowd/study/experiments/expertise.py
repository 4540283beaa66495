"""Figure 8c of the 2019 paper: diverse and random crowds from ever wider pools of experts."""

import polars as pl

from smartcrowd.crowds.registry import RANDOM
from smartcrowd.study import wording
from smartcrowd.study.contrasts import Pair, contrast
from smartcrowd.study.findings import Finding, Intervals, Lines
from smartcrowd.study.material import SMARTCROWD, Material, Played
from smartcrowd.study.pools import ranked_by_expertise, top_shares
from smartcrowd.study.tables import contrast_table

#: The paper's pools run from 50 to 2,500 of its 2,786 people.
_PERCENTS = (2, 5, 10, 25, 50, 75, 100)


def expertise_ranges(material: Material) -> Finding:
    material.row(SMARTCROWD)
    size, measure = material.known.size, material.measure
    trial, ranking = ranked_by_expertise(material.trial)
    pairs = {
        percent: Pair(Played.of(SMARTCROWD, part, size), Played.of(RANDOM, part, size))
        for percent, part in top_shares(trial, ranking, _PERCENTS, size).items()
    }
    contrasts = contrast({f"top {percent}%": pair for percent, pair in pairs.items()})
    compared = contrast_table(contrasts)
    scores = pl.DataFrame(
        {"crowd": each.name, "top_percent": percent, "score": each.score}
        for percent, pair in pairs.items()
        for each in (pair.crowd, pair.rival)
    )
    best = min(pairs)
    ends = {f"among the top {best}%": pairs[best], "among everyone": pairs[100]}
    smart = [wording.number(pair.crowd.score) for pair in ends.values()]
    random = [wording.number(pair.rival.score) for pair in ends.values()]
    return Finding(
        f"Over {wording.counted(len(trial.polls), 'round')}, smartcrowd scored {smart[0]} among "
        f"the top {best}% of the people and {smart[1]} among everyone; random crowds scored "
        f"{random[0]} and {random[1]}. {wording.tally(contrasts)}",
        {"Smartcrowd against random crowds": compared, "Scores": scores},
        [
            Lines(
                "Scores in each pool",
                "Pool: the top percentage by expertise",
                wording.score_axis(measure),
                scores,
                log_x=True,
            ),
            Intervals("Smartcrowd minus random crowds", wording.gap_axis(measure), compared),
        ],
        wording.dependence(ends, measure),
    )
