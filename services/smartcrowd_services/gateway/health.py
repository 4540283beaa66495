"""What a supervisor or a monitor asks."""

import time
from functools import lru_cache

from flask import Blueprint, Response, jsonify
from prometheus_client import CONTENT_TYPE_LATEST

from smartcrowd_services.gateway.context import gateway
from smartcrowd_services.runtime.home import Home
from smartcrowd_services.runtime.metrics import metrics_text

health = Blueprint("health", __name__)


@health.get("/healthz")
def alive() -> Response:
    return jsonify(status="ok")


@health.get("/readyz")
def ready() -> Response:
    """Without Redis, reads still work and writes are still kept, so only the database decides."""
    home = gateway().home
    with home.store.engine.connect() as connection:
        connection.exec_driver_sql("SELECT 1")
    broker = "none" if home.queues is None else "up" if home.queues.states() else "down"
    return jsonify(status="degraded" if broker == "down" else "ok", database="up", broker=broker)


@health.get("/metrics")
def metrics() -> Response:
    text = _metrics_at(gateway().home, int(time.time()))
    return Response(text, content_type=CONTENT_TYPE_LATEST)


@lru_cache(1)
def _metrics_at(home: Home, _second: int) -> bytes:
    """Anyone may ask, and it reads every step, so an answer lasts a second."""
    return metrics_text(home)
