"""Every method against random crowds: the backtest, with the papers' t-test beside it."""

import polars as pl

from smartcrowd.crowds.registry import RANDOM
from smartcrowd.errors import MissingInputError
from smartcrowd.study import wording
from smartcrowd.study.contrasts import Contrast, papers_p_value
from smartcrowd.study.findings import Bars, Finding, Intervals
from smartcrowd.study.material import EXPERTS, SMARTCROWD, STRATEGY_DIVERSE, Material
from smartcrowd.study.tables import contrast_table, score_table

HEADLINE_METHODS = ("whole-crowd", SMARTCROWD, STRATEGY_DIVERSE, EXPERTS)


def all_methods(material: Material) -> Finding:
    backtest = material.compared
    played = {row.name: material.play(row.name) for row in backtest.methods}
    contrasts = {
        row.name: Contrast(
            row.name,
            RANDOM,
            row.vs_random,
            row.shuffle_p_value,
            papers_p_value(played[row.name].scores.by_crowd, played[RANDOM].scores.by_crowd),
            row.p_win,
            row.p_tie,
        )
        for row in backtest.methods
        if row.name != RANDOM
    }
    compared = contrast_table(contrasts)
    tables = {"Against random crowds": compared, "Scores": score_table(played.values())}
    if backtest.skipped:
        skipped = pl.DataFrame({"method": s.name, "reason": s.reason} for s in backtest.skipped)
        tables["Methods left out"] = skipped.group_by("reason", maintain_order=True).agg(
            methods=pl.col("method").str.join(", ")
        )
    return Finding(
        f"Random crowds of {played[RANDOM].scores.size} scored "
        f"{wording.number(played[RANDOM].score)}. {wording.tally(contrasts)}",
        tables,
        [
            Intervals(
                "Each method minus random crowds", wording.gap_axis(backtest.measure), compared
            )
        ],
        _beats_random(material),
    )


def individuals(material: Material) -> Finding:
    """Figure 4 of the 2019 paper."""
    rows = [material.row(name) for name in material.available([RANDOM, *HEADLINE_METHODS])]
    table = pl.DataFrame(
        {"crowd": row.name, "size": row.size, "score": row.score, "beats_share": row.beats_share}
        for row in rows
    )
    shares = wording.listed(f"{row.beats_share:.0%} for {row.name}" for row in rows)
    return Finding(
        f"The mean individual scored {wording.number(material.compared.individual_mean)}. The "
        f"share of individuals who did worse than the mean crowd is {shares}.",
        {"Individuals beaten": table},
        [
            Bars(
                "The wisdom of crowds",
                "Share of individuals beaten",
                table.select("crowd", "beats_share"),
                percent=True,
            )
        ],
    )


def _beats_random(material: Material) -> str:
    try:
        row = material.row(SMARTCROWD)
    except MissingInputError as reason:
        return f"Cannot tell. {reason}"
    standing = wording.standing(SMARTCROWD, "random crowds", row.vs_random, material.measure)
    return f"{wording.reply(row.verdict)}: {standing}."
