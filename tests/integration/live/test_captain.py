import pytest

from smartcrowd.errors import InputError, RunError
from tests.live.fpl import UPDATING
from tests.live.world import HOUR
from tests.loopback import Answer
from tests.simulated import bring


def squad_of(world, week, entry="1001"):
    return set(world.fpl.picks[week][world.fpl.entries[entry]]["squad"])


def players(advice):
    return {one["player"] for one in advice["ranking"]}


def test_an_empty_home_answers_and_next_week_refreshes_only_what_is_stale(run, world):
    world.after(1)
    advice = run("captain", "--entry", 1001, "--json")
    assert (advice["gameweek"], players(advice)) == ("2", squad_of(world, 1))
    assert "does not show transfers" in advice["reasons"][-1]
    assert run("captain", "--entry", 1001, "--json") == advice
    assert len(world.asked()) == 4

    world.after(2)
    world.fpl_requests.clear()
    advice = run("captain", "--entry", 1001, "--json")
    assert (advice["gameweek"], players(advice)) == ("3", squad_of(world, 2))
    assert world.asked()[2:] == ["/event/2/live/", "/entry/1001/event/2/picks/"]


def test_a_free_hit_squad_reverts_and_named_transfers_apply(run, world):
    world.after(2)
    me, other = (world.fpl.entries[entry] for entry in ("1001", "1002"))
    world.fpl.picks[2][me] = world.fpl.picks[1][other] | {"chip": "freehit"}
    owned = squad_of(world, 1)
    sold, bought = min(owned), min(world.fpl.players.keys() - owned)
    name = world.fpl.players[sold]["name"]

    advice = run("captain", "--entry", 1001, "--out", name, "--in", bought, "--json")
    assert players(advice) == owned - {sold} | {bought}
    assert "Free Hit of gameweek 2" in advice["reasons"][-1]
    with pytest.raises(InputError, match="Among the players in the squad"):
        run("captain", "--entry", 1001, "--out", bought)


def test_before_the_first_gameweek_the_squad_must_be_named(run, world):
    with pytest.raises(InputError, match="--squad"):
        run("captain", "--entry", 1001)
    squad = squad_of(world, 1)
    assert players(run("captain", "--live", "--squad", ",".join(squad), "--json")) == squad


def test_maintenance_leaves_older_advice_or_a_plain_message(run, world):
    world.fpl.faults = [("bootstrap", Answer(UPDATING))]
    with pytest.raises(RunError, match="being updated"):
        run("captain", "--live")
    run("captain", "--live")
    world.wait(7 * HOUR)
    world.fpl.faults = [("bootstrap", Answer(UPDATING))]
    assert "fetched before" in run("captain", "--live")


def test_a_past_week_never_gets_a_later_squad(run, world):
    world.after(2)
    with pytest.raises(InputError, match="has passed"):
        run("captain", "--entry", 1001, "--gameweek", 2)
    with pytest.raises(InputError, match="no team 9"):
        run("captain", "--entry", 9)


def test_a_stored_participant_needs_no_network(run, home, world, tables, tmp_path):
    bring(home, {name: tables[name] for name in ("rounds", "players", "market", "picks")}, tmp_path)
    world.after(2)
    advice = run("captain", "--entry", world.fpl.entries["1001"], "--gameweek", 2, "--json")
    assert players(advice) == squad_of(world, 1)
    assert not world.asked()
