"""A tiny simulated season, with settings that make short work of it."""

from smartcrowd.settings import Settings
from smartcrowd.simulation.season import simulate
from smartcrowd.tables.schema import TABLES
from smartcrowd_services.cli.data import import_paths
from smartcrowd_services.files.writing import write_table

QUICK = {
    "words.embedder": "counts",
    "words.dimensions": 32,
    "clusters.most": 6,
    "crowds.count": 20,
    "crowds.large_count": 100,
    "crowds.draws": 50,
}
SETTINGS = Settings.of("default", QUICK)


def tiny_tables(seed=0):
    return simulate(participants=60, posts=3_000, rounds=5, seed=seed).tables


def bring(home, tables, folder):
    return import_paths(home, [write_table([f], TABLES[n], folder) for n, f in tables.items()])
