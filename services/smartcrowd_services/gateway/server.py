"""Serves the gateway with gunicorn."""

from flask import Flask
from gunicorn.app.base import BaseApplication

from smartcrowd_services.gateway.app import create_app
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.home import Home


def serve(config: Config, host: str, port: int) -> None:
    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            self.cfg.set("bind", f"{host}:{port}")
            self.cfg.set("threads", 8)

        def load(self) -> Flask:
            return create_app(Home(config))

    Server().run()
