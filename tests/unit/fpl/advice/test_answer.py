import json
import subprocess
import sys
from dataclasses import asdict

import pytest

from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.fpl.advice.answer import advise
from smartcrowd.fpl.advice.ranking import rank_players
from smartcrowd.fpl.advice.squads import last_squad, rival_ownership
from tests.unit.fpl.tiny_league import OPEN, ballots, fixtures, panel, pick, season, snapshot


def rank(**tables):
    return rank_players(season(**tables), OPEN)


def says(advice, words):
    return any(words in reason for reason in advice.reasons)


@pytest.fixture(scope="module")
def ranking():
    return rank()


def test_the_answer_has_the_public_keys(ranking):
    answer = json.loads(json.dumps(asdict(advise(ranking)), default=str))
    assert (answer["captain"], answer["differential"]) == ("star", "punt")
    assert {"player", "name", "share", "expected_points", "basis"} <= set(answer["ranking"][0])


def test_only_the_squad_is_ranked(ranking):
    advice = advise(ranking, squad=["twin", "rival", "rival"])
    assert [one.player for one in advice.ranking] == [advice.captain, advice.vice]
    assert advice.captain == "rival"
    assert advise(ranking, squad=["twin"]).vice is None


@pytest.mark.parametrize(
    ("typed", "player"),
    [
        ("ODVAR", "star"),
        (" luis brandao ", "rival"),
        ("Nils", "star"),
        ("Ben Marsh", "twin"),
        ("Marsh (West)", "punt"),
        ("Brandau", "rival"),
    ],
)
def test_names_are_forgiven(ranking, typed, player):
    assert advise(ranking, squad=[typed]).captain == player


def test_a_guess_at_a_name_is_shown(ranking):
    assert says(advise(ranking, squad=["Brandau"]), "'Brandau' was read as Brandão")
    assert not says(advise(ranking, squad=["brandao"]), "was read as")


@pytest.mark.parametrize(
    ("squad", "message"),
    [
        (["Marsh"], r"more than one player: Marsh \(West, id punt\) or Marsh \(South, id twin\)"),
        (["Quolt"], "Did you mean Quill"),
        (["North"], "No player is called 'North'"),
        (["xxx", "star", ""], "'xxx'.*\n.*''"),
        (["x" * 101], "over 100 characters"),
        (["star"] * 31, "1 to 30 players, not 31"),
        ([], "not 0"),
        ("star", "give a list"),
    ],
)
def test_a_squad_that_cannot_be_read_is_explained(ranking, squad, message):
    with pytest.raises(InputError, match=message):
        advise(ranking, squad=squad)


def test_the_vice_is_in_another_match(ranking):
    advice = advise(ranking)
    assert [one.player for one in advice.ranking[:2]] == ["star", "mate"]
    assert advice.vice == "rival"
    assert says(advice, "Quill is in the same match as Ødvar")


def test_a_far_worse_player_is_not_made_vice_for_safety(ranking):
    assert advise(ranking, squad=["rival", "punt", "twin"]).vice == "punt"


def test_the_vice_is_fit():
    doubt = {"price": 15, "status": "d", "chance_of_playing": 75}
    ranking = rank(market=snapshot(rival=doubt, punt={"price": 8.5}))
    advice = advise(ranking, squad=["star", "rival", "punt"])
    assert (advice.ranking[1].player, advice.vice) == ("rival", "punt")


def test_an_injured_favourite_is_passed_over_with_the_reason():
    market = snapshot(star={"status": "i"})
    advice = advise(rank(market=market, picks=panel(5), ballots=ballots(range(5), "star")))
    assert "star" not in (advice.captain, advice.vice)
    assert says(advice, "Ødvar leads the vote with 100%, but is injured")


def test_a_double_week_is_the_week_for_the_triple_captain(ranking):
    schedule = fixtures(r3=[("North", "South"), ("East", "West"), ("East", "South")])
    advice = advise(rank(fixtures=schedule, market=snapshot(rival={"price": 14, "ep_next": 10})))
    assert (advice.captain, advice.triple_captain, advice.call) == ("rival", True, "clear")
    assert not advise(ranking).triple_captain


def test_a_week_with_no_matches_still_gets_an_answer():
    assert says(advise(rank(fixtures=fixtures(r3=[]))), "None of these players is expected to play")


def test_equals_are_a_toss_up():
    assert advise(rank(market=snapshot(mate={"price": 14}))).call == "toss-up"


def test_protecting_follows_the_field_and_chasing_leaves_it(ranking):
    assert advise(ranking, stance="chase").captain != "star"
    close = rank(market=snapshot(mate={"price": 14.5, "selected_percent": 5}))
    assert (advise(close).captain, advise(close, stance="protect").captain) == ("mate", "star")


def test_a_stance_must_exist_and_needs_ownership(ranking):
    with pytest.raises(InputError, match="points, protect or chase"):
        advise(ranking, stance="bold")
    with pytest.raises(MissingInputError, match="ownership must be known"):
        advise(rank(market=[], ballots=ballots([0], "star")), stance="chase")


def test_named_rivals_replace_the_game_s_ownership(ranking):
    squads = {"ann": ["rival"], "bob": ["rival", "twin"], "cat": ["star"], "late": None}
    known = season(picks=[pick(who, "2", "rival", squad=squad) for who, squad in squads.items()])
    rivals = rival_ownership(known, ranking, ["ann", "bob", "late"])
    assert dict(rivals.iter_rows()) == pytest.approx({"rival": 2, "twin": 0.5}, abs=0.01)
    assert advise(ranking, stance="protect", rivals=rivals).captain == "rival"
    assert advise(ranking, stance="chase", rivals=rivals).captain == "star"
    with pytest.raises(MissingInputError, match="'anne'"):
        rival_ownership(known, ranking, ["anne", "bob"])


def test_a_free_hit_squad_reverts_and_other_chips_are_tolerated():
    picks = [
        pick("ann", "1", "mate", squad=["mate"], chip="manager"),
        pick("ann", "2", "star", squad=["star"], chip="freehit"),
        pick("bob", "2", "star", squad=["star"], chip="freehit"),
    ]
    assert last_squad(season(picks=picks), "ann") == ["mate"]
    with pytest.raises(MissingInputError, match="other than a Free Hit"):
        last_squad(season(picks=picks), "bob")


def test_answering_imports_nothing_slow():
    code = "import sys, smartcrowd.fpl.advice.answer; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"scipy", "sklearn", "gensim"} & set(loaded)
