"""The outside services, each behind one rate limit that every process shares."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any

from smartcrowd.errors import InputError
from smartcrowd.store.answers import Answer, Question, Rows, keep_answer
from smartcrowd.store.pace import hold_back, take_slot
from smartcrowd.store.store import Store
from smartcrowd_services.http_client import HttpClient, Params, PassingError, ServiceError
from smartcrowd_services.post_formats.base import MALFORMED
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.config import positive_number, variable

FPL_URL = "https://fantasy.premierleague.com/api"
BLUESKY_URL = "https://public.api.bsky.app"
#: A longer pause is not spent in a worker. The turn ends, and a later one takes up the work.
_LONGEST_WAIT = 15
_LONGEST_PAUSE = 24 * 3600


class UnavailableError(ServiceError):
    """The whole service is closed for now, so no other request is worth making."""


class Service:
    def __init__(self, store: Store, name: str, url: str) -> None:
        self.name = name
        self._store = store
        self._url = url.rstrip("/")
        self._gap = 1 / positive_number("REQUESTS_PER_SECOND", 1)
        self._client = HttpClient(
            name,
            timeout=positive_number("REQUEST_TIMEOUT_SECONDS", 20),
            attempts=2,
            longest_wait=_LONGEST_WAIT,
            before_request=self._wait_for_slot,
            sleep=self._pause_everyone,
        )

    def get(self, path: str, params: Params | None = None) -> Any:
        try:
            body = self._client.get_json(f"{self._url}/{path}", params)
        except PassingError as error:
            if error.status not in (429, 503):
                raise
            self._pause_everyone(error.retry_after or 0)
            raise UnavailableError(str(error), error.status) from None
        if isinstance(body, str):
            raise UnavailableError(f"{self.name} is being updated.")
        return body

    def find(self, path: str, params: Params | None = None, *, absent: int = 404) -> Any:
        """None if there is no such thing, which the service says with the status ``absent``."""
        try:
            return self.get(path, params)
        except ServiceError as error:
            # A page of HTML says that the path is unknown, which is true of no one team.
            if error.status == absent and not error.body.lstrip().startswith(b"<"):
                return None
            raise

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Blames the service for a reply of the wrong shape."""
        try:
            yield
        except InputError:
            raise
        except MALFORMED as error:
            raise PassingError(f"{self.name} sent a reply that could not be read.") from error

    def close(self) -> None:
        self._client.close()

    def _wait_for_slot(self) -> None:
        while wait := take_slot(self._store, self.name, time.time(), gap=self._gap):
            if wait > _LONGEST_WAIT + self._gap:
                raise UnavailableError(f"{self.name} has asked for a pause: {wait:.0f} s are left.")
            time.sleep(wait)

    def _pause_everyone(self, seconds: float) -> None:
        hold_back(self._store, self.name, time.time() + min(seconds, _LONGEST_PAUSE))


@dataclass(frozen=True)
class Request:
    service: Service
    question: Question
    make: Callable[[], object]


@dataclass(frozen=True)
class Sources:
    store: Store
    fpl: Service
    bluesky: Service
    #: What the user should hear of, though nothing failed.
    notes: list[str] = field(default_factory=list)

    def keep(self, question: Question, detail: object = None, rows: Rows | None = None) -> None:
        keep_answer(self.store, Answer(question, clock.now(), detail), rows)


@contextmanager
def open_sources(store: Store) -> Iterator[Sources]:
    """A failure of a service that is not dealt with ends the step, and is not tried again."""
    with (
        closing(Service(store, "FPL", variable("FPL_URL") or FPL_URL)) as fpl,
        closing(Service(store, "Bluesky", variable("BLUESKY_URL") or BLUESKY_URL)) as bluesky,
    ):
        try:
            yield Sources(store, fpl, bluesky)
        except ServiceError as error:
            raise InputError(f"{error} Try again in a few minutes.") from None
