"""Commands that choose crowds and compare them."""

from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from smartcrowd.errors import MissingInputError
from smartcrowd_services.cli import options, output
from smartcrowd_services.cli.output import say, say_points, say_table

if TYPE_CHECKING:
    from smartcrowd.backtest.results import Backtest
    from smartcrowd_services.runtime.questions import Questions

_LEGEND = (
    "`beats` is the share of individuals who did worse than the method.",
    "A verdict allows for the many methods compared, so it asks for more than the interval does.",
)

commands = Typer()


@commands.command()
def run(
    season: options.SeasonName = None,
    preset: options.Preset = None,
    embedder: options.Embedder = None,
    seed: options.Seed = None,
    changes: options.Changes = None,
    as_json: options.AsJson = False,
) -> None:
    """Bring every stale step up to date, and wait."""
    from smartcrowd.events import reports

    home, questions = options.ask(season, preset, embedder, seed, changes)
    if not questions.catalog.parts:
        raise MissingInputError("Nothing is stored yet. Start with `smartcrowd import PATH`.")
    goals = questions.everything()
    run = home.submit(goals)
    home.wait(run)
    outcomes = dict.fromkeys(goals, "up to date")
    for goal in goals:
        try:
            reports.result_of(home.store, run, goal)
        except MissingInputError as reason:
            outcomes[goal] = f"skipped: {reason}"
    if as_json:
        steps = reports.steps_of(home.store, run)
        return output.say_json({"run": run, "goals": outcomes, "steps": steps}, questions)
    output.say_heading(f"Run {run}", questions)
    return say_points(f"{goal}: {outcome}" for goal, outcome in outcomes.items())


@commands.command()
def backtest(
    size: Annotated[int | None, Option(help="Seats in each crowd. [default: 6 or more]")] = None,
    season: options.SeasonName = None,
    preset: options.Preset = None,
    embedder: options.Embedder = None,
    seed: options.Seed = None,
    changes: options.Changes = None,
    as_json: options.AsJson = False,
) -> None:
    """Compare ways of choosing a crowd, on the picks of past rounds."""
    from smartcrowd.backtest.results import Backtest

    changes = [*(changes or []), *([f"crowds.size={size}"] if size is not None else [])]
    home, questions = options.ask(season, preset, embedder, seed, changes)
    result = home.result(questions.backtest(), Backtest)
    (output.say_json if as_json else show_backtest)(result, questions)


def show_backtest(result: Backtest, questions: Questions) -> None:
    digits = 4 if abs(result.individual_mean) < 1 else 2
    output.say_heading("Backtest", questions)
    say(
        f"{result.rounds} rounds, {result.participants:,} participants, median turnout "
        f"{result.turnout.median:,.0f}. An individual's mean is {result.individual_mean:.4f} "
        f"({result.measure}; {'higher' if result.higher_is_better else 'lower'} is better)."
    )
    say_table(
        ["method", "size", "score", "beats", "vs random", "95% interval", "P(win)", "verdict"],
        [
            (
                row.name,
                f"{row.size:,}",
                f"{row.score:.4f}",
                f"{row.beats_share:.0%}",
                f"{row.vs_random.difference:+.{digits}f}",
                output.interval(row.vs_random.low, row.vs_random.high, f"+.{digits}f"),
                f"{row.p_win:.0%}",
                row.verdict,
            )
            for row in result.methods
        ],
    )
    by_reason: dict[str, list[str]] = {}
    for skipped in result.skipped:
        by_reason.setdefault(skipped.reason, []).append(skipped.name)
    say_points([*_LEGEND, *result.notes])
    say_points(f"Skipped {', '.join(names)}: {reason}" for reason, names in by_reason.items())


@commands.command()
def crowd(
    gameweek: options.Gameweek = None,
    season: options.SeasonName = None,
    preset: options.Preset = None,
    embedder: options.Embedder = None,
    seed: options.Seed = None,
    changes: options.Changes = None,
    as_json: options.AsJson = False,
) -> None:
    """Show the clusters, the words that mark them, and who holds a seat."""
    from smartcrowd.events.outputs import Portrait

    home, questions = options.ask(season, preset, embedder, seed, changes)
    portrait = home.result(questions.crowd(gameweek), Portrait)
    if as_json:
        return output.say_json(portrait, questions)
    output.say_heading(f"The crowd for round {portrait.round}", questions)
    rows = [
        (
            cluster,
            len(people),
            " ".join(people.filter("seated")["participant"]),
            ", ".join(portrait.words.filter(cluster=cluster)["word"].head(8)),
        )
        for (cluster,), people in portrait.people.sort("cluster").group_by("cluster")
    ]
    say_table(["cluster", "people", "seated", "words"], sorted(rows))
    types = portrait.people["type"].drop_nulls().value_counts().sort("type").iter_rows()
    return say("Strategy types: " + ", ".join(f"{count} {name}" for name, count in types))
