"""Players' names, which people use in place of ids."""

import re
from collections import defaultdict

import polars as pl
from anyascii import anyascii

PLAYER_COLUMNS = ("option", "vice", "squad", "most_captained")


def fold(name: str) -> str:
    """A name without case, accents or punctuation: "Ødegaard" and "odegaard" fold alike."""
    return " ".join(re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", "")))


def players_by_name(players: pl.DataFrame) -> dict[str, list[str]]:
    """Each folded display name, surname and full name, with the ids of the players that it fits.

    A display name outranks a surname, as in the game: "Gabriel" is the player shown as Gabriel.
    """
    shown: defaultdict[str, set[str]] = defaultdict(set)
    spelt_out: defaultdict[str, set[str]] = defaultdict(set)
    names = players.select("player", "name", "first_name", "last_name").fill_null("")
    for player, name, first, last in names.iter_rows():
        shown[fold(name)].add(player)
        for form in (last, f"{first} {last}", f"{first} {name}"):
            spelt_out[fold(form)].add(player)
    return {name: sorted(ids) for name, ids in (spelt_out | shown).items() if name}


def with_player_ids(frame: pl.DataFrame, players: pl.DataFrame) -> pl.DataFrame:
    """Replaces each name that fits exactly one player by that player's id."""
    if players.is_empty():
        return frame
    fits = players_by_name(players)
    for column in (name for name in PLAYER_COLUMNS if name in frame.columns):
        ids = {
            value: fits[fold(value)][0]
            for value in unknown_players(frame[column], players)
            if len(fits.get(fold(value), ())) == 1
        }
        if ids and column == "squad":
            frame = frame.with_columns(pl.col(column).list.eval(pl.element().replace(ids)))
        elif ids:
            frame = frame.with_columns(pl.col(column).replace(ids))
    return frame


def unknown_players(values: pl.Series, players: pl.DataFrame) -> list[str]:
    """The distinct values, in a column of players or of squads, that are not player ids."""
    if values.dtype == pl.List:
        values = values.explode()
    return sorted(set(values.drop_nulls().unique()) - set(players["player"]))
