"""Changes or removes the stored rows of some people, in every table at once."""

from collections import Counter
from collections.abc import Callable

import polars as pl

from smartcrowd.store.catalog import Catalog, change_catalog
from smartcrowd.store.frames import scan, write_parts
from smartcrowd.store.store import Store
from smartcrowd.tables.schema import TABLES, Table
from smartcrowd_services.runtime.staging import new_request


def rewrite_people(
    store: Store,
    is_meant: Callable[[str], bool],
    edit: Callable[[Table, pl.DataFrame], pl.DataFrame],
) -> dict[str, int]:
    """Edits each bucket that holds someone who ``is_meant``. Gives, by table, the rows lost."""
    lost: Counter[str] = Counter()

    def change(catalog: Catalog) -> Catalog:
        lost.clear()
        for name, bucket in sorted({(part.table, part.bucket) for part in catalog.parts}):
            if name not in TABLES or "participant" not in TABLES[name].columns:
                continue
            stored = scan(store, TABLES[name], catalog.of(name, bucket))
            if any(map(is_meant, stored.select("participant").unique().collect().to_series())):
                rows = edit(TABLES[name], before := stored.collect())
                lost[name] += len(before) - len(rows)
                catalog = catalog.replacing(name, bucket, write_parts(store, name, bucket, rows))
        return catalog

    change_catalog(store, new_request(), change)
    return dict(+lost)
