import re
from io import BytesIO

import pytest
from limits import parse
from markupsafe import escape

from smartcrowd.store.site import issue_token
from smartcrowd_services.gateway import rates
from smartcrowd_services.gateway.app import create_app
from smartcrowd_services.gateway.hosting import Hosting
from tests.integration.gateway.cast import API, HOST_TOKEN, MARKUP, submit


def routes(app, *methods):
    for rule in app.url_map.iter_rules():
        for method in rule.methods & set(methods):
            yield method, re.sub("<.*?>", "x", rule.rule)


def test_every_write_to_the_api_needs_the_right_token(app, visitor, member, host):
    writes = [(m, path) for m, path in routes(app, "POST", "PUT", "DELETE") if API in path]
    assert len(writes) > 10
    submit(visitor, "/sign-in", token=HOST_TOKEN)  # A cookie is no use here.
    for method, path in writes:
        assert visitor.open(path, method=method).status_code == 401, path
        other = host if path == f"{API}/ballots" else member
        assert other.open(path, method=method).status_code == 403, path


def test_every_form_needs_its_csrf_token_and_the_right_person(app, visitor):
    forms = {path for _, path in routes(app, "POST") if API not in path}
    for path in forms - {"/sign-in", "/sign-out"}:
        refused = submit(visitor, path)
        assert refused.request.path == "/sign-in" or refused.status_code in (403, 404), path
    submit(visitor, "/sign-in", token=HOST_TOKEN)
    for path in forms:
        assert "out of date" in visitor.post(path).text, path


def test_visitors_see_nobody_until_the_host_publishes_people(app, visitor, host):
    def everything():
        return "".join(visitor.get(path).text for _, path in routes(app, "GET"))

    assert not re.search(r"sim\d\d|Simulated manager|My captain is", everything())
    host.put(f"{API}/options", json={"show_people": True})
    assert {"sim01", "Simulated manager", "My captain is"} <= set(
        re.findall("sim01|Simulated manager|My captain is", everything())
    )


def test_names_and_posts_stay_text(visitor, host):
    host.post(f"{API}/members", json={"name": MARKUP})
    submit(visitor, "/sign-in", token=HOST_TOKEN)
    for path in ("/", "/crowd", "/members"):
        page = visitor.get(path)
        assert str(escape(MARKUP)) in page.text
        assert "<img src=x" not in page.text
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]


def test_tokens_are_stored_only_as_hashes(season, host):
    issued = [
        issue_token(season.store, "host-token"),
        host.post(f"{API}/members").json["token"],
        host.post(f"{API}/join-link").json["link"].rpartition("/")[2],
    ]
    stored = b"".join(path.read_bytes() for path in season.config.home.glob("smartcrowd.db*"))
    assert not any(token.encode() in stored for token in issued)


def test_only_the_latest_issued_host_token_works(home):
    client = create_app(home, Hosting()).test_client()
    assert submit(client, "/sign-in", token="").status_code == 403
    tokens = [issue_token(home.store, "host-token") for _ in range(2)]
    answers = [client.get(f"{API}/runs", headers={"Authorization": f"Bearer {t}"}) for t in tokens]
    assert [answer.status_code for answer in answers] == [401, 200]


def test_only_the_hosts_that_were_named_are_served(home, monkeypatch):
    monkeypatch.setenv("SMARTCROWD_PUBLIC_URL", "https://fpl.example")
    client = create_app(home).test_client()
    assert client.get("/", headers={"Host": "other.example"}).status_code == 400
    served = client.get("/sign-in", headers={"Host": "fpl.example"})
    assert served.status_code == 200
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(served.headers["Set-Cookie"].split("; "))


def test_only_the_host_may_send_much_and_only_so_much(home):
    client = create_app(home, Hosting(HOST_TOKEN, upload_bytes=200_000)).test_client()
    as_host = {"Authorization": f"Bearer {HOST_TOKEN}"}

    def send(path, size, headers=None):
        files = {"files": (BytesIO(b"x" * size), "posts.csv")}
        return client.post(path, data=files, headers=headers).status_code

    assert send(f"{API}/imports", 100_000, as_host) == 202
    assert send(f"{API}/imports", 300_000, as_host) == 413
    assert send("/upload", 100_000) == 413
    assert client.post(f"{API}/runs", json=["x" * 100_000], headers=as_host).status_code == 413


@pytest.mark.parametrize(
    ("limit", "path", "headers"),
    [
        ("requests", "/healthz", {}),
        ("wrong tokens", f"{API}/runs", {"Authorization": "Bearer wrong"}),
        ("wrong tokens", "/ballot/wrong", {}),
        ("squads by name", f"{API}/advice?squad=Qwxz", {}),
    ],
)
def test_asking_too_often_is_refused_with_a_time_to_wait(
    visitor, monkeypatch, limit, path, headers
):
    monkeypatch.setitem(rates.LIMITS, limit, parse("2/hour"))
    *allowed, refused = (visitor.get(path, headers=headers) for _ in range(3))
    assert 429 not in {answer.status_code for answer in allowed}
    assert refused.status_code == 429
    assert int(refused.headers["Retry-After"]) > 0


def test_a_crash_tells_the_caller_nothing_and_the_log_no_token(visitor, season, caplog):
    with season.store.engine.begin() as connection:
        connection.exec_driver_sql("DROP TABLE members")
    page = visitor.get("/ballot/a-secret-token")
    assert page.status_code == 503
    assert "members" not in page.text
    assert "no such table" in caplog.text
    assert "a-secret-token" not in caplog.text
