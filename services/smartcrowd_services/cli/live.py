"""Commands that follow a live season."""

import re
from collections import Counter
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from smartcrowd.errors import InputError, RunError
from smartcrowd_services.cli import people
from smartcrowd_services.cli.options import AsJson
from smartcrowd_services.cli.output import say, say_json, say_table, warn

if TYPE_CHECKING:
    from smartcrowd.events.live_outputs import Fetched
    from smartcrowd.store.follows import Follow
    from smartcrowd.store.store import Store
    from smartcrowd_services.runtime.home import Home

Kind = Literal["league", "team", "panel", "bluesky"]
Names = Annotated[
    list[str] | None,
    Argument(metavar="[ID]...", help="Ids or page addresses, or Bluesky handles."),
]
_PANEL_SIZE = 30
_TERMS = "FPL's terms forbid automated extraction and commercial use of its data: see docs/live.md."
_BLUESKY_NAME = r"(?:\S*/profile/)?@?((?:[a-z0-9-]+\.)+[a-z0-9-]+|did:[a-z]+:[\w.:%-]+)/?"

commands = Typer()
commands.add_typer(people.commands)


@commands.command()
def follow(
    kind: Annotated[Kind | None, Argument(help="With none, lists what is followed.")] = None,
    names: Names = None,
    top: Annotated[
        int | None, Option(min=1, help="So many teams from the top, or seats on the panel.")
    ] = None,
    now: Annotated[
        bool, Option("--fetch/--no-fetch", help="Fetch at once, or leave it to the scheduler.")
    ] = True,
    as_json: AsJson = False,
) -> None:
    """Follow a league, teams, a ready panel of proven managers, or Bluesky authors."""
    from smartcrowd.events.jobs.ingestion import StartFollowing
    from smartcrowd_services.cli.progress import open_home
    from smartcrowd_services.runtime.staging import new_request

    follows = _follows(kind, names, top) if kind else ()
    home = open_home()
    if follows:
        if kind != "bluesky":
            warn(_TERMS)
        for described in home.result(StartFollowing(follows, new_request()), list):
            warn(f"Following {described}.")
        if now:
            _finish(catch_up(home))
    _list(home.store, as_json=as_json)


@commands.command()
def unfollow(kind: Kind, names: Names = None) -> None:
    """Stop following. What was fetched is kept."""
    from smartcrowd.store.follows import list_follows, remove_follow
    from smartcrowd_services.cli.progress import open_home

    unwanted = set(map(str, _follows(kind, names)))
    store = open_home().store
    followed = [one for one in list_follows(store) if str(one) in unwanted]
    if unknown := unwanted - set(map(str, followed)):
        raise InputError(f"{min(unknown)} is not followed. `smartcrowd follow` lists what is.")
    for one in followed:
        remove_follow(store, one)
        say(f"No longer following {one}.")


@commands.command()
def fetch(as_json: AsJson = False) -> None:
    """Bring the game, and all that is followed, up to date. It resumes where it was stopped."""
    from smartcrowd.fpl.live.timetable import FRESH
    from smartcrowd.store.fetching import update_fetching
    from smartcrowd_services.cli.progress import open_home
    from smartcrowd_services.runtime import clock

    home = open_home()
    update_fetching(home.store, wanted=clock.now() - FRESH)
    fetched = catch_up(home)
    if as_json:
        say_json(fetched)
    elif tables := sorted({*fetched.added, *fetched.corrected}):
        counts = (fetched.added, fetched.corrected)
        rows = [(name, *(f"{one.get(name, 0):,}" for one in counts)) for name in tables]
        say_table(["table", "new", "changed"], rows)
    elif not fetched.problem:
        say("Everything is up to date.")
    _finish(fetched)


def catch_up(home: Home, *, most_turns: int | None = None) -> Fetched:
    """Takes turns until nothing is left or a service fails, and adds up what they brought."""
    from smartcrowd.events.live_outputs import Fetched
    from smartcrowd_services.runtime.following import fetch_job, rollover_notice

    added: Counter[str] = Counter()
    corrected: Counter[str] = Counter()
    for turns in count(1):
        turn = home.result(fetch_job(home.store), Fetched)
        added.update(turn.added)
        corrected.update(turn.corrected)
        for note in turn.notes:
            warn(note)
        if not turn.left or (turn.problem and not turn.added) or turns == most_turns:
            break
        warn(f"About {turn.left:,} requests to go. Ctrl-C loses nothing.")
    if notice := rollover_notice(home.store):
        warn(notice)
    return replace(turn, added=dict(added), corrected=dict(corrected))


def _finish(fetched: Fetched) -> None:
    if fetched.problem:
        raise RunError(f"{fetched.problem} What came is kept, and `smartcrowd fetch` resumes.")


def _follows(kind: Kind, names: list[str] | None, top: int | None = None) -> tuple[Follow, ...]:
    from smartcrowd.fpl.live.teams import read_number
    from smartcrowd.store.follows import MOST_TEAMS, Follow

    if top and kind not in ("league", "panel"):
        raise InputError("--top is for a league or the panel.")
    if top and top > MOST_TEAMS:
        raise InputError(f"--top can be at most {MOST_TEAMS:,}.")
    if kind == "panel":
        if names:
            raise InputError("The panel takes no id. Give its size with --top.")
        return (Follow(kind, top=top or _PANEL_SIZE),)
    if not names:
        raise InputError(f"Say which: {kind} {'HANDLE' if kind == 'bluesky' else 'ID'}.")
    ids = (_handle(name) if kind == "bluesky" else read_number(name, kind) for name in names)
    return tuple(Follow(kind, name, top=top) for name in dict.fromkeys(ids))


def _handle(typed: str) -> str:
    if not (found := re.fullmatch(_BLUESKY_NAME, typed.strip().lower()[:300])):
        raise InputError(f"{typed[:60]!r} is not a Bluesky handle, such as name.bsky.social.")
    return found[1]


def _list(store: Store, *, as_json: bool) -> None:
    from smartcrowd.store.fetching import read_fetching
    from smartcrowd.store.follows import list_follows, teams_of
    from smartcrowd_services.runtime.following import rollover_notice

    state, notice = read_fetching(store), rollover_notice(store)
    follows = [
        {"kind": one.kind, "name": one.name or None, "season": one.season or None, "top": one.top}
        | {"teams": sum(team.seated for team in teams_of(store, one)) if one.season else None}
        for one in list_follows(store)
    ]
    if as_json:
        standing = {"next_fetch": state.due, "problem": state.problem, "notice": notice}
        return say_json({"follows": follows} | standing)
    if not follows:
        return say("Nothing is followed. Try `smartcrowd follow league ID`, or `follow panel`.")
    say_table(list(follows[0]), [list(row.values()) for row in follows])
    if any(row["kind"] == "panel" and not row["teams"] for row in follows):
        say("The panel fills from the overall standings, which are empty until gameweek 1.")
    for line in filter(None, [state.problem, notice]):
        say(line)
    due = f"at {state.due:%a %d %b %H:%M} UTC" if state.due else "at once"
    return say(f"While `smartcrowd up` runs, it fetches next {due}.")
