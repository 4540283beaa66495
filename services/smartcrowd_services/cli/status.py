"""The command that shows what is stored and what is under way."""

from typer import Typer

from smartcrowd_services.cli.options import AsJson
from smartcrowd_services.cli.output import say, say_json, say_points, say_table

_RUNS_SHOWN = 8

commands = Typer()


@commands.command()
def status(as_json: AsJson = False) -> None:
    """Show what is stored, the latest runs, and any queue that has no worker."""
    from smartcrowd.events import reports
    from smartcrowd.events.tables import State
    from smartcrowd.store.catalog import UNNAMED_SEASON, read_catalog
    from smartcrowd.store.store import open_store
    from smartcrowd_services.runtime.config import Config

    config = Config.from_environment()
    store = open_store(config.home, config.database_url)
    catalog = read_catalog(store)
    runs = reports.recent_runs(store, limit=_RUNS_SHOWN)
    problems = _queue_problems(config.broker_url) if config.broker_url else []
    if runs and runs[0].state == State.FAILED:
        problems += reports.failures(store, runs[0].id)
    tables, seasons = catalog.rows(), catalog.seasons()
    if as_json:
        return say_json({"tables": tables, "seasons": seasons, "runs": runs, "problems": problems})

    say(f"Home: {config.home}")
    if tables:
        say(f"Seasons: {', '.join(season or UNNAMED_SEASON for season in seasons) or '-'}")
        say_table(["table", "rows"], [(name, f"{rows:,}") for name, rows in tables.items()])
    else:
        say("Nothing is stored yet. Try `smartcrowd demo`, or `smartcrowd import PATH`.")
    if runs:
        rows = [(r.id, r.state, f"{r.submitted:%F %T}", ", ".join(r.goals)) for r in runs]
        say_table(["run", "state", "submitted (UTC)", "goals"], rows)
    return say_points(problems)


def _queue_problems(broker_url: str) -> list[str]:
    from smartcrowd_services.runtime.queues import Queues

    states = Queues(broker_url).states()
    if states is None:
        return ["Redis cannot be reached at SMARTCROWD_BROKER_URL. Runs will wait for it."]
    return [
        f"The {name} queue has no worker. Start one with `smartcrowd worker {name}`."
        for name, state in states.items()
        if not state.attended
    ]
