"""Figure 5 of the 2019 paper: SmartCrowd against random, expert and distance-only crowds."""

import polars as pl

from smartcrowd.crowds.registry import RANDOM
from smartcrowd.scoring.measures import win_chances
from smartcrowd.scoring.polls import Measure, direction
from smartcrowd.study import wording
from smartcrowd.study.contrasts import Contrast, Pair, contrast
from smartcrowd.study.findings import Boxes, Finding, Intervals, Lines
from smartcrowd.study.material import EXPERTS, SMARTCROWD, Material
from smartcrowd.study.tables import contrast_table, score_table

_EXPERTS = tuple(f"expert-top-{percent}" for percent in (2, 5, 10, 20))
_DISTANCE_ONLY = ("average-cosine", "average-euclidean")


def rivals(material: Material) -> Finding:
    sizes, measure = material.multiples((2, 3, 4)), material.measure
    usual = sizes[0]
    smart = {size: material.play(SMARTCROWD, size) for size in sizes}
    others = material.available([*_EXPERTS, *_DISTANCE_ONLY])
    played = {name: material.by_size(name, sizes) for name in (RANDOM, *others)}
    contrasts = contrast(
        {f"{RANDOM}, size {size}": Pair(smart[size], played[RANDOM][size]) for size in sizes}
        | {name: Pair(smart[usual], played[name][usual]) for name in others}
    )
    better = direction(measure)
    chances = pl.DataFrame(
        [
            (name, size, *win_chances(*(better * c.scores.by_crowd for c in (smart[size], rival))))
            for name, by_size in played.items()
            for size, rival in by_size.items()
        ],
        ["rival", "size", "win_share", "tie_share"],
        orient="row",
    )
    by_size = score_table(crowd[size] for size in sizes for crowd in (smart, played[RANDOM]))
    by_rival = score_table([smart[usual], *(played[name][usual] for name in others)])
    compared = contrast_table(contrasts)
    return Finding(
        f"A smartcrowd of {usual} outscored a random crowd {chances['win_share'][0]:.0%} of the "
        f"time. {wording.tally(contrasts)}",
        {
            "Smartcrowd against each rival": compared,
            "Monte Carlo scores": chances,
            "Scores": pl.concat([by_size, by_rival[1:]]),
        },
        [
            Boxes("Against random crowds, by size", wording.score_axis(measure), by_size),
            Lines(
                "The Monte Carlo score against each rival",
                "Crowd size",
                "Chance that smartcrowd wins",
                chances.drop("tie_share"),
                percent=True,
                level=0.5,
            ),
            Boxes(f"Against other crowds of {usual}", wording.score_axis(measure), by_rival),
            Intervals("Smartcrowd minus each rival", wording.gap_axis(measure), compared),
        ],
        _beats_experts(contrasts, measure),
    )


def _beats_experts(contrasts: dict[str, Contrast], measure: Measure) -> str:
    if EXPERTS not in contrasts:
        return "Cannot tell. There are no past seasons or earlier rounds to find experts by."
    # The top tenth answers, unless only some other group of experts gives a verdict.
    decided = (n for n in (EXPERTS, *_EXPERTS) if contrasts[n].comparison.verdict != "cannot tell")
    name = next(decided, EXPERTS)
    comparison, rival = contrasts[name].comparison, f"crowds from the top {name.split('-')[-1]}%"
    standing = wording.standing(SMARTCROWD, rival, comparison, measure)
    return f"{wording.reply(comparison.verdict)}: {standing}."
