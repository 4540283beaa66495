"""Commands for the host of the pages."""

from typing import Annotated

from typer import Argument, Option, Typer

from smartcrowd.errors import InputError
from smartcrowd_services.cli.output import say, warn
from smartcrowd_services.runtime.config import Config, variable

commands = Typer()


@commands.command()
def token() -> None:
    """Issue a new token for the host. The one before it stops working."""
    from smartcrowd.store.site import issue_token
    from smartcrowd.store.store import open_store

    if variable("HOST_TOKEN"):
        raise InputError("SMARTCROWD_HOST_TOKEN is the host's token. Change or unset that instead.")
    config = Config.from_environment()
    say(issue_token(open_store(config.home, config.database_url), "host-token"))


@commands.command()
def invite(
    participant: Annotated[
        str | None, Argument(help="A participant's id. [default: make the join link]")
    ] = None,
    name: Annotated[str | None, Option(help="What the ballot page calls them.")] = None,
) -> None:
    """Issue the join link, or one member's own link. The one before it stops working."""
    from smartcrowd.store.members import issue_link
    from smartcrowd.store.site import issue_token
    from smartcrowd.store.store import open_store
    from smartcrowd_services.gateway.hosting import Hosting

    config, address = Config.from_environment(), Hosting.from_environment().public_url
    store = open_store(config.home, config.database_url)
    if address is None:
        address = "http://127.0.0.1:8000"
        warn("SMARTCROWD_PUBLIC_URL is not set, so this link works only on this machine.")
    if participant:
        say(f"{address}/ballot/{issue_link(store, participant, name)[1]}")
    else:
        say(f"{address}/join/{issue_token(store, 'join-token')}")
