"""Contested rounds apart from agreed ones, in which any crowd gives the same answer."""

import polars as pl

from smartcrowd.crowds.registry import RANDOM
from smartcrowd.errors import MissingInputError
from smartcrowd.study import wording
from smartcrowd.study.contrasts import Pair, contrast
from smartcrowd.study.experiments.methods import HEADLINE_METHODS
from smartcrowd.study.findings import Finding, Intervals
from smartcrowd.study.material import Material, Played
from smartcrowd.study.tables import contrast_table

#: A round is agreed if at least this share of its voters are on one side.
AGREED_SHARE = 0.75


def contested_rounds(material: Material) -> Finding:
    trial, measure = material.trial, material.measure
    agreed = {poll.round for poll in trial.polls if poll.agreement >= AGREED_SHARE}
    kinds = {"contested": {poll.round for poll in trial.polls} - agreed, "agreed": agreed}
    pairs = {}
    for kind, rounds in kinds.items():
        if not rounds:
            continue
        part = trial.during(rounds)
        random = Played.of(RANDOM, part)
        for name in material.available(HEADLINE_METHODS):
            try:
                pairs[f"{name}, {kind} rounds"] = Pair(Played.of(name, part), random)
            except MissingInputError:
                continue  # The rounds of this kind all came before anyone had a record.
    contrasts = contrast(pairs)
    compared = contrast_table(contrasts)
    by_round = pl.DataFrame(
        {
            "round": summary.round,
            "kind": "agreed" if summary.round in agreed else "contested",
            "turnout": summary.turnout,
            "largest_side_share": summary.agreement,
            "individual_mean": summary.individual_mean,
        }
        for summary in material.compared.by_round
    )
    return Finding(
        f"{AGREED_SHARE:.0%} or more of the voters were on one side in {len(agreed) or 'none'} of "
        f"{wording.counted(len(trial.polls), 'round')}; any other round is contested. "
        f"{wording.tally(contrasts)}",
        {"Against random crowds": compared, "Rounds": by_round},
        [Intervals("Each method minus random crowds", wording.gap_axis(measure), compared)],
    )
