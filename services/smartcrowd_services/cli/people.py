"""Commands that link people to their posts, and that forget them."""

import shlex
import sys
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer, confirm

from smartcrowd.errors import InputError
from smartcrowd_services.cli import options
from smartcrowd_services.cli.output import say, say_json, say_table

if TYPE_CHECKING:
    from smartcrowd_services.runtime.home import Home
    from smartcrowd_services.runtime.questions import Questions

commands = Typer()


@commands.command()
def link(
    who: Annotated[
        str | None, Argument(help="A participant or a team id. With none, suggests links.")
    ] = None,
    handles: Annotated[list[str] | None, Argument(metavar="[HANDLE]...")] = None,
    remove: Annotated[bool, Option("--remove", help="Untie these handles.")] = False,
    season: options.SeasonName = None,
    as_json: options.AsJson = False,
) -> None:
    """Tie authors' handles to a team, for one season."""
    home, questions = options.ask(season)
    if who is None:
        return _suggest(home, questions, as_json=as_json)
    if not handles:
        raise InputError(f"Give the handles to link to {who}.")
    linked = _link(home, questions.season, who, handles, remove=remove)
    if as_json:
        return say_json({"participant": who, "handles": linked}, questions)
    return say(f"{who}: {', '.join(linked) or 'no handles'}")


@commands.command()
def forget(
    participant: Annotated[str, Argument(help="A participant, a handle or a team id.")],
    unseen: Annotated[
        bool, Option("--unseen", help="Keep out someone of whom nothing is stored yet.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Erase a person for good, and never fetch or import them again."""
    from smartcrowd.events.live_outputs import Erased
    from smartcrowd_services.cli.progress import open_home
    from smartcrowd_services.runtime.forgetting import forget_job, is_known

    home = open_home()
    if not (unseen or is_known(home.store, participant)):
        raise InputError(
            f"Nothing is stored about {participant[:60]!r}. Check the spelling, or add --unseen "
            "to keep them out all the same."
        )
    erased = home.result(forget_job(home.store, participant), Erased)
    if as_json:
        return say_json(erased)
    if erased.rows:
        say_table(["table", "rows erased"], [(name, f"{n:,}") for name, n in erased.rows.items()])
    return say(
        "Forgotten. Results will be computed afresh. Backups and exports are yours to erase."
    )


def _suggest(home: Home, questions: Questions, *, as_json: bool) -> None:
    from smartcrowd.events.jobs.ingestion import SuggestLinks
    from smartcrowd_services.runtime.following import profile_names

    job = SuggestLinks(questions.catalog, questions.season, profile_names(home.store))
    suggestions = home.result(job, list)
    if as_json:
        return say_json({"suggestions": suggestions}, questions)
    if not suggestions:
        say("No manager shares a unique full name with an author of ten or more FPL posts.")
    for one in suggestions:
        say(f"{one.name} ({one.participant}) may be {one.handle}, with {one.posts} FPL posts.")
        if not sys.stdin.isatty():
            words = ["--season", questions.season or "none", "--", one.participant, one.handle]
            say(f"  To confirm: smartcrowd link {shlex.join(words)}")
        elif confirm("  Link them?"):
            _link(home, questions.season, one.participant, [one.handle])
    return None


def _link(
    home: Home, season: str, who: str, handles: list[str], *, remove: bool = False
) -> list[str]:
    from smartcrowd.events.jobs.ingestion import LinkHandles
    from smartcrowd_services.runtime.staging import new_request

    return home.result(LinkHandles(who, tuple(handles), season, new_request(), remove), list)
