"""Works out whom a request to forget means."""

import polars as pl

from smartcrowd.events.jobs.ingestion import Forget
from smartcrowd.people import names_of
from smartcrowd.store.catalog import read_catalog
from smartcrowd.store.forgotten import marks_of, read_forgotten
from smartcrowd.store.frames import read_table, scan
from smartcrowd.store.members import MEMBERS
from smartcrowd.store.store import Store
from smartcrowd.tables.schema import TABLES
from smartcrowd_services.runtime.following import followed_names, last_game
from smartcrowd_services.runtime.staging import new_request


def forget_job(store: Store, participant: str) -> Forget:
    """``participant`` is an id, a handle or a team's number. The job's result is `Erased`."""
    return Forget(marks_of(store, _names(store, participant)), new_request())


def is_known(store: Store, participant: str) -> bool:
    """Whether anything is stored about them, if only that they were forgotten before."""
    names, forgotten = _names(store, participant), read_forgotten(store)
    return any(name in forgotten for name in names) or not names.isdisjoint(_everyone(store))


def _names(store: Store, typed: str) -> set[str]:
    game = last_game(store)
    participants = read_table(store, read_catalog(store), "participants")
    return names_of(typed, participants, _everyone(store), game.season if game else None)


def _everyone(store: Store) -> set[str]:
    catalog = read_catalog(store)
    columns = (
        scan(store, table, catalog.of(name)).select("participant").unique()
        for name, table in TABLES.items()
        if "participant" in table.columns
    )
    with store.engine.connect() as connection:
        members = connection.scalars(MEMBERS.select()).all()
    return {*pl.concat(columns).collect()["participant"], *members, *followed_names(store)}
