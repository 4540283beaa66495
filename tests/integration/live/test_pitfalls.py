"""What has broken other FPL tools.

Rate limits, logins and late joiners are in test_fetching.py; official scoring, with the replay.
"""

from collections import Counter

from smartcrowd.fpl.advice.squads import last_squad
from smartcrowd.fpl.live.game import points_rows, read_game
from smartcrowd.fpl.market.outlook import player_outlook
from smartcrowd.fpl.names import players_by_name
from smartcrowd.store.catalog import read_catalog
from smartcrowd.store.frames import read_season
from tests.live.fpl import Fpl
from tests.live.world import HOUR, SEASON, simulated_tables, stored
from tests.loopback import Answer, Request

ME = f"fpl-{SEASON}-1001"


def known(home, round_id):
    return read_season(home.store, read_catalog(home.store), SEASON).before(round_id)


def reply(world, path):
    return world.fpl(Request("GET", path, {}, {}, b"")).body


def game_of(world):
    return read_game(reply(world, "/bootstrap-static/"), reply(world, "/fixtures/"))


def explained(*matches):
    """A gameweek's reply for one player, who has these (fixture, points)."""
    explain = [
        {"fixture": int(match), "stats": [{"identifier": "minutes", "value": 90, "points": points}]}
        for match, points in matches
    ]
    stats = {"total_points": sum(points for _, points in matches), "minutes": 90 * len(matches)}
    return {"elements": [{"id": 1, "stats": stats, "explain": explain}]}


def test_namesakes_stay_apart_and_a_name_can_be_typed_without_its_accents(run, home, world):
    first, second, third = list(world.fpl.players.values())[:3]
    for player in (first, second):
        player.update(name="Davies", first_name="Ben", last_name="Davies")
    third.update(name="Ødegaard")
    run("fetch")
    fits = players_by_name(stored(home.store, "players"))
    assert fits["ben davies"] == [first["player"], second["player"]]
    assert fits["odegaard"] == [third["player"]]


def test_a_new_season_brings_new_ids_clubs_and_spellings_but_the_same_players(run, home, world):
    run("follow", "team", 1001)
    old = world.fpl
    world.fpl = new = Fpl(simulated_tables(years_later=1), old.now)
    new.ids = {code: n + 7 for code, n in old.ids.items()}
    new.clubs = {club: 21 - n for club, n in old.clubs.items()}
    son = next(iter(new.players.values()))
    son.update(first_name=son["last_name"], last_name=son["first_name"])
    world.after(1)
    run("follow", "team", 1001)

    assert stored(home.store, "players", player=son["player"])["first_name"].n_unique() == 2
    matches = stored(home.store, "fixtures").select("fixture", "home", "away")
    assert matches.n_unique() == len(matches) / 2
    assert stored(home.store, "participants")["participant"].to_list() == [ME, "fpl-2020-21-1001"]


def test_a_season_may_run_into_july_with_gaps_in_its_numbers(world):
    world.after(4)
    bootstrap = reply(world, "/bootstrap-static/")
    bootstrap["events"][3] |= {"id": 47, "deadline_time": "2020-07-26T13:30:00Z"}
    game = read_game(bootstrap, reply(world, "/fixtures/"))
    assert (game.season, game.closed) == (SEASON, (1, 2, 3, 47))


def test_a_double_is_summed_a_blank_is_zero_and_a_cancelled_match_counts_for_nothing(world):
    world.after(1)
    game = game_of(world)
    one, two = game.final[1][:2]

    def score(*matches):
        (row,) = points_rows(game, 1, explained(*matches))
        return row["points"], row["minutes"]

    assert score((one, 2), (two, 9)) == (11, 180)
    assert score() == (0, 0)
    assert score((one, 2), (999, 9)) == (2, 90)


def test_a_blank_says_nothing_of_a_players_place_in_his_team(run, home, world):
    fpl = world.fpl
    rested = next(code for code, played in fpl.points[1].items() if played["minutes"] == 90)
    for match in fpl.fixtures:
        if match["round"] == "2" and fpl.players[rested]["club"] in (match["home"], match["away"]):
            match.update(round=None, kickoff=None)
    fpl.points[2][rested].update(points=0, minutes=0)
    world.after(2)
    run("fetch")
    outlook = player_outlook(known(home, "3"), "3").filter(player=rested)
    assert outlook["recent_minutes"].item() == 1


def test_a_rescheduled_match_leaves_its_week_which_may_end_up_empty(run, home, world):
    run("fetch")
    called_off = [match for match in world.fpl.fixtures if match["round"] == "2"]
    for match in called_off:
        match.update(round=None, kickoff=None)
    called_off[0].update(round="4", kickoff=world.fpl.deadlines[4] + 5 * HOUR)
    world.after(3)
    run("fetch")

    fixtures = stored(home.store, "fixtures")
    assert fixtures.filter(fixture=called_off[0]["fixture"])["round"].item() == "4"
    assert Counter(fixtures["round"])[None] == len(called_off) - 1
    assert set(stored(home.store, "points")["round"]) == {"1", "3"}


def test_a_stored_squad_reverts_after_a_free_hit_and_keeps_its_vice_and_chip(run, home, world):
    me, other = (world.fpl.entries[entry] for entry in ("1001", "1002"))
    world.fpl.picks[1][me]["chip"] = "3xc"
    world.fpl.picks[2][me] = world.fpl.picks[1][other] | {"chip": "freehit"}
    world.after(2)
    run("follow", "team", 1001)
    first = world.fpl.picks[1][me]
    assert last_squad(known(home, "3"), ME) == first["squad"]
    # Official scoring needs these two.
    assert stored(home.store, "picks").select("vice", "chip").row(0) == (first["vice"], "3xc")


def test_an_unknown_chip_and_position_are_kept_but_cannot_be_captained(run, home, world):
    world.after(1)
    body = reply(world, "/entry/1001/event/1/picks/") | {"active_chip": "manager"}
    owned = world.fpl.picks[1][world.fpl.entries["1001"]]["squad"]
    boss = next(player for code, player in world.fpl.players.items() if code not in owned)
    boss["position"] = "AM"
    extra = {"element": world.fpl.ids[boss["player"]], "position": 16}
    body["picks"].append(extra | {"is_captain": False, "is_vice_captain": False})
    world.fpl.faults = [("picks", Answer(body))]
    run("follow", "team", 1001)

    chip, squad = stored(home.store, "picks").select("chip", "squad").row(0)
    assert (chip, len(squad)) == ("manager", 15)
    assert stored(home.store, "players", player=boss["player"])["position"].item() == "AM"
    assert boss["player"] not in stored(home.store, "market")["player"]


def test_the_games_own_forecast_may_be_missing(run, home, world):
    for row in world.fpl.market[1].values():
        row["ep_next"] = None
    run("fetch")
    assert (
        player_outlook(known(home, "1"), "1")["expected_points"].is_finite().all(ignore_nulls=False)
    )
