from io import BytesIO

import pytest

from smartcrowd.store.catalog import read_catalog
from tests.integration.gateway.cast import API, HOST_TOKEN, POSTER, submit

POSTS = b"participant,text\nsomebody,Hello there\n"


def upload(host, content, name, **headers):
    return host.post(f"{API}/imports", data={"files": (BytesIO(content), name)}, headers=headers)


def test_a_run_is_accepted_at_once_and_left_to_the_workers(host, season):
    started = host.post(f"{API}/runs", json={"goals": ["backtest"]})
    assert started.status_code == 202
    assert started.location == f"{API}/runs/{started.json['id']}"
    season.work_off()
    run = host.get(started.location).json
    assert run["state"] == "done"
    assert "compare-methods" in {step["stage"] for step in run["steps"]}


def test_the_trigger_starts_nothing_new_while_nothing_has_changed(host):
    first, second = (host.post(f"{API}/trigger").json for _ in range(2))
    assert (first["id"], first["state"]) == (second["id"], "done")


def test_an_idempotency_key_starts_one_run_and_fits_one_request(host):
    key = {"Idempotency-Key": "monday"}
    first, again = (upload(host, POSTS, "posts.csv", **key).json["id"] for _ in range(2))
    assert first == again != upload(host, POSTS, "posts.csv").json["id"]
    assert host.post(f"{API}/runs", headers=key).status_code == 409


def test_an_upload_is_imported_and_its_name_is_only_a_label(host, season, tmp_path):
    started = upload(host, POSTS, "../posts.csv")
    season.work_off()
    assert host.get(started.location).json["imported"]["added"] == {"posts": 1}
    assert not list(tmp_path.rglob("posts.csv"))


def test_a_bad_upload_stores_nothing_says_why_and_can_be_retried(host, visitor, season):
    before = read_catalog(season.store)
    run = upload(host, b"participant,round\nsomebody,1\n", "picks.csv").json["id"]
    season.work_off()
    assert read_catalog(season.store) == before
    submit(visitor, "/sign-in", token=HOST_TOKEN)
    assert "picks.csv" in visitor.get(f"/runs/{run}").text
    assert host.post(f"{API}/runs/{run}/retry").json["state"] == "running"


@pytest.mark.parametrize(
    ("body", "status", "named"),
    [
        ({"json": {"goal": ["advice"]}}, 422, "goal"),
        ({"json": {"settings": {"crowds.sise": 3}}}, 422, "crowds.sise"),
        ({"json": {"season": "1888-89"}}, 422, "1888-89"),
        ({"data": "{", "content_type": "application/json"}, 400, "JSON"),
        ({"data": {"goals": "advice"}}, 415, "application/json"),
    ],
)
def test_a_request_that_cannot_be_read_starts_nothing(host, body, status, named):
    before = host.get(f"{API}/runs").json
    refused = host.post(f"{API}/runs", **body)
    assert refused.status_code == status
    assert named in refused.json["detail"]
    assert host.get(f"{API}/runs").json == before


def test_an_erased_person_is_gone_from_what_the_gateway_had_in_memory(host, season):
    assert POSTER in host.get(f"{API}/statements").text
    assert host.post(f"{API}/erasures", json={"participant": "a stranger"}).status_code == 404
    started = host.post(f"{API}/erasures", json={"participant": POSTER})
    season.work_off()
    assert host.get(started.location).json["erased"]["rows"]["posts"] > 0
    for path in ("statements", "people?limit=500", "runs"):
        assert POSTER not in host.get(f"{API}/{path}").text
