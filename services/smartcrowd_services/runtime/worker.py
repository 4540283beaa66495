"""One Celery worker, on one queue."""

import os
from functools import cache

from smartcrowd.store.store import Store, open_store
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.execution import execute
from smartcrowd_services.runtime.queues import TASK, Queues


def work(name: str, config: Config, broker_url: str, *, concurrency: int) -> int:
    """Serves a queue until told to stop, and gives the exit code."""
    queues = Queues(broker_url, worker=name)

    # Opened in each child, after the fork.
    @cache
    def store() -> Store:
        return open_store(config.home, config.database_url)

    def step(key: str) -> None:
        queues.send(execute(store(), key, config.lease))

    queues.app.task(name=TASK)(step)
    queues.app.set_current()
    worker = queues.app.Worker(
        queues=[name],
        hostname=f"{name}-{os.getpid()}@%h",
        concurrency=concurrency,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    worker.start()
    return int(worker.exitcode or 0)
