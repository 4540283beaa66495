"""What the points model reads from a player's evidence.

Totals become rates, and transfers become shares, so that a feature means the same in week 1 (when
the game still shows last season's totals), in week 38, on Monday and on Friday.
"""

import numpy as np
import polars as pl

from smartcrowd.arrays import Floats

c = pl.col
_DEFENDS = c("position").is_in(["GK", "GKP", "DEF"]).fill_null(False)
#: A new signing has no record to hold against him: his price and his buyers speak for him.
_HAS_RECORD = (c("season_minutes") > 0) | c("recent_minutes").is_not_null()


def _log(value: pl.Expr, offset: float) -> pl.Expr:
    return (value.clip(0) + offset).log()


def _log_share(column: str) -> pl.Expr:
    return _log(c(column) / c(column).sum(), 1e-4)


FEATURES = {
    "log_price": c("price").log(),
    "ownership": _log(c("selected_percent"), 0.1),
    "net_transfers": _log_share("transfers_in") - _log_share("transfers_out"),
    "recent_minutes": _log(c("recent_minutes"), 0.03),
    "minutes_share": pl.when(_HAS_RECORD).then(
        _log(c("season_minutes") / c("season_minutes").max(), 0.1)
    ),
    "points_per_game": pl.when(_HAS_RECORD).then(_log(c("points_per_game"), 1)),
    # The game's estimate is mostly form. Where the two part, it knows something.
    "game_beyond_form": pl.when("fresh").then(
        _log(c("ep_next") / c("fixtures").clip(1), 1) - _log(c("form"), 1)
    ),
    # The game's index of attacking play, a match, padded with five ordinary matches.
    "involvement": pl.when(~_DEFENDS).then(
        _log(c("ict_index") / 6, 5) - _log(c("season_minutes") / 90, 5)
    ),
    "at_home": c("at_home"),
    "opponent_defence": c("opponent_defence"),
    "opponent_attack": pl.when(_DEFENDS).then("opponent_attack"),
}


def feature_matrix(evidence: pl.DataFrame) -> Floats:
    """One round's features, with shape (players, features), and NaN for those that are unknown."""
    features = evidence.lazy().select(**FEATURES).collect().to_numpy()
    return np.where(np.isfinite(features), features, np.nan)
