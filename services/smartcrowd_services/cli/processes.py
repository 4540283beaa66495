"""Commands that keep running."""

import shutil
import socket
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal, get_args

from typer import Argument, Exit, Option, Typer

from smartcrowd.errors import InputError
from smartcrowd_services.runtime.config import REDIS_LINK, Config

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
    from smartcrowd_services.runtime.scheduler import schedule

    schedule(_start("scheduler"))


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
    config = _start("up")
    if config.broker_url:
        raise Exit(supervise(commands, {}))
    # A socket in a private folder, so that nobody else can reach this Redis.
    with TemporaryDirectory(prefix="smartcrowd-") as folder:
        address, link = Path(folder, REDIS_LINK), config.home / REDIS_LINK
        commands = {"redis": _redis(address)} | commands
        link.unlink(missing_ok=True)
        link.symlink_to(address)
        code = supervise(commands, {"SMARTCROWD_BROKER_URL": f"redis+socket://{address}"})
        link.unlink(missing_ok=True)
    raise Exit(code)


@commands.command()
def health(name: Annotated[Literal[Worker, "scheduler"], Argument()]) -> None:
    """Exit with 0 if the scheduler, or a worker on this host, is at work."""
    from smartcrowd_services.runtime.health import check_health

    check_health(Config.from_environment(), name)


def _start(process: str) -> Config:
    """Checks the configuration and the store before anything is left running."""
    from smartcrowd.store.store import open_store
    from smartcrowd_services.runtime.logs import log_as_json

    config = Config.from_environment()
    # Neither a connection nor a library that has started its threads would survive a fork.
    open_store(config.home, config.database_url).close()
    log_as_json(process)
    return config


def _front(host: str, port: int) -> dict[str, list[str]]:
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), port)[0]
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        raise InputError(
            f"Cannot listen on {host}:{port}: {error}. Choose another --host or --port."
        ) from None
    return {
        "gateway": [*_SELF, "serve", "--alone", "--host", host, "--port", str(port)],
        "scheduler": [*_SELF, "scheduler"],
    }


def _redis(address: Path) -> list[str]:
    program = shutil.which("redis-server")
    if program is None:
        raise InputError(
            "redis-server was not found. Install it (apt-get install redis-server, or brew install "
            "redis), or set SMARTCROWD_BROKER_URL to a Redis of your own."
        )
    # Nothing needs saving: the sweep sends again whatever Redis forgets.
    quiet = ["--save", "", "--loglevel", "warning"]
    return [program, "--port", "0", "--unixsocket", str(address), *quiet]


def _scaling(text: str) -> tuple[str, int]:
    name, _, count = text.partition("=")
    if name not in get_args(Worker) or not count.isdecimal() or int(count) > _MOST_WORKERS:
        raise InputError(
            f"--scale takes a worker and a count from 0 to {_MOST_WORKERS}, such as "
            f"classification=3, not {text!r}. The workers are {', '.join(get_args(Worker))}."
        )
    return name, int(count)
