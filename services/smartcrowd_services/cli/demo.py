"""The command that shows the whole product on a simulated season."""

import os
import shlex
import sys
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from smartcrowd.errors import InputError
from smartcrowd_services.cli import processes
from smartcrowd_services.cli.output import say, warn

if TYPE_CHECKING:
    from smartcrowd.simulation.season import Simulation
    from smartcrowd_services.runtime.home import Home

_UNTIL_DEADLINE = timedelta(days=2)

commands = Typer()


@commands.command()
def demo(
    out: Annotated[
        Path, Option(metavar="DIR", file_okay=False, help="The folder for all that it makes.")
    ] = Path("smartcrowd-demo"),
    serve: Annotated[bool, Option("--serve", help="Then serve its pages, until Ctrl-C.")] = False,
    port: processes.Port = 8000,
) -> None:
    """Simulate a season in a home of its own, run everything, and show the results."""
    from smartcrowd_services.cli.data import import_paths, write_simulation
    from smartcrowd_services.cli.progress import open_home

    if out.is_dir() and any(out.iterdir()) and not (out / "data" / "README.txt").is_file():
        raise InputError(f"{out} is not empty, and its files could be lost. Name a new folder.")
    warn("Simulating a season. None of these people, players or posts is real.")
    simulation, now = _season_under_way()
    write_simulation(simulation, out / "data")
    (out / "clock").write_text(now.isoformat())
    variables = {"SMARTCROWD_HOME": out / "home", "SMARTCROWD_CLOCK_FILE": out / "clock"}
    _use_only(variables)
    home = open_home()
    import_paths(home, [out / "data"])
    _run_and_show(home, out / "study")
    if serve:
        return _serve(home, port)
    prefix = " ".join(f"{name}={shlex.quote(str(path))}" for name, path in variables.items())
    say("For its pages and its ballot, run the demo again with --serve. To score its advice:")
    return say(f"  {prefix} smartcrowd replay")


def _season_under_way() -> tuple[Simulation, datetime]:
    """A simulated season, and a time at which all of it is known and its last round is open."""
    import polars as pl

    from smartcrowd.simulation.season import simulate

    simulation = simulate(participants=150, posts=7_500, rounds=20)
    now = max(simulation.tables["rounds"]["deadline"]) - _UNTIL_DEADLINE
    already = pl.col("time").clip(upper_bound=now - timedelta(minutes=1))
    tables = {
        name: table.with_columns(already) if "time" in table else table
        for name, table in simulation.tables.items()
    }
    return replace(simulation, tables=tables), now


def _use_only(variables: dict[str, Path]) -> None:
    """Simulated data must never reach the user's own database, queue or webhook."""
    for name in [name for name in os.environ if name.startswith("SMARTCROWD_")]:
        del os.environ[name]
    os.environ.update({name: str(path.absolute()) for name, path in variables.items()})


def _run_and_show(home: Home, folder: Path) -> None:
    from smartcrowd.backtest.results import Backtest
    from smartcrowd.events.outputs import Ranked
    from smartcrowd.fpl.advice.answer import advise
    from smartcrowd.study.findings import Study
    from smartcrowd_services.cli.advice import show_advice
    from smartcrowd_services.cli.crowds import show_backtest
    from smartcrowd_services.runtime.questions import Questions

    questions = Questions(home.store)
    goals = questions.everything() | {"study": questions.study()}
    del goals["replay"]  # It is a season's worth of advice, and would double the wait.
    home.wait(home.submit(goals))
    home.result(questions.study(), Study).write(folder)
    show_backtest(home.result(questions.backtest(), Backtest), questions)
    say()
    ranked = home.result(questions.advice(), Ranked)
    show_advice(advise(ranked.ranking), ranked.sources, questions)
    say(f"\nThe report on both papers' experiments is {folder / 'report.html'}")


def _serve(home: Home, port: int) -> None:
    from smartcrowd.store.members import issue_link
    from smartcrowd.store.site import issue_token
    from smartcrowd_services.gateway.options import SiteOptions

    # Nobody here is real, so there is nobody to hide.
    SiteOptions(show_people=True, publish_hours=7 * 24).save(home.store)
    address = f"http://127.0.0.1:{port}"
    _, token = issue_link(home.store, "visitor", "Visitor")
    say(f"\nThe pages:     {address}\nYour ballot:   {address}/ballot/{token}")
    if sys.stdout.isatty():  # Anything else may be a log.
        say(f"Host's token:  {issue_token(home.store, 'host-token')}")
    sys.stdout.flush()
    processes.serve(port=port)
