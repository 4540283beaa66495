"""The Flask application."""

from flask import Flask
from jinja2 import StrictUndefined

from smartcrowd_services.gateway import problems, safety
from smartcrowd_services.gateway.api import api
from smartcrowd_services.gateway.board import Boards
from smartcrowd_services.gateway.context import Gateway
from smartcrowd_services.gateway.health import health
from smartcrowd_services.gateway.hosting import Hosting
from smartcrowd_services.gateway.pages import pages
from smartcrowd_services.gateway.rates import Rates
from smartcrowd_services.runtime.home import Home


def create_app(home: Home, hosting: Hosting | None = None) -> Flask:
    app = Flask(__name__)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    held = Gateway(home, hosting or Hosting.from_environment(), Boards(home.store), Rates())
    app.extensions["smartcrowd"] = held
    safety.protect(app, held)
    app.register_error_handler(Exception, problems.respond_to)
    for blueprint in (health, api, pages):
        app.register_blueprint(blueprint)
    return app
