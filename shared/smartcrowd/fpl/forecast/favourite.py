"""Whom the whole game will captain, from the market alone."""

import polars as pl


def market_vote(outlook: pl.DataFrame) -> pl.Series:
    """Each player's likely share of the whole game's captaincies, in the order of ``outlook``."""
    appeal = (pl.col("selected_percent").fill_null(0) + 0.1) * pl.col("expected_points").exp()
    return outlook.select(share=appeal / appeal.sum()).to_series()
