"""Erases people, and keeps them out."""

from collections import Counter
from dataclasses import replace
from functools import cache

import polars as pl

from smartcrowd.events.cleaning import purge_derived
from smartcrowd.events.jobs import Job
from smartcrowd.events.jobs.ingestion import Forget, ImportFiles
from smartcrowd.events.live_outputs import Erased
from smartcrowd.events.outputs import Imported
from smartcrowd.events.runs import runs_of
from smartcrowd.fpl.live.teams import team_id
from smartcrowd.people import linked_names
from smartcrowd.store.answers import answered_subjects, drop_answers
from smartcrowd.store.catalog import read_catalog
from smartcrowd.store.follows import drop_team, list_follows, remove_follow, teams_of
from smartcrowd.store.forgotten import add_marks, read_forgotten
from smartcrowd.store.frames import read_table
from smartcrowd.store.members import MEMBERS, erase_member
from smartcrowd.store.store import Store
from smartcrowd.tables.schema import Table
from smartcrowd_services.ingestion.importing import import_files
from smartcrowd_services.ingestion.rewriting import rewrite_people
from smartcrowd_services.runtime.code import code_version


def forget(job: Forget, store: Store) -> Erased:
    """Each part may be repeated, so an erasure that is cut short is finished by the next."""
    add_marks(store, job.marks)
    erase_follows(store)
    rows = {"members": _erase_members(store), **_erase_rows(store)}
    _purge(job, store)
    return Erased({table: count for table, count in rows.items() if count})


def import_unless_forgotten(job: ImportFiles, store: Store) -> Imported:
    """A file that brings someone back is erased with them: the store keeps no copy of it."""
    read_forgotten(store)  # Without its key, nothing may come in.
    imported = import_files(job, store)
    if not read_forgotten(store) or not (erased := _erase_rows(store)):
        return imported
    _purge(job, store)
    note = f"Left out {sum(erased.values()):,} rows of people who were forgotten."
    added = dict(Counter(imported.added) - Counter(erased))
    return replace(imported, added=added, notes=[*imported.notes, note])


def erase_follows(store: Store) -> None:
    """Stops following the forgotten, and drops what the services said of them."""
    if not (forgotten := read_forgotten(store)):
        return
    for follow in list_follows(store):
        if follow.kind == "bluesky" and follow.name in forgotten:
            remove_follow(store, follow)
        for team in teams_of(store, follow):
            if team_id(follow.season, team.entry) in forgotten:
                drop_team(store, follow.season, team.entry)
    for subject in filter(forgotten.__contains__, answered_subjects(store)):
        drop_answers(store, subject)


def _erase_members(store: Store) -> int:
    forgotten = read_forgotten(store)
    with store.engine.connect() as connection:
        members = connection.scalars(MEMBERS.select()).all()
    return sum(erase_member(store, member) for member in members if member in forgotten)


def _erase_rows(store: Store) -> dict[str, int]:
    is_forgotten = cache(read_forgotten(store).__contains__)
    listed = read_table(store, read_catalog(store), "participants")
    # A new id does not bring a forgotten team or handle back into the participants table.
    linked = set().union(
        *(names for names in linked_names(listed) if any(map(is_forgotten, names)))
    )

    def without_them(table: Table, rows: pl.DataFrame) -> pl.DataFrame:
        gone = set(filter(is_forgotten, rows["participant"].unique()))
        if table.name == "participants":
            gone |= linked
        return rows.filter(~pl.col("participant").is_in(gone))

    return rewrite_people(store, lambda name: is_forgotten(name) or name in linked, without_them)


def _purge(job: Job, store: Store) -> None:
    purge_derived(store, keep_run=next(iter(runs_of(store, job.key(code_version()))), None))
