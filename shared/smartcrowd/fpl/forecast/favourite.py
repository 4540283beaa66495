"""Whom the whole game will captain, from the market alone."""

import numpy as np
import polars as pl

c = pl.col
# A trickle either way, up to a thousandth of the game's managers, says little.
_TRICKLE = 1 + c("managers").fill_null(0) / 1000
#: The week's buyers for each seller.
TRANSFER_BALANCE = (c("transfers_in").clip(0) + _TRICKLE) / (c("transfers_out").clip(0) + _TRICKLE)

#: A player's appeal is the product of these, each to its power.
_APPEAL = (
    # Only an owner can captain him, and a popular player is also the safe choice.
    (c("selected_percent").fill_null(0).clip(0) + 0.1, 1.5),
    # People give the armband to the player they paid most for.
    (c("price").fill_null(c("price").min()).clip(1), 3.0),
    # Some never look, so even a player with no match keeps a share.
    (c("expected_points").clip(0) + 2, 1.0),
    (TRANSFER_BALANCE, 0.25),
)


def market_vote(outlook: pl.DataFrame) -> pl.Series:
    """Each player's likely share of the whole game's captaincies, in the order of ``outlook``."""
    if outlook.is_empty():
        return pl.Series("share", dtype=pl.Float64)
    factors = [outlook.select(value.fill_null(1) ** power).to_series() for value, power in _APPEAL]
    appeal = np.prod(factors, axis=0)
    return pl.Series("share", appeal / appeal.sum())
