"""Each player's prospects in a round."""

import polars as pl

from smartcrowd.fpl.market.evidence import player_evidence
from smartcrowd.fpl.market.model import PointsModel, shipped_model
from smartcrowd.season import Season


def player_outlook(known: Season, round_id: str, model: PointsModel | None = None) -> pl.DataFrame:
    """One row for each player, in order of id: `player_evidence` and ``expected_points``.

    ``known`` is what was known before the deadline. The default model never saw its season.
    """
    evidence = player_evidence(known, round_id)
    model = model or shipped_model(known.name)
    return evidence.with_columns(expected_points=model.predict(evidence))
