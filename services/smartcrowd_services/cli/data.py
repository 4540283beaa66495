"""Commands that bring data in and take it out."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from smartcrowd.errors import InputError
from smartcrowd_services.cli.options import AsJson
from smartcrowd_services.cli.output import say, say_json, say_table, warn

if TYPE_CHECKING:
    from smartcrowd.events.outputs import Imported
    from smartcrowd.simulation.season import Simulation
    from smartcrowd_services.runtime.home import Home

Folder = Annotated[Path, Argument(metavar="DIR", file_okay=False)]

#: The posts that `train` was given are no table, but an export needs them for the same results.
_EXAMPLES = "strategy-examples.csv"

commands = Typer()


@commands.command("import")
def import_(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Files or folders.")],
    table: Annotated[str | None, Option(help="The table, if a file's name does not say.")] = None,
    season: Annotated[str | None, Option(help="The season of rows that name none.")] = None,
    as_json: AsJson = False,
) -> None:
    """Read files into the store. If one is bad, nothing is stored."""
    from smartcrowd_services.cli.progress import open_home

    imported = import_paths(open_home(), paths, table=table, season=season)
    for note in imported.notes:
        warn(note)
    if as_json:
        return say_json(imported)
    counts = (imported.read, imported.added, imported.corrected)
    rows = [(name, *(f"{count.get(name, 0):,}" for count in counts)) for name in imported.read]
    return say_table(["table", "rows read", "new", "corrected"], sorted(rows))


def import_paths(
    home: Home, paths: list[Path], *, table: str | None = None, season: str | None = None
) -> Imported:
    from smartcrowd.events.jobs.classification import AdoptExamples
    from smartcrowd.events.outputs import Imported
    from smartcrowd_services.files.discovery import data_files
    from smartcrowd_services.runtime.staging import import_job, new_request, stage

    files = {path: stage(home.store, path) for path in data_files(paths)}
    examples = [files.pop(path) for path in list(files) if path.name == _EXAMPLES]
    imported = home.result(import_job(files.values(), table=table, season=season), Imported)
    for file in examples:
        home.output(AdoptExamples(file, "default", 0, new_request()))
        imported.notes.append(f"This home now learns its strategies from {file.name}.")
    return imported


@commands.command()
def export(folder: Folder) -> None:
    """Write every table as CSV that `import` reads back, and spreadsheets open safely."""
    from smartcrowd.store.catalog import Shard, read_catalog
    from smartcrowd.store.frames import read_shard, scan
    from smartcrowd.tables.schema import TABLES
    from smartcrowd.tables.spreadsheet import spreadsheet_safe
    from smartcrowd_services.cli.progress import open_home
    from smartcrowd_services.files.writing import write_table

    store = open_home().store
    catalog = read_catalog(store)
    _make_empty(folder)
    for name, table in TABLES.items():
        if parts := catalog.of(name):
            frames = (scan(store, table, [part]).collect() for part in parts)
            say(str(write_table(frames, table, folder)))
    for part in catalog.of("examples"):
        examples = spreadsheet_safe(read_shard(store, Shard(part.digest)))
        examples.write_csv(folder / _EXAMPLES, include_bom=True)
        say(str(folder / _EXAMPLES))


@commands.command()
def simulate(
    folder: Folder,
    effect: Annotated[
        Literal["planted", "none"],
        Option(help="Whether people who write alike make the same mistakes."),
    ] = "planted",
    participants: int = 300,
    posts: int = 15_000,
    rounds: int = 38,
    strength: Annotated[float, Option(help="The size of the mistakes that groups share.")] = 1.0,
    turnout: Annotated[float, Option(help="The share who cast a ballot each round.")] = 0.3,
    seed: int = 0,
) -> None:
    """Write a simulated season, with every table."""
    from smartcrowd.simulation import season

    simulation = season.simulate(
        effect=effect,
        strength=strength,
        participants=participants,
        posts=posts,
        rounds=rounds,
        turnout=turnout,
        seed=seed,
    )
    write_simulation(simulation, folder)
    say(f"Wrote a simulated season to {folder}. Next: smartcrowd import {folder}")


def write_simulation(simulation: Simulation, folder: Path) -> None:
    from smartcrowd.tables.schema import TABLES
    from smartcrowd_services.files.writing import write_table

    label = folder / "README.txt"
    notice = "Simulated by `smartcrowd simulate`. None of these people, players or posts is real.\n"
    if not (label.is_file() and label.read_bytes() == notice.encode()):
        _make_empty(folder)
    label.write_text(notice)
    for name, frame in simulation.tables.items():
        write_table(frame.iter_slices(250_000), TABLES[name], folder)


def _make_empty(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise InputError(f"{folder} is not empty, and its files could be lost. Name a new folder.")
