from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest

from smartcrowd.events.reports import recent_runs
from smartcrowd.store.catalog import read_catalog
from smartcrowd.store.frames import read_table
from smartcrowd.store.members import issue_link
from tests.integration.gateway.cast import API, HOST_TOKEN, count_now, stated_votes, submit
from tests.simulated import bring


@pytest.fixture
def players(visitor):
    return [one["player"] for one in visitor.get(f"{API}/advice").json["ranking"]]


def vote(client, player, **more):
    return client.post(f"{API}/ballots", json={"player": player, **more})


def test_ballots_show_only_to_those_who_have_voted(
    season, visitor, member, host, players, monkeypatch
):
    blind, full = visitor.get(f"{API}/advice").json, host.get(f"{API}/advice").json
    assert blind["blind"]
    assert blind["turnout"] < full["turnout"]
    assert member.get(f"{API}/advice").json == blind

    assert vote(member, full["captain"]).status_code == 201
    count_now(season, monkeypatch)
    seen = member.get(f"{API}/advice").json
    assert stated_votes(seen)[full["captain"]] == stated_votes(full)[full["captain"]] + 1
    assert visitor.get(f"{API}/advice").json == blind


def test_everyone_sees_the_ballots_from_the_time_that_the_host_sets(visitor, host, set_clock):
    host.put(f"{API}/options", json={"publish_hours": 2})
    assert visitor.get(f"{API}/advice").json["blind"]
    set_clock(hours=-2)
    assert visitor.get(f"{API}/advice").json == host.get(f"{API}/advice").json


def test_a_vote_can_change_until_the_deadline_and_not_after(member, players, set_clock):
    vote(member, players[0])
    set_clock(minutes=-1)
    assert vote(member, players[1]).json == vote(member, players[1]).json
    set_clock(seconds=0)
    late = vote(member, players[2])
    assert late.status_code == 409
    assert "closed" in late.json["detail"]
    cast = member.get(f"{API}/ballots").json["items"]
    assert [ballot["option"] for ballot in cast] == [players[1], players[0]]


def test_a_late_vote_does_not_slip_into_the_next_week(
    season, prepared, member, players, set_clock, tmp_path
):
    following = (
        prepared.tables["rounds"]
        .tail(1)
        .with_columns(round=pl.lit("6"), deadline=pl.col("deadline").dt.offset_by("1w"))
    )
    bring(season, {"rounds": following}, tmp_path)
    assert vote(member, players[0], round="6").status_code == 409
    set_clock(minutes=1)
    assert "closed" in vote(member, players[0], round="5").json["detail"]
    assert vote(member, players[0]).json["round"] == "6"
    assert member.get(f"{API}/advice").json["round"] == "5"


def test_a_rush_is_stored_once_each_and_counted_in_one_batch(season, bearer, players, monkeypatch):
    voters = [bearer(issue_link(season.store, f"voter-{n}")[1]) for n in range(24)]
    runs = len(recent_runs(season.store, limit=99))
    with ThreadPoolExecutor(8) as pool:
        assert {got.status_code for got in pool.map(vote, voters, players * 2)} == {201}
    count_now(season, monkeypatch)
    stored = read_table(season.store, read_catalog(season.store), "ballots")["participant"]
    assert sorted(stored.filter(stored.str.starts_with("voter-"))) == sorted(
        f"voter-{n}" for n in range(24)
    )
    assert len(recent_runs(season.store, limit=99)) == runs + 2


def test_odd_ids_reach_the_table_unchanged_or_are_refused(
    season, host, bearer, players, monkeypatch
):
    for refused in (" ", "1.2E+18", "118,748", "x" * 101):
        assert host.post(f"{API}/members", json={"participant": refused}).status_code == 422
    odd = ["NA", "null", "007", "=1+1", "'quoted", "a/b", "Zoë", "#N/A", "-"]
    for participant in odd:
        token = host.post(f"{API}/members", json={"participant": participant}).json["token"]
        vote(bearer(token), players[0])
    count_now(season, monkeypatch)
    stored = read_table(season.store, read_catalog(season.store), "ballots")
    assert set(odd) <= set(stored["participant"])
    assert host.delete(f"{API}/members/a/b/link").status_code == 204


def test_a_member_sees_no_other_member_s_ballot(season, member, host, bearer, players):
    vote(bearer(issue_link(season.store, "other")[1]), players[0])
    assert member.get(f"{API}/ballots").json["items"] == []
    assert len(host.get(f"{API}/ballots?round=5").json["items"]) == 1


def test_people_enrol_by_the_join_link_until_it_is_closed(app, host, visitor, players):
    link = host.post(f"{API}/join-link").json["link"]
    assert "Your own link" in submit(visitor, link, name="A newcomer").text
    assert "Your vote is for" in submit(visitor, "/ballot", player=players[0], round="5").text
    submit(visitor, link, name="The same browser")
    assert [one["name"] for one in host.get(f"{API}/members").json["items"]] == ["A newcomer"]
    host.delete(f"{API}/join-link")
    assert submit(app.test_client(), link, name="Too late").status_code == 404


@pytest.mark.parametrize("action", ["/members", "/members/revoke"])
def test_reissuing_or_revoking_a_link_ends_it_and_its_sessions(app, host, visitor, players, action):
    link = host.post(f"{API}/members", json={"participant": "voter"}).json["link"]
    assert "Voting as" in visitor.get(link, follow_redirects=True).text
    browser = app.test_client()
    submit(browser, "/sign-in", token=HOST_TOKEN)
    submit(browser, action, participant="voter")
    assert visitor.get(link).status_code == 404
    assert submit(visitor, "/ballot", player=players[0], round="5").status_code == 403
