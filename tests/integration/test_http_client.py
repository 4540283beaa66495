import gzip
import json
import socket
import threading
import time
from email.utils import formatdate

import pytest

from smartcrowd.errors import InputError
from smartcrowd_services.http_client import (
    HttpClient,
    PassingError,
    PermanentError,
    ServiceError,
    ThrottledError,
)
from tests.loopback import Answer, serving


@pytest.fixture
def pauses():
    return []


@pytest.fixture
def client(pauses):
    with HttpClient("The service", attempts=3, max_bytes=1_000, sleep=pauses.append) as client:
        yield client


def answering(*answers):
    """Serves these answers in turn, and the last one from then on."""
    waiting = list(answers)
    return serving(lambda _: waiting.pop(0) if len(waiting) > 1 else waiting[0])


def test_json_is_fetched_with_a_name_and_with_parameters_kept_as_text(client):
    with answering(Answer({"ok": 1})) as (url, requests):
        assert client.get_json(f"{url}/a?key=1", {"q": "x&y=Ø #"}) == {"ok": 1}
    assert requests[0].query == {"key": "1", "q": "x&y=Ø #"}
    assert requests[0].headers["User-Agent"].startswith("SmartCrowd/")


def test_a_passing_failure_is_retried_with_growing_pauses(client, pauses):
    with answering(Answer(status=503), Answer(status=500), Answer([])) as (url, _):
        assert client.get_json(url) == []
    assert 1 <= pauses[0] <= 2 <= pauses[1]


@pytest.mark.parametrize(
    ("status", "kind", "attempts"),
    [(404, PermanentError, 1), (429, ThrottledError, 3), (503, PassingError, 3)],
)
def test_failures_are_told_apart_without_showing_the_address(client, status, kind, attempts):
    with answering(Answer(b"why", status)) as (url, requests), pytest.raises(ServiceError) as info:
        client.get(f"{url}/secret")
    assert (type(info.value), info.value.status, info.value.body) == (kind, status, b"why")
    assert len(requests) == attempts
    assert "secret" not in str(info.value)


@pytest.mark.parametrize(("header", "least", "most"), [("7", 7, 7), ("7.5", 7.5, 7.5), ("?", 1, 2)])
def test_retry_after_sets_the_pause(client, pauses, header, least, most):
    with answering(Answer(b"", 429, {"Retry-After": header}), Answer()) as (url, _):
        client.get(url)
    assert least <= pauses[0] <= most


def test_a_long_retry_after_is_left_to_the_caller(client, pauses):
    tomorrow = {"Retry-After": formatdate(time.time() + 86_400, usegmt=True)}
    with answering(Answer(b"", 429, tomorrow)) as (url, _), pytest.raises(ThrottledError) as info:
        client.get(url)
    assert info.value.retry_after == pytest.approx(86_400, rel=0.01)
    assert pauses == []


def test_the_hook_runs_before_every_attempt_and_redirect():
    seen = []
    answers = Answer(status=500), Answer(b"", 301, {"Location": "/new"}), Answer(b"here")
    with (
        answering(*answers) as (url, requests),
        HttpClient("S", before_request=lambda: seen.append(len(requests)), sleep=float) as client,
    ):
        assert client.get(url).body == b"here"
    assert seen == [0, 1, 2]


def test_a_redirect_to_another_server_is_not_followed(client):
    with (
        answering(Answer()) as (elsewhere, strays),
        answering(Answer(b"", 302, {"Location": elsewhere})) as (url, _),
        pytest.raises(PermanentError, match="redirect"),
    ):
        client.get(url)
    assert strays == []


@pytest.mark.parametrize(("send", "sent"), [("get", 4), ("post_json", 1)])
def test_a_redirect_neither_loops_nor_drops_a_posts_body(client, send, sent):
    loop = Answer(b"", 302, {"Location": "/again"})
    with answering(loop) as (url, requests), pytest.raises(PermanentError, match="redirect"):
        getattr(client, send)(url, {"a": 1})
    assert len(requests) == sent


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (Answer(bytes(1_001)), "over 1,000 bytes"),
        (Answer(gzip.compress(bytes(100_000)), headers={"Content-Encoding": "gzip"}), "over 1,000"),
        (Answer(b"x", headers={"Content-Encoding": "zstd"}), "encoding"),
    ],
)
def test_a_reply_that_is_or_may_be_too_large_is_refused(client, answer, message):
    with answering(answer) as (url, _), pytest.raises(PermanentError, match=message):
        client.get(url)


@pytest.mark.parametrize("drip", [b"", b"."])
def test_a_silent_or_trickling_service_times_out(drip):
    done = threading.Event()
    endless = (drip for _ in iter(lambda: done.wait(0.01), True))
    with (
        answering(Answer(endless)) as (url, _),
        HttpClient("S", timeout=0.1, attempts=1) as client,
    ):
        try:
            with pytest.raises(PassingError):
                client.get(url)
        finally:
            done.set()


def test_a_page_in_place_of_json_is_a_passing_failure(client):
    with answering(Answer(b"<html>")) as (url, _), pytest.raises(PassingError, match="not JSON"):
        client.get_json(url)


def test_a_post_is_repeated_only_if_it_was_not_acted_on(client):
    answers = Answer(status=429), Answer(status=500), Answer()
    with answering(*answers) as (url, requests), pytest.raises(PassingError, match="500"):
        client.post_json(url, {"text": "hello"})
    assert [json.loads(request.body) for request in requests] == [{"text": "hello"}] * 2


def test_a_refused_connection_is_retried(client, pauses):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with pytest.raises(PassingError, match="did not answer"):
            client.post_json(f"http://127.0.0.1:{not_listening.getsockname()[1]}", {})
    assert len(pauses) == 2


@pytest.mark.parametrize("url", ["", "no-scheme/api", "http://", "http://[", "gopher:"])
def test_a_malformed_address_is_bad_input(url):
    client = HttpClient("The service", before_request=lambda: pytest.fail("about to send"))
    with client, pytest.raises(InputError, match="address of The service"):
        client.get(url)
