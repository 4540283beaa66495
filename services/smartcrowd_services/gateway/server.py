"""Serves the gateway with gunicorn. This process forks, so heavy imports wait for its workers."""

import logging
import sys
import threading
import time
from dataclasses import replace
from typing import TYPE_CHECKING

from gunicorn.app.base import BaseApplication

from smartcrowd.store.site import issue_token, site_value
from smartcrowd.store.store import open_store
from smartcrowd_services.gateway.hosting import Hosting
from smartcrowd_services.runtime.config import Config

if TYPE_CHECKING:
    from flask import Flask

    from smartcrowd_services.runtime.home import Home

_COUNT_SECONDS = 5

log = logging.getLogger(__name__)


def serve(config: Config, host: str, port: int) -> None:
    host = f"[{host}]" if ":" in host and "[" not in host else host
    hosting = Hosting.from_environment()
    hosting = replace(hosting, allowed_hosts=(*hosting.allowed_hosts, host))
    settings = {
        "bind": f"{host}:{port}",
        "workers": hosting.processes,
        "threads": 8,
        "graceful_timeout": 5,
        # A busy machine may take this long over a worker's imports.
        "timeout": 120,
        "loglevel": "warning",
        # It would be made outside the home.
        "control_socket_disable": True,
        "when_ready": lambda _: _welcome(config, hosting, f"http://{host}:{port}"),
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in settings.items():
                self.cfg.set(name, value)

        def load(self) -> "Flask":
            return _load(config, hosting)

    Server().run()


def _welcome(config: Config, hosting: Hosting, address: str) -> None:
    lines = [f"SmartCrowd is at {hosting.public_url or address}"]
    store = open_store(config.home, config.database_url)
    if not (hosting.host_token or site_value(store, "host-token")):
        # Anything but a terminal may be a log.
        lines.append(
            f"The host's token, which is shown only this once: {issue_token(store, 'host-token')}"
            if sys.stdout.isatty()
            else "The host has no token yet. `smartcrowd token` issues one."
        )
    store.engine.dispose()
    print(*lines, sep="\n", flush=True)


def _load(config: Config, hosting: Hosting) -> "Flask":
    from smartcrowd_services.gateway.app import create_app
    from smartcrowd_services.runtime.home import Home

    home = Home(config)
    if home.queues:
        threading.Thread(target=_keep_counting, args=[home], daemon=True).start()
    return create_app(home, hosting)


def _keep_counting(home: "Home") -> None:
    """There may be workers but no scheduler, and what was accepted must still reach them."""
    from smartcrowd_services.runtime.ballot_box import count_ballots

    while True:
        time.sleep(_COUNT_SECONDS)
        try:
            home.sweep()
            count_ballots(home)
        except Exception:
            log.exception("counting failed")
