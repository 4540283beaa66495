import pytest

from smartcrowd.knowledge.explanation import explain
from smartcrowd.knowledge.season import season_graph
from smartcrowd.knowledge.vocabulary import THEMES


def explained(players, keyword):
    return explain({"any": {keyword: 1.0}}, season_graph(players)).strategies["any"]


@pytest.mark.parametrize(
    ("keyword", "expected"),
    [
        ("ostvik", {"Arlo Østvik": 1, "Dunmere": 0.5, "Midfielders": 0.5}),
        ("ben quill", {"Ben Quill": 1, "Port Ash": 0.5, "Forwards": 0.5}),
        ("port ash", {"Port Ash": 1}),
        ("striker", {"Forwards": 1}),
        ("dice", {"Gambling": 1, "Risk": 0.5}),
        ("low ownership", {"Low ownership": 1, "Ownership": 0.5}),
    ],
)
def test_a_word_leads_to_what_it_names_and_on_upwards(players, keyword, expected):
    concepts = explained(players, keyword).concepts
    assert {concept.label: concept.score for concept in concepts} == expected


def test_a_shared_name_is_reported_and_not_guessed(players):
    result = explained(players, "quill")
    assert result.ambiguous == {"quill": ("Ben Quill", "Ivo Quill")}
    assert result.concepts == result.unmapped == ()


def test_opposite_strategies_meet_in_a_theme_without_any_players(players):
    keywords = {"popular": {"safe": 0.4}, "differential": {"punt": 0.2}}
    (shared,) = explain(keywords, season_graph(players.clear())).shared
    assert (shared.label, shared.score) == ("Risk", pytest.approx(0.3))


def test_the_order_of_players_does_not_matter(players):
    assert season_graph(players) == season_graph(players.reverse())


def test_no_word_of_the_vocabulary_has_two_meanings():
    words = [word for ideas in THEMES.values() for word in ", ".join(ideas.values()).split(", ")]
    assert len(words) == len(set(words))
