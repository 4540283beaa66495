"""Figure 8c of the 2019 paper: diverse and random crowds from ever wider pools of experts."""

import polars as pl

from smartcrowd.crowds.registry import RANDOM
from smartcrowd.study import wording
from smartcrowd.study.contrasts import Pair, change, contrast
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
    best, widest = min(pairs), max(pairs)
    shift = change(pairs[best], pairs[widest])
    standing = wording.standing(
        f"against random crowds, smartcrowd among the top {best}%",
        f"smartcrowd among the top {widest}%",
        shift,
        measure,
    )
    return Finding(
        f"Both kinds of crowd are drawn from the top {best}% to {widest}% of the people, and "
        f"scored on {wording.counted(len(trial.polls), 'round')}. {wording.tally(contrasts)}",
        {"Smartcrowd against random crowds": compared, "Scores": scores},
        [
            Lines(
                "Scores in each pool",
                "Pool: the top percentage by expertise",
                wording.score_axis(measure),
                scores,
                log_x=True,
            ),
            Intervals("Smartcrowd less random crowds", wording.gap_axis(measure), compared),
        ],
        f"{'Cannot tell' if shift.verdict == 'cannot tell' else 'Yes'}: {standing}.",
    )
