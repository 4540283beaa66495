"""The Flask application."""

from flask import Flask, Response, abort, jsonify, url_for

from smartcrowd.events import reports
from smartcrowd_services.runtime.home import Home
from smartcrowd_services.runtime.plain import plain
from smartcrowd_services.runtime.questions import Questions


def create_app(home: Home) -> Flask:
    app = Flask(__name__)

    @app.get("/healthz")
    def health() -> Response:
        return jsonify(status="ok")

    @app.post("/api/v1/runs")
    def start_run() -> tuple[Response, int, dict[str, str]]:
        run = home.submit(Questions(home.store).everything())
        return show_run(run), 202, {"Location": url_for("show_run", run=run)}

    @app.get("/api/v1/runs/<run>")
    def show_run(run: str) -> Response:
        found = reports.find_run(home.store, run) or abort(404)
        return jsonify(plain(found) | {"steps": plain(reports.steps_of(home.store, run))})

    return app
