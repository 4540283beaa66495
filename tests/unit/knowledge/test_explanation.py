import json
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import shortest_path

from smartcrowd.errors import InputError
from smartcrowd.knowledge.explanation import explain
from smartcrowd.knowledge.graph import Graph

# The paper's Figure 1, carried on upwards: its club subsumes a player, who subsumes positions.
FIGURE_1 = Graph.of(
    "figure 1",
    [
        ("Forward", "Hazard"),
        ("Winger", "Hazard"),
        ("Winger", "Mahrez"),
        ("Hazard", "Chelsea"),
        ("Chelsea", "League"),
        ("League", "Football"),
    ],
)


def scores(concepts):
    return {concept.label: concept.score for concept in concepts}


def explain_one(weights, graph=FIGURE_1, **options):
    return explain({"popular": weights}, graph, **options).strategies["popular"]


def test_equation_2_on_a_worked_example():
    result = explain({"popular": {"forward": 0.6}, "differential": {"winger": 0.3}}, FIGURE_1)
    assert scores(result.strategies["popular"].concepts) == pytest.approx(
        {"Hazard": 0.6, "Chelsea": 0.3, "League": 0.2}
    )
    assert scores(result.strategies["differential"].concepts) == pytest.approx(
        {"Hazard": 0.3, "Mahrez": 0.3, "Chelsea": 0.15, "League": 0.1}
    )
    assert list(scores(result.shared)) == ["Hazard", "Chelsea", "League"]
    assert [concept.score for concept in result.shared] == pytest.approx([0.9, 0.45, 0.3])
    assert [(why.keyword, why.hops, why.gain, why.path) for why in result.shared[1].reasons] == [
        ("forward", 2, 0.3, ("Forward", "Hazard", "Chelsea")),
        ("winger", 2, 0.15, ("Winger", "Hazard", "Chelsea")),
    ]


def test_a_cycle_pays_each_ancestor_once_at_its_nearest():
    graph = Graph.of("cycle", [("a", "b"), ("b", "c"), ("c", "a"), ("c", "b"), ("a", "a")])
    assert scores(explain_one({"a": 1.0, "c": 0.2}, graph).concepts) == pytest.approx(
        {"b": 1 + 0.2, "c": 1 / 2, "a": 0.2}
    )


@given(
    st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=14),
    st.lists(st.floats(0.01, 1), min_size=7, max_size=7),
)
def test_scores_match_shortest_paths_in_any_order(edges, weights):
    linked = np.zeros((7, 7))
    for edge in edges:
        linked[edge] = 1
    hops = shortest_path(linked)
    expected = weights @ np.where((hops > 0) & (hops <= 3), 1 / np.maximum(hops, 1), 0)

    pairs = [(str(child), str(parent)) for child, parent in edges]
    keywords = [(str(n), weight) for n, weight in enumerate(weights)]
    result = explain_one(dict(keywords), Graph.of("g", pairs))
    assert [scores(result.concepts).get(str(n), 0) for n in range(7)] == pytest.approx(expected)
    assert result == explain_one(dict(keywords[::-1]), Graph.of("g", pairs[::-1]))


def test_keywords_that_name_nothing_are_listed_best_first():
    result = explain_one({"zzz": 0.1, "🎲": 0.5, "WINGER": 0.2})
    assert result.unmapped == ("🎲", "zzz")
    assert result.mapped == {"WINGER": ("Winger",)}


def test_the_words_of_an_unknown_phrase_share_its_weight():
    result = explain_one({"forward or winger": 0.4})
    assert scores(result.concepts)["Hazard"] == pytest.approx(0.4)
    assert scores(result.concepts)["Mahrez"] == pytest.approx(0.2)


def test_a_link_outranks_a_name_unless_the_graph_lacks_it():
    links = {"forward": "Chelsea", "winger": "Elsewhere"}
    result = explain_one({"forward": 1, "winger": 1}, links=links)
    assert result.mapped == {"forward": ("Chelsea",), "winger": ("Winger",)}


def test_an_explanation_is_plain_data():
    result = explain({"popular": {"forward": np.float32(0.5)}, "empty": {}}, FIGURE_1)
    assert json.loads(json.dumps(asdict(result)))["strategies"]["empty"]["concepts"] == []


@pytest.mark.parametrize("weight", [-1, np.nan, np.inf])
def test_an_impossible_importance_is_refused(weight):
    with pytest.raises(InputError, match="'forward' has importance"):
        explain_one({"forward": weight})
