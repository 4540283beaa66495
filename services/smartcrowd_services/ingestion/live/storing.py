"""Moves the rows of stored answers into the tables."""

import json
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from smartcrowd.events.outputs import Imported
from smartcrowd.fpl.live.game import Game, Row
from smartcrowd.store.answers import mark_stored, waiting_rows
from smartcrowd.store.catalog import read_catalog
from smartcrowd.store.fetching import ROUTINE
from smartcrowd.store.frames import read_table
from smartcrowd.store.store import Store
from smartcrowd.tables.conform import conform_rows
from smartcrowd.tables.schema import PARTICIPANTS, TABLES, Table
from smartcrowd_services.ingestion.erasing import erase_follows
from smartcrowd_services.ingestion.linking import hand_over_teams
from smartcrowd_services.ingestion.merging.delivery import Delivery
from smartcrowd_services.ingestion.merging.tables import store_delivery
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.following import last_game
from smartcrowd_services.runtime.staging import new_request


def store_answers(store: Store) -> Imported:
    """All that is waiting joins the tables at once. Doing so twice changes nothing."""
    # Someone may have been forgotten while their team was being fetched.
    erase_follows(store)
    owners = hand_over_teams(store)
    if not (waiting := waiting_rows(store)):
        return Imported({}, {}, {}, [])
    tables: defaultdict[str, list[Row]] = defaultdict(list)
    for rows in waiting.values():
        for name in rows:
            tables[name] += rows[name]
    cause = ("" if _alters_scores(tables, last_game(store)) else ROUTINE) + new_request()
    listed = read_table(store, read_catalog(store), PARTICIPANTS.name)
    notes: list[str] = []
    with TemporaryDirectory(dir=store.artifacts.folder, prefix="tmp") as scratch:
        delivery = Delivery(Path(scratch))
        for table in (TABLES[name] for name in tables if tables[name]):
            frame = _conformed(table, tables[table.name], notes)
            if "participant" in frame.columns:
                frame = frame.with_columns(pl.col("participant").replace(owners))
            if table is PARTICIPANTS:
                # A row that is there already may hold handles, which FPL knows nothing of.
                frame = frame.join(listed, on=table.key, how="anti")
            delivery.add(table, frame, f"the fetched {table.name}")
        stored = store_delivery(store, delivery, cause=cause, now=clock.now())
    mark_stored(store, waiting)
    return Imported(stored.read, stored.added, stored.corrected, notes)


def _conformed(table: Table, rows: list[Row], notes: list[str]) -> pl.DataFrame:
    """Read as a file's cells are, so that a live season and an imported one come out the same."""
    cells = pl.DataFrame({name: [_cell(row[name]) for row in rows] for name in rows[0]})
    frame, _ = conform_rows(
        cells.cast(pl.String),
        table,
        skip=lambda why: notes.append(f"Left out of the fetched {table.name}: {why}"),
    )
    return frame.unique(table.key, keep="last", maintain_order=True)


def _cell(value: object) -> str | None:
    if value is None:
        return None
    # JSON can carry half of a character.
    return value.encode(errors="replace").decode() if isinstance(value, str) else json.dumps(value)


def _alters_scores(tables: defaultdict[str, list[Row]], game: Game | None) -> bool:
    late_picks = game is not None and any(row["round"] in game.final for row in tables["picks"])
    return late_picks or bool(tables["points"])
