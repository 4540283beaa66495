"""The one polite HTTP client, through which every outside service is reached."""

import json
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version
from typing import Any, Self

import httpx
import tenacity

from smartcrowd.errors import InputError

Params = Mapping[str, str | int]

_MOST_REDIRECTS = 3
_BACKOFF = tenacity.wait_exponential_jitter(max=30)


class ServiceError(Exception):
    """A request failed. ``status`` is None, and ``body`` empty, if there was no error reply.

    Messages name the service and never the address, since a webhook's address is its secret.
    """

    def __init__(self, message: str, status: int | None = None, body: bytes = b"") -> None:
        super().__init__(message)
        self.status = status
        self.body = body


class PermanentError(ServiceError):
    """Asking again will not help."""


class PassingError(ServiceError):
    """The service is down or unreachable. ``retry_after`` is the seconds that it asked for."""

    retry_after: float | None = None


class ThrottledError(PassingError):
    """The service wants fewer requests."""


@dataclass(frozen=True)
class Reply:
    headers: httpx.Headers
    body: bytes


class HttpClient:
    """Sends requests to one ``service``, which is named in errors.

    ``before_request`` runs before every attempt and redirect: a shared rate limit blocks there.
    A service that asks for a pause of more than ``longest_wait`` seconds gets no more attempts,
    and the error tells the caller when to come back.
    """

    def __init__(
        self,
        service: str,
        *,
        timeout: float = 30,
        max_bytes: int = 20_000_000,
        attempts: int = 4,
        longest_wait: float = 60,
        before_request: Callable[[], object] = lambda: None,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self.service = service
        self._timeout = timeout
        self._max_bytes = max_bytes
        self._before_request = before_request
        self._retrying = tenacity.Retrying(
            stop=lambda state: (
                state.attempt_number >= attempts or state.upcoming_sleep > longest_wait
            ),
            wait=lambda state: _asked_pause(state) or _BACKOFF(state),
            sleep=sleep,
            reraise=True,
        )
        agent = f"SmartCrowd/{version('smartcrowd')}"
        self._client = httpx.Client(
            timeout=timeout, headers={"User-Agent": agent, "Accept-Encoding": "gzip"}
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._client.close()

    def get(self, url: str, params: Params | None = None, *, accept: str = "*/*") -> Reply:
        request = self._request("GET", url, params, headers={"Accept": accept})
        retrying = self._retrying.copy(retry=tenacity.retry_if_exception_type(PassingError))
        return retrying(self._send, request)

    def get_json(self, url: str, params: Params | None = None) -> Any:
        return self.decode(self.get(url, params, accept="application/json"))

    def post_json(self, url: str, body: object) -> Reply:
        """Tries again only when the service cannot have acted, so nothing is posted twice."""
        retrying = self._retrying.copy(retry=tenacity.retry_if_exception(was_not_acted_on))
        return retrying(self._send, self._request("POST", url, None, json=body))

    def decode(self, reply: Reply) -> Any:
        try:
            return json.loads(reply.body)
        except ValueError, RecursionError:
            # Maintenance pages and captive portals answer 200 with HTML.
            raise PassingError(f"{self.service} sent a reply that is not JSON.") from None

    def _request(self, method: str, url: str, params: Params | None, **rest: Any) -> httpx.Request:
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL:
            address = httpx.URL()
        # httpx escapes what cannot be part of a host name, where it might have refused it.
        if address.scheme not in ("http", "https") or not address.host or "%" in address.host:
            raise InputError(f"The address of {self.service} must be a full http(s):// address.")
        address = address.copy_merge_params(params) if params else address
        return self._client.build_request(method, address, **rest)

    def _send(self, request: httpx.Request) -> Reply:
        for _ in range(_MOST_REDIRECTS + 1):
            self._before_request()
            response, body = self._exchange(request)
            if response.is_success:
                return Reply(response.headers, body)
            onward = response.next_request
            if onward is None:
                raise self._refusal(response, body)
            if onward.method != request.method or _origin(onward) != _origin(request):
                break
            request = onward
        raise PermanentError(
            f"{self.service} has moved: its redirect was not followed. Set its new address.",
            response.status_code,
        )

    def _exchange(self, request: httpx.Request) -> tuple[httpx.Response, bytes]:
        try:
            response = self._client.send(request, stream=True)
            try:
                return response, self._read(response)
            finally:
                response.close()
        except httpx.RequestError as error:
            problem = type(error).__name__
            raise PassingError(f"{self.service} did not answer ({problem}).") from error

    def _read(self, response: httpx.Response) -> bytes:
        # Other encodings can swell a single chunk past any limit before it is counted.
        if response.headers.get("Content-Encoding", "gzip").lower() not in ("gzip", "identity"):
            raise PermanentError(f"{self.service} replied in an encoding that was not asked for.")
        # httpx times each read, so a trickle would never end without a limit on the whole body.
        give_up_at = time.monotonic() + self._timeout
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > self._max_bytes:
                raise PermanentError(f"{self.service} sent over {self._max_bytes:,} bytes.")
            if time.monotonic() > give_up_at:
                raise PassingError(f"{self.service} took over {self._timeout:g} seconds to reply.")
        return bytes(body)

    def _refusal(self, response: httpx.Response, body: bytes) -> ServiceError:
        status = response.status_code
        message = f"{self.service} answered {status} {httpx.codes.get_reason_phrase(status)}."
        if status not in (408, 429) and not response.is_server_error:
            return PermanentError(message, status, body)
        error = (ThrottledError if status == 429 else PassingError)(message, status, body)
        error.retry_after = _seconds_until(response.headers.get("Retry-After", ""))
        return error


def _origin(request: httpx.Request) -> tuple[str, bytes]:
    return request.url.scheme, request.url.netloc


def was_not_acted_on(error: BaseException) -> bool:
    never_sent = isinstance(error.__cause__, httpx.ConnectError | httpx.ConnectTimeout)
    return isinstance(error, PassingError) and (never_sent or error.status in (429, 503))


def _asked_pause(state: tenacity.RetryCallState) -> float | None:
    error = state.outcome and state.outcome.exception()
    return error.retry_after if isinstance(error, PassingError) else None


def _seconds_until(retry_after: str) -> float | None:
    """Reads a Retry-After header, which holds either seconds or a date."""
    if retry_after.replace(".", "", 1).isdecimal():
        return float(retry_after)
    date = parsedate_tz(retry_after)
    return max(0, mktime_tz(date) - time.time()) if date and date[0] <= 9999 else None
