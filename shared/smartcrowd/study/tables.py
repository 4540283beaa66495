"""The two tables that most experiments give: what crowds scored, and how they compare."""

from collections.abc import Iterable, Mapping

import numpy as np
import polars as pl

from smartcrowd.scoring.measures import beats_share
from smartcrowd.study.contrasts import Contrast
from smartcrowd.study.material import Played

QUARTILES = ("lowest", "lower_quartile", "median", "upper_quartile", "highest")


def score_table(played: Iterable[Played]) -> pl.DataFrame:
    """A row for each method, with the spread of its crowds' season scores."""
    return pl.DataFrame(map(_score_row, played))


def contrast_table(contrasts: Mapping[str, Contrast]) -> pl.DataFrame:
    return pl.DataFrame(
        {
            "comparison": label,
            "difference": each.comparison.difference,
            "low": each.comparison.low,
            "high": each.comparison.high,
            "detectable": each.comparison.detectable,
            "rounds_p": each.comparison.p_value,
            "shuffle_p": each.shuffle_p,
            "verdict": each.comparison.verdict,
            "papers_t_test_p": each.papers_p,
            "win_share": each.p_win,
            "tie_share": each.p_tie,
        }
        for label, each in contrasts.items()
    )


def _score_row(played: Played) -> dict[str, object]:
    scores, trial = played.scores, played.trial
    return {
        "crowd": scores.name,
        "size": scores.size,
        "crowds": len(scores.by_crowd),
        "score": played.score,
        **dict(zip(QUARTILES, np.quantile(scores.by_crowd, np.linspace(0, 1, 5)), strict=True)),
        "beats_share": beats_share(scores.by_round, trial.polls, len(trial.panel.participants)),
        "judgment_diversity": scores.judgment_diversity,
    }
