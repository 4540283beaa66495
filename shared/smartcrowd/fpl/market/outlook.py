"""Each player's prospects in a round."""

import polars as pl

from smartcrowd.fpl.market.evidence import player_evidence
from smartcrowd.fpl.market.model import PointsModel, shipped_model
from smartcrowd.season import Season

#: With no market, a player's record is padded with this many rounds of the usual points.
_ROUNDS_OF_DOUBT = 3


def player_outlook(known: Season, round_id: str, model: PointsModel | None = None) -> pl.DataFrame:
    """One row for each player, in order of id: `player_evidence` and ``expected_points``.

    ``known`` is what was known before the deadline. The default model never saw its season.
    With no market at all, players are expected to go on scoring as they have.
    """
    evidence = player_evidence(known, round_id)
    if known.market.is_empty():
        return _from_record(evidence, known.points)
    modelled = pl.Series((model or shipped_model(known.name)).predict(evidence))
    # Whoever the snapshot does not list was not in the game then, and gets a substitute's point.
    listed = pl.col("time").is_not_null()
    return evidence.with_columns(
        expected_points=pl.when(listed).then(modelled).otherwise("fixtures")
    )


def _from_record(evidence: pl.DataFrame, points: pl.DataFrame) -> pl.DataFrame:
    usual = points.select(pl.col("points").mean().fill_null(0)).item()
    record = points.group_by(player="option").agg(
        record=(pl.col("points").sum() + _ROUNDS_OF_DOUBT * usual) / (pl.len() + _ROUNDS_OF_DOUBT)
    )
    return (
        evidence.join(record, on="player", how="left", maintain_order="left")
        .with_columns(expected_points=pl.col("fixtures") * pl.col("record").fill_null(usual))
        .drop("record")
    )
