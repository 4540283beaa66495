"""The command that runs the papers' studies."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from smartcrowd_services.cli import options, output
from smartcrowd_services.cli.output import say, say_points

if TYPE_CHECKING:
    from smartcrowd.study.findings import Study
    from smartcrowd_services.runtime.questions import Questions

commands = Typer()


@commands.command()
def study(
    out: Annotated[
        Path, Option(metavar="DIR", file_okay=False, help="The folder for the report.")
    ] = Path("smartcrowd-study"),
    graph: Annotated[
        Path | None, Option(help="An RDF file. [default: the season's players and clubs]")
    ] = None,
    season: options.SeasonName = None,
    preset: options.Preset = None,
    embedder: options.Embedder = None,
    seed: options.Seed = None,
    changes: options.Changes = None,
    as_json: options.AsJson = False,
) -> None:
    """Run both papers' experiments, and write report.html with its figures and tables."""
    from smartcrowd.study.findings import Study
    from smartcrowd_services.runtime.staging import stage

    home, questions = options.ask(season, preset, embedder, seed, changes)
    out.mkdir(parents=True, exist_ok=True)
    result = home.result(questions.study(stage(home.store, graph) if graph else None), Study)
    result.write(out)
    if as_json:
        return say(result.files["results.json"])
    return show_study(result, out, questions)


def show_study(result: Study, folder: Path, questions: Questions) -> None:
    output.say_heading("Study", questions)
    if len({each.answer for each in result.answers}) == 1:
        say_points([f"Every research question: {result.answers[0].answer}"])
    else:
        say_points(f"{each.name}. {each.question} {each.answer}" for each in result.answers)
    if result.skipped:
        names = ", ".join(each.name for each in result.skipped)
        say_points([f"Not run, for reasons that the report gives: {names}."])
    say(f"\nThe report is {folder / 'report.html'}")
