from datetime import timedelta
from urllib.parse import quote

import pytest

from smartcrowd.store.live_advice import GivenAdvice, record_advice
from smartcrowd_services.gateway.app import create_app
from smartcrowd_services.gateway.hosting import Hosting
from smartcrowd_services.gateway.pages.wording import roughly
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.home import Home
from tests.integration.gateway.cast import API, HOST_TOKEN, submit
from tests.processes import free_port

PAGES = ["/", "/ballot", "/crowd", "/track-record", "/runs", "/members"]


def test_a_squad_gets_its_own_captain_by_id_or_by_name(visitor):
    ranking = visitor.get(f"{API}/advice").json["ranking"]
    better, worse = ranking[2], ranking[9]
    squad = f"{worse['player']}, {better['name']} ({better['club']})"
    advice = visitor.get(f"{API}/advice", query_string={"squad": squad}).json
    assert (advice["captain"], advice["vice"]) == (better["player"], worse["player"])
    assert advice["simulated"]


def test_an_unknown_player_is_a_problem_that_names_them(visitor):
    refused = visitor.get(f"{API}/advice?squad=Qwxz")
    assert (refused.status_code, refused.mimetype) == (422, "application/problem+json")
    assert "Qwxz" in refused.json["detail"]


def test_the_page_keeps_a_misspelt_squad_for_correcting(visitor):
    page = visitor.get("/", query_string={"squad": '"><b>Qwxz'})
    assert page.status_code == 422
    assert 'value="&#34;&gt;&lt;b&gt;Qwxz"' in page.text


def test_a_browser_remembers_its_squad_until_told_to_forget(visitor):
    last = visitor.get(f"{API}/advice").json["ranking"][-1]
    mine = f'<h2 id="captain">{last["name"]}</h2>'
    visitor.get(f"/?squad={quote(last['player'])}")
    assert mine in visitor.get("/").text
    visitor.get("/?squad=")
    assert mine not in visitor.get("/").text


def test_a_tag_holds_until_what_the_caller_sees_changes(visitor, set_clock):
    known = {"If-None-Match": visitor.get(f"{API}/advice").headers["ETag"]}
    assert visitor.get(f"{API}/advice", headers=known).status_code == 304
    set_clock(seconds=1)
    assert visitor.get(f"{API}/advice", headers=known).status_code == 200


def test_pages_of_a_list_hold_each_item_once(host):
    people, address = [], f"{API}/people?limit=25"
    while address:
        page = host.get(address).json
        people, address = people + page["items"], page["next"]
    crowd, clusters = host.get(f"{API}/crowd").json, host.get(f"{API}/clusters").json["items"]
    assert len({person["participant"] for person in people}) == len(people) == crowd["people"] > 25
    assert sum(cluster["seats"] for cluster in clusters) == crowd["seats"] > 0


def test_an_experiment_is_read_by_its_run_and_never_shown_as_the_home_s_own(host, visitor, season):
    usual = visitor.get(f"{API}/crowd").json
    asked = {"goals": ["crowd"], "settings": {"clusters.most": 2, "crowds.size": 3}}
    run = host.post(f"{API}/runs", json=asked).json["id"]
    season.work_off()
    assert host.get(f"{API}/crowd?run={run}").json["seats"] == 3 != usual["seats"]
    assert visitor.get(f"{API}/crowd").json == usual
    assert visitor.get(f"{API}/crowd?run={run}").status_code == 401


def test_live_advice_is_scored_apart_from_the_replay(visitor, season, prepared):
    best = prepared.tables["points"].filter(round="2").sort("points").row(-1, named=True)
    advice = {"captain": best["option"], "vice": None}
    advice["ranking"] = [{"player": best["option"], "name": "Given Live"}]
    for week in ("2", "5"):
        record_advice(season.store, GivenAdvice("simulated", week, prepared.deadline, advice))

    live = visitor.get(f"{API}/track-record").json
    replayed = visitor.get(f"{API}/replay").json["weeks"][1]
    assert [(week["gameweek"], week["points"]) for week in live["weeks"]] == [("2", best["points"])]
    leads = {one["name"]: one["advice_lead"]["difference"] for one in live["baselines"]}
    assert leads == {name: best["points"] - won for name, won in replayed["baselines"].items()}
    given, replay = visitor.get("/track-record").text.split('id="replayed"')
    assert "Given Live" in given
    assert "Given Live" not in replay


def test_an_empty_home_says_what_to_do(home):
    client = create_app(home, Hosting(HOST_TOKEN)).test_client()
    assert "smartcrowd demo" in client.get("/").text
    assert "Nothing is stored yet" in client.get(f"{API}/advice").json["detail"]
    submit(client, "/sign-in", token=HOST_TOKEN)
    assert {client.get(page).status_code for page in PAGES} == {200}


def test_without_redis_reads_work_and_writes_are_kept(season):
    home = Home(Config(season.config.home, f"redis://127.0.0.1:{free_port()}/0"))
    client = create_app(home, Hosting(HOST_TOKEN)).test_client()
    as_host = {"Authorization": f"Bearer {HOST_TOKEN}"}
    assert client.get("/readyz").json["status"] == "degraded"
    assert "smartcrowd_broker_up 0" in client.get("/metrics").text
    player = client.get(f"{API}/advice").json["captain"]
    token = client.post(f"{API}/members", headers=as_host).json["token"]
    as_member = {"Authorization": f"Bearer {token}"}
    client.post(f"{API}/ballots", json={"player": player}, headers=as_member)
    started = client.post(f"{API}/runs", json={"goals": ["backtest"]}, headers=as_host)

    season.work_off()
    assert client.get(started.location, headers=as_host).json["state"] == "done"
    assert client.get(f"{API}/ballots", headers=as_host).json["items"][0]["option"] == player


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (59, "under a minute"),
        (3_660, "1 hour 1 minute"),
        (86_460, "1 day"),
        (183_600, "2 days 3 hours"),
    ],
)
def test_time_left_is_put_roughly(seconds, text):
    assert roughly(timedelta(seconds=seconds)) == text
