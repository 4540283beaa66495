"""Commands that keep running."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal, get_args

from typer import Argument, Exit, Option, Typer

from smartcrowd.errors import InputError
from smartcrowd_services.cli.output import warn
from smartcrowd_services.runtime.config import Config

Worker = Literal["ingestion", "embedding", "classification", "clustering", "evaluation"]
Host = Annotated[str, Option(help="The address to listen on.")]
Port = Annotated[int, Option(min=1, max=65535)]

_SELF = [sys.executable, "-m", "smartcrowd_services"]
_MOST_WORKERS = 64

commands = Typer()


@commands.command()
def worker(
    name: Annotated[Worker, Argument(help="The queue to serve.")],
    concurrency: Annotated[int, Option(min=1, max=_MOST_WORKERS, help="Steps at once.")] = 1,
) -> None:
    """Run one worker."""
    from smartcrowd_services.runtime.worker import work

    config = _start(name)
    if config.broker_url is None:
        raise InputError("A worker needs Redis: set SMARTCROWD_BROKER_URL, or use `smartcrowd up`.")
    raise Exit(work(name, config, config.broker_url, concurrency=concurrency))


@commands.command()
def scheduler() -> None:
    """Recompute as data arrives, and pick up dropped work."""
    from smartcrowd_services.runtime.home import Home
    from smartcrowd_services.runtime.scheduler import schedule

    schedule(Home(_start("scheduler")))


@commands.command()
def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    alone: Annotated[bool, Option("--alone", hidden=True)] = False,
) -> None:
    """Serve the pages and the API."""
    if alone or Config.from_environment().broker_url:
        from smartcrowd_services.gateway import server

        return server.serve(_start("gateway"), host, port)
    from smartcrowd_services.runtime.supervisor import supervise

    # With no workers, a scheduler does the work beside the gateway, so that no request waits.
    _start("serve")
    raise Exit(supervise(_front(host, port), {}))


@commands.command()
def up(
    scale: Annotated[
        list[str] | None, Option(metavar="WORKER=N", help="Such as classification=3.")
    ] = None,
    host: Host = "127.0.0.1",
    port: Port = 8000,
) -> None:
    """Run Redis, the five workers, the scheduler and the gateway, until Ctrl-C."""
    from smartcrowd_services.runtime.supervisor import supervise

    counts = dict.fromkeys(get_args(Worker), 1) | dict(map(_scaling, scale or []))
    commands = _front(host, port) | {
        f"{name}-{number + 1}": [*_SELF, "worker", name]
        for name, count in counts.items()
        for number in range(count)
    }
    if _start("up").broker_url:
        raise Exit(supervise(commands, {}))
    # A socket in a private folder, so that nobody else can reach this Redis.
    with TemporaryDirectory(prefix="smartcrowd-") as folder:
        socket = Path(folder, "redis.sock")
        commands = {"redis": _redis(socket)} | commands
        warn(
            f"To send other commands' work here, set SMARTCROWD_BROKER_URL=redis+socket://{socket}"
        )
        raise Exit(supervise(commands, {"SMARTCROWD_BROKER_URL": f"redis+socket://{socket}"}))


def _start(process: str) -> Config:
    """Checks the configuration and the store before anything is left running."""
    from smartcrowd.store.store import open_store
    from smartcrowd_services.runtime.logs import log_as_json

    config = Config.from_environment()
    # Neither a connection nor a library that has started its threads would survive a fork.
    open_store(config.home, config.database_url).engine.dispose()
    log_as_json(process)
    return config


def _front(host: str, port: int) -> dict[str, list[str]]:
    return {
        "gateway": [*_SELF, "serve", "--alone", "--host", host, "--port", str(port)],
        "scheduler": [*_SELF, "scheduler"],
    }


def _redis(socket: Path) -> list[str]:
    program = shutil.which("redis-server")
    if program is None:
        raise InputError(
            "redis-server was not found. Install it (apt-get install redis-server, or brew install "
            "redis), or set SMARTCROWD_BROKER_URL to a Redis of your own."
        )
    # Nothing needs saving: the sweep sends again whatever Redis forgets.
    quiet = ["--save", "", "--loglevel", "warning"]
    return [program, "--port", "0", "--unixsocket", str(socket), *quiet]


def _scaling(text: str) -> tuple[str, int]:
    name, _, count = text.partition("=")
    if name not in get_args(Worker) or not count.isdecimal() or int(count) > _MOST_WORKERS:
        raise InputError(
            f"--scale takes a worker and a count from 0 to {_MOST_WORKERS}, such as "
            f"classification=3, not {text!r}. The workers are {', '.join(get_args(Worker))}."
        )
    return name, int(count)
