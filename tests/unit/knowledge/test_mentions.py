import polars as pl
import pytest

from smartcrowd.errors import InputError
from smartcrowd.knowledge.explanation import explain
from smartcrowd.knowledge.mentions import named_keywords
from smartcrowd.knowledge.season import season_graph


def names_in(players, labelled, others=("nothing",)):
    texts = pl.Series([*labelled, *others], dtype=pl.String)
    labels = pl.DataFrame({"popular": [True] * len(labelled) + [False] * len(others)})
    return named_keywords(texts, labels, players)["popular"]


def test_a_name_weighs_by_how_much_more_the_strategy_mentions_it(players):
    labelled = ["Marsh Marsh Dunmere", "Marsh, Dunmere", "Marsh Østvik", "Marsh Østvik"]
    names = names_in(players, labelled, ["Dunmere Østvik", "Østvik", "Østvik", None])
    assert list(names.items()) == [("Marsh", pytest.approx(0.8)), ("Dunmere", pytest.approx(0.2))]


def test_spellings_of_one_player_count_together(players):
    assert names_in(players, ["#Ostvik's day", "ARLO ØSTVIK!"]) == {"Østvik": 1}


@pytest.mark.parametrize("text", ["a marsh", "Marshall", "Quill", "Port"])
def test_everyday_words_and_partial_or_shared_names_do_not_count(players, text):
    assert names_in(players, [text, text]) == {}


def test_one_mention_is_not_enough(players):
    assert names_in(players, ["Marsh", "nobody"]) == {}


def test_the_names_map_to_the_season_graph(players):
    names = names_in(players, ["Ben Quill of Port Ash"] * 2)
    best = explain({"popular": names}, season_graph(players)).strategies["popular"].concepts[0]
    assert (best.label, best.score) == ("Port Ash", 0.75)


def test_no_posts_or_no_players_give_no_names(players):
    assert names_in(players, [], []) == names_in(players.clear(), ["Marsh"] * 2) == {}


def test_labels_must_match_the_posts(players):
    with pytest.raises(InputError, match="2 posts but 1 row"):
        named_keywords(pl.Series(["a", "b"]), pl.DataFrame({"popular": [True]}), players)
