"""Commands that give advice, and that put it to the test."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from smartcrowd_services.cli import options, output
from smartcrowd_services.cli.output import number, say, say_points, say_table

if TYPE_CHECKING:
    import polars as pl

    from smartcrowd.fpl.advice.answer import Advice
    from smartcrowd_services.runtime.questions import Questions

_SOURCES_SHOWN = 5

commands = Typer()


@commands.command()
def captain(
    squad: Annotated[
        str | None, Option(metavar="NAMES", help="Your players, separated by commas.")
    ] = None,
    entry: Annotated[
        str | None, Option(metavar="ID", help="Your FPL team, whose squad is fetched.")
    ] = None,
    sold: Annotated[
        str | None, Option("--out", metavar="NAMES", help="Sold since the last deadline.")
    ] = None,
    bought: Annotated[
        str | None, Option("--in", metavar="NAMES", help="Bought since the last deadline.")
    ] = None,
    live: Annotated[bool, Option("--live", help="First fetch from FPL whatever is stale.")] = False,
    gameweek: options.Gameweek = None,
    stance: Annotated[
        Literal["points", "protect", "chase"],
        Option(help="Go for points, protect your rank, or chase the leaders."),
    ] = "points",
    rivals: Annotated[
        str | None, Option(metavar="IDS", help="Participants to protect against, or to chase.")
    ] = None,
    method: options.MethodName = None,
    season: options.SeasonName = None,
    preset: options.Preset = None,
    embedder: options.Embedder = None,
    seed: options.Seed = None,
    changes: options.Changes = None,
    as_json: options.AsJson = False,
) -> None:
    """Whom to captain, as of now or of a past deadline."""
    from smartcrowd.events.outputs import Ranked
    from smartcrowd.fpl.advice.answer import advise
    from smartcrowd.fpl.advice.squads import rival_ownership
    from smartcrowd.store.frames import read_season
    from smartcrowd_services.cli.squads import Manager
    from smartcrowd_services.runtime.plain import plain
    from smartcrowd_services.runtime.track_record import record_if_live

    manager = Manager(squad, entry, sold, bought)
    home, questions = options.ask(season, preset, embedder, seed, changes)
    questions = manager.prepare(home, questions, live=live, is_dated=bool(gameweek or season))
    ranked = home.result(questions.advice(gameweek, method), Ranked)
    # An experiment is no part of the track record.
    if not (gameweek or method or preset or embedder or seed or changes):
        record_if_live(home.store, ranked.ranking)
    held = None
    if rivals:
        picks = read_season(home.store, questions.catalog, questions.season, ("rounds", "picks"))
        held = rival_ownership(picks, ranked.ranking, options.listed(rivals))
    players, caveats = manager.squad(home, questions, ranked.ranking)
    advice = advise(ranked.ranking, squad=players, stance=stance, rivals=held)
    advice = replace(advice, reasons=(*advice.reasons, *caveats))
    if as_json:
        extra = {"gameweek": advice.round, "votes": plain(ranked.sources)}
        return output.say_json(plain(advice) | extra, questions)
    return show_advice(advice, ranked.sources, questions)


def show_advice(advice: Advice, sources: pl.DataFrame, questions: Questions) -> None:
    from smartcrowd_services.runtime import clock

    names = {player.player: player.name for player in advice.ranking}
    output.say_heading(f"Gameweek {advice.round}", questions)
    if advice.deadline:
        passed = ", which has passed" if advice.deadline < clock.now() else ""
        say(f"Deadline {advice.deadline:%a %d %b %Y %H:%M} UTC{passed}")
    say()
    say(f"Captain  {names[advice.captain]}  ({advice.call})")
    say(f"Vice     {names[advice.vice] if advice.vice else '-'}")
    say_table(
        ["player", "vote", "expected points", "basis", "fixtures", "flags"],
        [
            (
                player.name,
                f"{player.share:.0%}",
                number(player.expected_points, ".1f"),
                player.basis,
                player.opponents,
                ", ".join(player.flags),
            )
            for player in advice.ranking
        ],
    )
    say_points(advice.reasons)
    posts = sources.filter(player=advice.captain).drop_nulls("post")
    shown = posts.head(_SOURCES_SHOWN).select("participant", "post").iter_rows()
    if links := ", ".join(f"{who} ({post})" for who, post in shown):
        more = f", and {len(posts) - _SOURCES_SHOWN} more" if len(posts) > _SOURCES_SHOWN else ""
        say_points([f"Posts for {names[advice.captain]}: {links}{more}."])


@commands.command()
def replay(
    scoring: Annotated[
        Literal["plain", "official"],
        Option(help="`official` lets the vice take over, and counts Triple Captain."),
    ] = "plain",
    method: options.MethodName = None,
    season: options.SeasonName = None,
    preset: options.Preset = None,
    embedder: options.Embedder = None,
    seed: options.Seed = None,
    changes: options.Changes = None,
    as_json: options.AsJson = False,
) -> None:
    """Give the advice for each past deadline, and score it."""
    from smartcrowd.fpl.advice.replay import Replay

    home, questions = options.ask(season, preset, embedder, seed, changes)
    result = home.result(questions.replay(method, scoring), Replay)
    if as_json:
        return output.say_json(result, questions)
    output.say_heading("Replay", questions)
    say_table(
        ["gameweek", "captain", "points"],
        [(week.gameweek, week.name, f"{week.points:g}") for week in result.weeks],
    )
    say(f"The advice scored {result.score:.2f} a week ({scoring} scoring).")
    return say_table(
        ["against", "weeks", "its score", "the advice", "lead", "95% interval"],
        [
            (
                rival.name,
                rival.weeks,
                f"{rival.score:.2f}",
                f"{rival.advice_score:.2f}",
                f"{rival.advice_lead.difference:+.2f}",
                output.interval(rival.advice_lead.low, rival.advice_lead.high),
            )
            for rival in filter(None, [*result.baselines, result.own_picks])
        ],
    )


@commands.command()
def refit(file: Annotated[Path, Argument(dir_okay=False, help="Where to write them.")]) -> None:
    """Fit the points model's coefficients on every stored season."""
    from smartcrowd.fpl.market import model
    from smartcrowd.store.catalog import read_catalog
    from smartcrowd.store.frames import read_season
    from smartcrowd_services.cli.progress import open_home

    store = open_home().store
    catalog = read_catalog(store)
    names = [name for name in catalog.seasons() if catalog.of("market", name)]
    file.write_text(model.refit([read_season(store, catalog, name) for name in names]))
    say(f"Fitted on {', '.join(names)}, and written to {file}.")
