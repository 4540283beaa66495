"""Ties handles and teams to participants."""

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.events.jobs.ingestion import LinkHandles, SuggestLinks
from smartcrowd.events.live_outputs import Suggestion
from smartcrowd.people import matching_authors, plain_handle, team_owners
from smartcrowd.store.catalog import Catalog, change_catalog, read_catalog
from smartcrowd.store.forgotten import read_forgotten
from smartcrowd.store.frames import read_table, scan, write_parts
from smartcrowd.store.store import Store
from smartcrowd.tables.schema import PARTICIPANTS, PICKS, POSTS, Table
from smartcrowd_services.ingestion.rewriting import rewrite_people


def suggest_links(job: SuggestLinks, store: Store) -> list[Suggestion]:
    people = _participants(store, job.catalog, job.season)
    posts = scan(store, POSTS, job.catalog.of(POSTS.name))
    return [Suggestion(*row) for row in matching_authors(people, posts, job.profiles).iter_rows()]


def link_handles(job: LinkHandles, store: Store) -> list[str]:
    """Gives the handles that the participant then has."""
    named = {plain_handle(handle) for handle in job.handles} - {""}
    if any(handle in read_forgotten(store) for handle in named):
        raise InputError("That author was forgotten here, so they cannot be linked.")

    def change(catalog: Catalog) -> Catalog:
        people = _participants(store, catalog, job.season)
        row = _row_of(job, people, store, catalog)
        others = people.filter(pl.col("participant") != row["participant"].item())
        for other, handles in others.select("participant", "handles").iter_rows():
            if not job.remove and (taken := named & set(map(plain_handle, handles or ()))):
                raise InputError(f"{min(taken)} is linked to {other}. Remove that link first.")
        kept = [
            one for one in row["handles"].explode().drop_nulls() if plain_handle(one) not in named
        ]
        handles = kept if job.remove else [*kept, *sorted(named)]
        row = row.with_columns(handles=pl.lit(handles or None, pl.List(pl.String)))
        rows = pl.concat([others, row]).sort(PARTICIPANTS.key)
        parts = write_parts(store, PARTICIPANTS.name, job.season, rows)
        return catalog.replacing(PARTICIPANTS.name, job.season, parts)

    change_catalog(store, job.request, change)
    catalog = read_catalog(store)
    row = _row_of(job, _participants(store, catalog, job.season), store, catalog)
    return list(row["handles"].explode().drop_nulls())


def hand_over_teams(store: Store) -> dict[str, str]:
    """Gives `team_owners`, having passed to each owner what was fetched before they were named."""
    people = read_table(store, read_catalog(store), PARTICIPANTS.name)
    owners = team_owners(people)

    def rename(table: Table, rows: pl.DataFrame) -> pl.DataFrame:
        # Of two rows with one key, the owner's own comes first, and stays.
        ordered = rows.sort(pl.col("participant").is_in(list(owners)), maintain_order=True)
        renamed = ordered.with_columns(pl.col("participant").replace(owners))
        return rows if table is POSTS else renamed.unique(table.key, keep="first").sort(table.key)

    if people["participant"].is_in(list(owners)).any():
        rewrite_people(store, owners.__contains__, rename)
    return owners


def _participants(store: Store, catalog: Catalog, season: str) -> pl.DataFrame:
    return scan(store, PARTICIPANTS, catalog.of(PARTICIPANTS.name, season)).collect()


def _row_of(job: LinkHandles, people: pl.DataFrame, store: Store, catalog: Catalog) -> pl.DataFrame:
    for column in ("participant", "entry"):
        if len(row := people.filter(pl.col(column) == job.who)) == 1:
            return row
    picks = scan(store, PICKS, catalog.of(PICKS.name, job.season)).filter(participant=job.who)
    row = picks.select("participant", "season", "stored_at").head(1).collect()
    if row.is_empty():
        raise InputError(f"No participant or team is called {job.who!r} in this season.")
    return pl.concat([PARTICIPANTS.empty(), row], how="diagonal")
