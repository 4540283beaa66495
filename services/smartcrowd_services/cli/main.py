"""The `smartcrowd` command. Each command imports what it needs, so that `--help` is quick."""

import atexit
import gc
import logging
import sys

import typer

from smartcrowd.errors import InputError, RunError
from smartcrowd_services.cli import (
    advice,
    crowds,
    data,
    demo,
    hosting,
    live,
    processes,
    status,
    strategies,
    study,
    upkeep,
)
from smartcrowd_services.cli.output import warn

app = typer.Typer(
    help="Whom to captain in Fantasy Premier League, from a small, well-chosen crowd.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    # Typer would import pydantic to check an unset --help, and so slow `status` by a quarter.
    context_settings={"default_map": {"help": False, "status": {"help": False}}},
)
for group in (
    demo,
    advice,
    live,
    data,
    status,
    crowds,
    study,
    strategies,
    processes,
    hosting,
    upkeep,
):
    app.add_typer(group.commands)


def main() -> None:
    # Imports make many objects and no garbage, and would spend a fifth of their time looking.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Users are told what failed. The services, which want tracebacks too, set up their own logs.
    logging.getLogger().addHandler(logging.NullHandler())
    try:
        app()
    except InputError as error:
        warn(f"Error: {error}")
        sys.exit(2)
    except (RunError, OSError) as error:
        warn(f"Error: {error}")
        sys.exit(1)
    except Exception as error:
        from sqlalchemy.exc import DBAPIError

        from smartcrowd.store.database import explain

        if not isinstance(error, DBAPIError):
            raise
        warn(f"Error: {explain(error)}")
        sys.exit(1)
