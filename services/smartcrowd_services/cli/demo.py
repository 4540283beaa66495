"""The command that shows the whole product on a simulated season."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from smartcrowd_services.cli.output import say, warn

commands = Typer()


@commands.command()
def demo(
    out: Annotated[
        Path, Option(file_okay=False, help="The folder for its data and its home.")
    ] = Path("smartcrowd-demo"),
) -> None:
    """Simulate a season in a home of its own, run everything, and print the advice."""
    from smartcrowd.backtest.results import Backtest
    from smartcrowd.events.outputs import Ranked
    from smartcrowd.fpl.advice.answer import advise
    from smartcrowd.simulation.season import simulate
    from smartcrowd_services.cli.advice import show_advice
    from smartcrowd_services.cli.crowds import show_backtest
    from smartcrowd_services.cli.data import import_paths, write_simulation
    from smartcrowd_services.cli.progress import open_home
    from smartcrowd_services.runtime.config import Config
    from smartcrowd_services.runtime.questions import Questions

    warn("Simulating a season. None of these people, players or posts is real.")
    write_simulation(simulate(participants=200, posts=10_000), out / "data")
    home = open_home(Config((out / "home").absolute()))
    import_paths(home, [out / "data"])
    questions = Questions(home.store)
    show_backtest(home.result(questions.backtest(), Backtest), questions)
    say()
    ranked = home.result(questions.advice(), Ranked)
    show_advice(advise(ranked.ranking), ranked.sources, questions)
    say(f"\nExplore it further: SMARTCROWD_HOME={home.config.home} smartcrowd --help")
