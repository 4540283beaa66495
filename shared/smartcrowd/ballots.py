"""Which of a participant's ballots counts."""

import polars as pl


def final_ballots(ballots: pl.DataFrame, round_id: str) -> pl.DataFrame:
    """One row for each participant: their latest cast ballot, else their latest statement.

    ``ballots`` must already be cut to what is known. A ballot was cast if it has no ``post``.
    Those of the same instant are ordered by post and option, so the order of rows never matters.
    """
    return (
        ballots.filter(round=round_id)
        .sort("participant", pl.col("post").is_null(), "time", "post", "option")
        .unique("participant", keep="last", maintain_order=True)
    )
