"""Imports staged files."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from smartcrowd.events.jobs.ingestion import ImportFiles
from smartcrowd.events.outputs import Imported
from smartcrowd.store.store import Store
from smartcrowd.tables.labels import read_seasons
from smartcrowd_services.files.reading import read_file
from smartcrowd_services.ingestion.merging.delivery import Delivery
from smartcrowd_services.ingestion.merging.tables import store_delivery
from smartcrowd_services.runtime import clock

_MOST_NOTES = 50


def import_files(job: ImportFiles, store: Store) -> Imported:
    """One bad file refuses them all, since the others may make no sense without it."""
    notes: list[str] = []
    paths = {file.name: store.artifacts.path(file.digest) for file in job.files}
    season = read_seasons(pl.Series([job.season]))[0] if job.season else None
    with TemporaryDirectory(dir=store.artifacts.folder, prefix="tmp") as scratch:
        delivery = Delivery(Path(scratch))
        for name, path in paths.items():
            for batch in read_file(path, name, table=job.table, report=notes.append, others=paths):
                delivery.add(batch.table, batch.frame, name, batch.rows)
        stored = store_delivery(store, delivery, cause=job.request, now=clock.now(), season=season)
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"And {len(notes) - _MOST_NOTES:,} more like these."]
    return replace(stored, notes=notes)
