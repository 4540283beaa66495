"""Visitors' team look-ups, against a stand-in for FPL."""

import pytest
from limits import parse

from smartcrowd_services.gateway import rates
from smartcrowd_services.runtime import clock
from tests.integration.gateway.cast import API
from tests.live.fpl import Fpl
from tests.loopback import serving


@pytest.fixture
def fpl(season, prepared, monkeypatch):
    stand_in = Fpl(prepared.tables, clock.now)
    with serving(stand_in) as (address, stand_in.requests):
        monkeypatch.setenv("SMARTCROWD_FPL_URL", address)
        monkeypatch.setenv("SMARTCROWD_REQUESTS_PER_SECOND", "5000")
        yield stand_in


@pytest.fixture
def turned_on(fpl, host):
    host.put(f"{API}/options", json={"live_fetching": True})


def test_look_ups_are_off_until_the_host_turns_them_on(fpl, visitor, season):
    assert "Your team id" not in visitor.get("/").text
    for path in ("/", f"{API}/advice"):
        assert visitor.get(f"{path}?entry=1001").status_code == 403
    season.work_off()
    assert fpl.requests == []


@pytest.mark.usefixtures("turned_on")
def test_a_worker_fetches_a_team_once_and_only_new_teams_are_rationed(
    fpl, visitor, season, monkeypatch
):
    monkeypatch.setitem(rates.LIMITS, "team look-ups", parse("1/hour"))
    assert visitor.get(f"{API}/advice?entry=1001").status_code == 202
    assert "Looking up your team" in visitor.get("/?entry=1001").text
    assert fpl.requests == []
    season.work_off()
    asked = len(fpl.requests)

    advice = visitor.get(f"{API}/advice?entry=1001").json
    squad = fpl.picks[4][fpl.entries["1001"]]["squad"]
    assert {one["player"] for one in advice["ranking"]} == set(squad)
    visitor.get("/?entry=1001")
    assert "FPL does not show transfers" in visitor.get("/").text
    assert visitor.get(f"{API}/advice?entry=1002").status_code == 429
    season.work_off()
    assert len(fpl.requests) == asked


@pytest.mark.usefixtures("turned_on")
def test_a_team_that_is_no_number_or_does_not_exist_is_explained(fpl, visitor, season):
    assert "is not a team id" in visitor.get(f"{API}/advice?entry=../fixtures").json["detail"]
    visitor.get("/?entry=999999")
    season.work_off()
    page = visitor.get("/?entry=999999")
    assert page.status_code == 422
    assert "FPL has no team 999999" in page.text
