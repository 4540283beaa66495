"""Serves the gateway with gunicorn. This process forks, so heavy imports wait for its workers."""

import logging
import threading
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from smartcrowd.store.site import issue_token, site_value
from smartcrowd.store.store import open_store
from smartcrowd.store.tokens import TOKEN
from smartcrowd_services.gateway.hosting import Hosting
from smartcrowd_services.runtime.config import Config

if TYPE_CHECKING:
    from flask import Flask

    from smartcrowd_services.runtime.home import Home

_COUNT_SECONDS = 5
_TERMINAL = Path("/dev/tty")

log = logging.getLogger(__name__)


def serve(config: Config, host: str, port: int) -> None:
    """Serves until a signal stops it. Call it before polars has been used in this process."""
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
        "logger_class": _Log,
        # Whoever could reach that socket could command the server.
        "control_socket_disable": True,
        "when_ready": lambda _: _welcome(config, hosting, f"http://{host}:{port}"),
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in settings.items():
                self.cfg.set(name, value)

        def load(self) -> Flask:
            return _load(config, hosting)

    Server().run()


class _Log(Logger):  # type: ignore[misc]
    """Gunicorn's messages join ours. They may quote a path, and so a member's token."""

    def setup(self, cfg: object) -> None:
        self.error_log.propagate = True
        self.error_log.addFilter(_hide_tokens)


def _hide_tokens(record: logging.LogRecord) -> bool:
    record.msg, record.args = TOKEN.sub("[token]", record.getMessage()), ()
    return True


def _welcome(config: Config, hosting: Hosting, address: str) -> None:
    log.info("SmartCrowd is at %s", hosting.public_url or address)
    with closing(open_store(config.home, config.database_url)) as store:
        if hosting.host_token or site_value(store, "host-token"):
            return
        try:
            # Both of our own outputs may lead to a log.
            with _TERMINAL.open("w") as terminal:
                token = issue_token(store, "host-token")
                terminal.write(f"\nThe host's token, shown only this once: {token}\n\n")
        except OSError:
            log.warning("The host has no token yet. `smartcrowd token` issues one.")


def _load(config: Config, hosting: Hosting) -> Flask:
    from smartcrowd_services.gateway.app import create_app
    from smartcrowd_services.runtime.home import Home

    home = Home(config)
    if home.queues:
        threading.Thread(target=_keep_counting, args=[home], daemon=True).start()
    return create_app(home, hosting)


def _keep_counting(home: Home) -> None:
    """There may be workers but no scheduler, and what was accepted must still reach them."""
    from smartcrowd_services.runtime.ballot_box import count_ballots

    while True:
        time.sleep(_COUNT_SECONDS)
        try:
            home.sweep()
            count_ballots(home)
        except Exception:
            log.exception("counting failed")
