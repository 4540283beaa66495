"""Which season the rows that name none belong to."""

from smartcrowd.errors import InputError
from smartcrowd.store.catalog import UNNAMED_SEASON, Catalog
from smartcrowd.tables.schema import ROUNDS, TABLES
from smartcrowd_services.ingestion.merging.delivery import Delivery


def season_of_unnamed(catalog: Catalog, delivery: Delivery, asked: str | None) -> str:
    """The season asked for; else the only one in sight; else, ``""``, a season of their own."""
    if asked is not None:
        return "" if asked == UNNAMED_SEASON else asked
    seasonal = [table for table in TABLES.values() if table.seasonal]
    delivered = {bucket for table in seasonal for bucket in delivery.buckets(table)}
    if "" in delivery.buckets(ROUNDS):
        # Deadlines of their own make them another competition, unless named rows came with them.
        candidates = delivered - {""}
    else:
        with_deadlines = {part.bucket for part in catalog.of(ROUNDS.name)}
        candidates = (delivered | set(catalog.seasons())) - {""} | with_deadlines
        candidates = delivered - {""} or candidates
    if len(candidates) > 1 and "" in delivered:
        listed = ", ".join(sorted(name or UNNAMED_SEASON for name in candidates))
        raise InputError(
            f"Some rows name no season, and could be in any of {listed}. "
            "Add a season column, or say which with --season."
        )
    return candidates.pop() if len(candidates) == 1 else ""


def joins_first_season(catalog: Catalog, season: str) -> bool:
    """Whether the stored unnamed rows were only waiting for their season's files to arrive."""
    return bool(season) and catalog.seasons() == [""] and not catalog.of(ROUNDS.name)
