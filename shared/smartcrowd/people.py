"""One person's many names: ids, teams and handles, from season to season."""

from collections.abc import Container, Iterator
from typing import Any

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.fpl.live.teams import team_id
from smartcrowd.handles import author_links


def plain_handle(handle: str) -> str:
    """A handle as the posts table spells it."""
    return handle.strip().removeprefix("@").lower()


def names_of(
    typed: str, participants: pl.DataFrame, known: Container[str], live_season: str | None = None
) -> set[str]:
    """Every name of the person whom ``typed`` names, following links from season to season.

    A ``known`` id stands for itself, since ids can differ by case alone. Anything else is taken
    for a handle, and a number also for a team in ``live_season``, or else in the latest season.
    """
    names = {typed.strip()}
    if not plain_handle(typed):
        raise InputError("Name the person by their participant id, a handle or a team id.")
    if typed.strip() not in known:
        names.add(plain_handle(typed))
        if typed.strip().isdecimal():
            latest = participants["season"].max() or ""
            names.add(team_id(live_season or str(latest), typed.strip()))
    people = list(linked_names(participants))
    while more := set().union(*(person for person in people if person & names)) - names:
        names |= more
    return names


def linked_names(participants: pl.DataFrame) -> Iterator[set[str]]:
    """For each row of the participants table, the names that it gives to one person."""
    for _, rows in participants.group_by("season"):
        links = author_links(rows).group_by("participant").agg("author")
        for row in rows.join(links, on="participant", how="left").iter_rows(named=True):
            yield {row["participant"], *(row["author"] or ()), *_team(row)}


def _team(row: dict[str, Any]) -> list[str]:
    return [team_id(row["season"] or "", row["entry"])] if row["entry"] else []
