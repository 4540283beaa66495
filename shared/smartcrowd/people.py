"""One person's many names: ids, teams and handles, from season to season."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.fpl.live.teams import team_id
from smartcrowd.fpl.names import fold
from smartcrowd.handles import author_links

#: The 2019 paper links an author who has at least ten posts with one of its keywords.
FEWEST_FPL_POSTS = 10
_ABOUT_FPL = (
    r"(?i)\b(?:fpl\w*|fantasy ?(?:football|premier league|pl)|gameweek|gw ?\d+|captain\w*"
    r"|armband|wildcard|free hit|bench boost)\b"
)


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


def team_owners(participants: pl.DataFrame) -> dict[str, str]:
    """By team, the one participant with an id of their own who claims it for that season."""
    claims = participants.drop_nulls(["season", "entry"]).select("season", "entry", "participant")
    owners: dict[str, list[str]] = {}
    for season, entry, participant in claims.iter_rows():
        if participant != team_id(season, entry):
            owners.setdefault(team_id(season, entry), []).append(participant)
    return {team: names[0] for team, names in owners.items() if len(names) == 1}


def matching_authors(
    participants: pl.DataFrame, posts: pl.LazyFrame, profiles: Mapping[str, str]
) -> pl.DataFrame:
    """The papers' matching, as rows of participant, name, handle and posts about FPL.

    A full name must be one manager's and one author's. An author's name is the one in
    ``profiles`` or, failing that, what their handle spells: jane_doe, JaneDoe@a.social.
    """
    about_fpl = pl.col("text").str.contains(_ABOUT_FPL).sum()
    authors = posts.group_by(handle="participant").agg(posts=about_fpl).collect(engine="streaming")
    spelt = pl.col("handle").str.replace(r"(?:\.bsky\.social|\b@.*)$", "")
    written = pl.col("handle").replace_strict(profiles, default=spelt, return_dtype=pl.String)
    managers = participants.filter(pl.col("name").str.contains(r"\S\s+\S"))
    taken = pl.concat([author_links(participants)["author"], participants["participant"]])
    return (
        _by_unique_name(managers, pl.col("name"))
        .join(_by_unique_name(authors, written), on="letters")
        .filter(pl.col("posts") >= FEWEST_FPL_POSTS, ~pl.col("handle").is_in(taken.implode()))
        .select("participant", "name", "handle", "posts")
        .sort("participant")
    )


def _by_unique_name(people: pl.DataFrame, name: pl.Expr) -> pl.DataFrame:
    names = people.select(name).to_series()
    letters = pl.Series([fold(one).replace(" ", "") for one in names], dtype=pl.String)
    return people.with_columns(letters=letters).filter(letters.is_unique() & (letters != ""))


def _team(row: dict[str, Any]) -> list[str]:
    return [team_id(row["season"] or "", row["entry"])] if row["entry"] else []
