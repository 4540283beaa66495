"""Players who were named in place of their ids."""

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.fpl.names import (
    PLAYER_COLUMNS,
    fold,
    players_by_name,
    unknown_players,
    with_player_ids,
)


def resolve_players(new: pl.DataFrame, players: pl.DataFrame) -> pl.DataFrame:
    """Turns names into ids, and refuses a name that would otherwise quietly score nothing."""
    if players.is_empty():
        return new
    new = with_player_ids(new, players)
    for column in (name for name in PLAYER_COLUMNS if name in new.columns):
        # An unlisted number is a player who left the game, not a slip of the hand.
        if names := [name for name in unknown_players(new[column], players) if not name.isdigit()]:
            cells = new.explode(column, empty_as_null=False) if column == "squad" else new
            row = cells.filter(pl.col(column).is_in(names)).sort("arrival").row(0, named=True)
            raise InputError(
                f"{row['source']}: row {row['row']}: {column} {row[column]!r} "
                + _why_not(row[column], players)
            )
    return new


def _why_not(name: str, players: pl.DataFrame) -> str:
    fits = players.filter(pl.col("player").is_in(players_by_name(players).get(fold(name), [])))
    if fits.is_empty():
        return "is none of this season's players. Use an id or a name from the players table."
    listed = fits.select("first_name", "last_name", "club", "player").fill_null("").iter_rows()
    choices = "; ".join(f"{first} {last} ({club}, id {code})" for first, last, club, code in listed)
    return f"fits several players: {choices}. Use the full name or the id."
