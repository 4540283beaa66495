"""The Redis queues: one for each worker, carrying nothing but steps' keys."""

import logging
import socket
from collections.abc import Iterable
from dataclasses import dataclass

from celery import Celery
from kombu import Exchange, Queue
from kombu.exceptions import OperationalError
from redis import RedisError

from smartcrowd.events.jobs import WORKERS
from smartcrowd.events.steps import Message

TASK = "smartcrowd.step"
_EXCHANGE = Exchange("smartcrowd", type="direct")
_UNREACHABLE = (OperationalError, RedisError, OSError)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class QueueState:
    depth: int
    #: The hosts of the workers that are listening.
    hosts: frozenset[str]

    @property
    def attended(self) -> bool:
        return bool(self.hosts)


class Queues:
    def __init__(self, broker_url: str, *, worker: str | None = None) -> None:
        self.app = Celery("smartcrowd", set_as_current=False)
        self.app.conf.update(
            # Plain broker_url would give way to another project's CELERY_BROKER_URL.
            broker_read_url=broker_url,
            broker_write_url=broker_url,
            task_queues=[Queue(name, _EXCHANGE, routing_key=name) for name in WORKERS],
            task_default_queue=WORKERS[0],
            accept_content=["json"],
            task_ignore_result=True,
            # A busy worker must not hold messages that an idle one could take.
            task_acks_late=True,
            worker_prefetch_multiplier=1,
            # Sending fails fast, whether Redis is dead or frozen. The sweep sends again.
            task_publish_retry=False,
            broker_transport_options={
                "socket_timeout": 1,
                "socket_connect_timeout": 1,
                "max_retries": 0,
                "client_name": f"{_client_prefix(worker or 'client')}{socket.gethostname()}",
            },
            broker_connection_retry_on_startup=True,
            broker_connection_max_retries=None,
            worker_cancel_long_running_tasks_on_connection_loss=False,
            worker_enable_remote_control=False,
        )

    def send(self, messages: Iterable[Message]) -> None:
        try:
            for message in messages:
                self.app.send_task(TASK, [message.key], queue=message.worker)
        except _UNREACHABLE as error:
            log.warning("Redis is out of reach, so steps will be sent later: %s", error)

    def states(self) -> dict[str, QueueState] | None:
        """Each queue's state, or None if Redis cannot be reached."""
        try:
            with self.app.connection_for_read() as connection:
                redis = connection.default_channel.client
                database = str(redis.client_info()["db"])
                clients = [
                    found["name"] for found in redis.client_list() if found["db"] == database
                ]
                return {
                    name: QueueState(redis.llen(name), _hosts(name, clients)) for name in WORKERS
                }
        except _UNREACHABLE:
            return None


def _client_prefix(worker: str) -> str:
    return f"smartcrowd-{worker}@"


def _hosts(worker: str, clients: list[str]) -> frozenset[str]:
    prefix = _client_prefix(worker)
    return frozenset(name.removeprefix(prefix) for name in clients if name.startswith(prefix))
