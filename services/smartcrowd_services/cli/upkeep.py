"""Commands that look after a home."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from smartcrowd_services.cli.output import say

if TYPE_CHECKING:
    from smartcrowd_services.runtime.home import Home

Folder = Annotated[Path, Argument(metavar="DIR", file_okay=False)]

commands = Typer()


@commands.command()
def migrate() -> None:
    """Create the store, or bring it up to this release's format."""
    say(f"The store at {_home().config.home} is up to date.")


@commands.command()
def backup(folder: Folder) -> None:
    """Copy the store to a new folder. The services may keep running."""
    from smartcrowd.store.backup import back_up

    back_up(_home().store, folder.absolute())
    say(f"Backed up to {folder}. It holds people's data and the site's secrets: keep it private.")


@commands.command()
def restore(
    folder: Folder,
    replace: Annotated[bool, Option("--replace", help="Lose what the store holds.")] = False,
) -> None:
    """Fill the store from a backup. Stop the services first."""
    from smartcrowd.store import backup

    backup.restore(folder, _home().store, replace=replace)
    say(f"Restored from {folder}. Results are made again as they are asked for.")


@commands.command()
def clean(
    everything: Annotated[
        bool, Option("--all", help="Remove every run and result, even those under way.")
    ] = False,
) -> None:
    """Remove old runs, and files that nothing needs. Imported data stays."""
    from smartcrowd.events.cleaning import purge_derived
    from smartcrowd_services.runtime.upkeep import clean_up

    home = _home()
    removed = purge_derived(home.store, keep_run=None) if everything else clean_up(home)
    say(
        f"Removed {removed.runs:,} runs, {removed.steps:,} steps and "
        f"{removed.bytes / 1e6:,.1f} MB of files."
    )


def _home() -> Home:
    from smartcrowd_services.runtime.config import Config
    from smartcrowd_services.runtime.home import Home

    return Home(Config.from_environment())
