"""One Celery worker, on one queue."""

import logging
import math
import os
import sys
import warnings
from functools import cache

from celery import signals
from celery.exceptions import CPendingDeprecationWarning, SecurityWarning
from kombu.transport import redis, virtual
from sqlalchemy.exc import DBAPIError

from smartcrowd.store.database import explain
from smartcrowd.store.store import Store, open_store
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.execution import execute
from smartcrowd_services.runtime.queues import TASK, Queues

#: A pool process that has grown past this is replaced after its step, to give the memory back.
_RECYCLE_KIB = 1 << 20

log = logging.getLogger(__name__)


class _SelfMendingQoS(redis.QoS):  # type: ignore[misc]
    """Frees a message's place even if Redis is away when it is acknowledged.

    kombu 5.7 keeps the place taken. A worker with only one would never ask for another message,
    and so never notice that it has to reconnect.
    """

    def ack(self, delivery_tag: str) -> None:
        try:
            super().ack(delivery_tag)
        except Exception:
            virtual.QoS.ack(self, delivery_tag)
            raise


def work(name: str, config: Config, broker_url: str, *, concurrency: int) -> int:
    """Serves a queue until told to stop, and gives the exit code."""
    redis.Channel.QoS = _SelfMendingQoS
    queues = Queues(broker_url, worker=name)
    # Leases, not Redis, bring back a dead worker's step. This only clears out its message.
    queues.app.conf.broker_transport_options |= {
        "visibility_timeout": 3 * config.lease.total_seconds(),
        "unacked_restore_interval": config.lease.total_seconds(),
        "unacked_restore_throttle": 1,
        "unacked_mutex_expire": math.ceil(config.lease.total_seconds()),
    }

    # Opened in each child, after the fork.
    @cache
    def store() -> Store:
        return open_store(config.home, config.database_url)

    def step(key: str) -> None:
        try:
            queues.send(execute(store(), key, config.lease))
        except DBAPIError as error:
            log.warning("%s The sweep will resume the step.", explain(error), extra={"step": key})

    queues.app.task(name=TASK)(step)
    queues.app.set_current()
    _keep_to_our_logs()
    worker = queues.app.Worker(
        queues=[name],
        hostname=f"{name}-{os.getpid()}@%h",
        concurrency=concurrency,
        max_memory_per_child=_RECYCLE_KIB,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    worker.start()
    return int(worker.exitcode or 0)


def _keep_to_our_logs() -> None:
    # Celery leaves logging alone if anyone listens for this.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    # Its warning about root is for pickled messages, which are refused here.
    warnings.simplefilter("ignore", SecurityWarning)
    warnings.simplefilter("ignore", CPendingDeprecationWarning)
    # It writes its farewells straight to standard output.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
