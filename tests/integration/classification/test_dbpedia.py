import json

import pytest
from pyoxigraph import QueryResultsFormat, RdfFormat, Store

from smartcrowd.errors import InputError
from smartcrowd.knowledge.explanation import explain
from smartcrowd.knowledge.rdf import read_graph
from smartcrowd_services.classification import dbpedia
from smartcrowd_services.classification.dbpedia import extract_football_graph, look_up
from smartcrowd_services.http_client import PassingError, PermanentError
from tests.loopback import Answer, serving

DBR = "http://dbpedia.org/resource/"
FACTS = f"""
@prefix : <{DBR}> .
@prefix cat: <{DBR}Category:> .
@prefix dbo: <http://dbpedia.org/ontology/> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:Dunmere dbo:league :Premier_League ; dct:subject cat:Clubs .
:Faraway dbo:league :Other_League .
:Arlo_Østvik a dbo:SoccerPlayer ; dbo:team :Dunmere, :Faraway ; dbo:position :Winger, "Wide" ;
    dct:subject cat:Wingers .
:Teo_Marsh a dbo:SoccerPlayer ; dbo:team :Dunmere ; dct:subject cat:Strikers .
:Ben_Quill a dbo:SoccerPlayer ; dbo:team :Dunmere .
:Ivo_Stranger a dbo:SoccerPlayer ; dbo:team :Faraway .
cat:Wingers skos:broader cat:Attackers .
cat:Strikers skos:broader cat:Attackers .
cat:Attackers skos:broader cat:People, cat:Wingers .
cat:People skos:broader cat:Too_far .
"""


def sparql(gives_up=lambda query: False):
    """Runs each query for real but, like DBpedia, answers 200 with only the first rows."""
    store = Store()
    store.load(FACTS, RdfFormat.TURTLE)

    def respond(request):
        query = request.query["query"]
        assert request.headers["Accept"] == "application/sparql-results+json"
        reply = json.loads(store.query(query).serialize(format=QueryResultsFormat.JSON))
        del reply["results"]["bindings"][0 if gives_up(query) else 2 :]
        return Answer(reply, headers={"X-SPARQL-MaxRows": "2"})

    return serving(respond)


def lookup(*names):
    docs = [{"label": ["No resource"]}, *({"resource": [DBR + name]} for name in names)]
    return serving(lambda _: Answer({"docs": docs}))


def test_a_league_is_extracted_whole_through_capped_pages(tmp_path):
    with sparql() as (url, _):
        assert extract_football_graph(url, tmp_path / "league.nt") == 12
    graph = read_graph(tmp_path / "league.nt")
    assert not {"Faraway", "Ivo Stranger", "Category:Too far"} & set(graph.labels.values())
    result = explain({"popular": {"ostvik": 0.6}, "differential": {"marsh": 0.3}}, graph)
    assert {concept.label: concept.score for concept in result.shared} == pytest.approx(
        {
            "Dunmere": 0.9,
            "Category:Wingers": 0.6 + 0.3 / 3,
            "Category:Attackers": 0.45,
            "Category:Clubs": 0.45,
            "Premier League": 0.45,
            "Category:People": 0.3,
        }
    )


@pytest.mark.parametrize("timed_out", ['?key > "http', "COUNT"])
def test_a_query_cut_short_leaves_the_old_file_alone(tmp_path, timed_out):
    path = tmp_path / "league.nt"
    path.write_text("old")
    with sparql(lambda query: timed_out in query) as (url, _), pytest.raises(PassingError):
        extract_football_graph(url, path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "league", "message"),
    [
        ("g.nt", DBR + "Nothing", "no club"),
        ("g.nt", "x> . ?a ?b <y", "must be an IRI"),
        ("missing/g.nt", dbpedia.PREMIER_LEAGUE, "cannot be written"),
    ],
)
def test_a_bad_league_or_path_is_refused(tmp_path, name, league, message):
    with sparql() as (url, _), pytest.raises(InputError, match=message):
        extract_football_graph(url, tmp_path / name, league=league)


def test_a_graph_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(dbpedia, "MOST_TRIPLES", 3)
    with sparql() as (url, _), pytest.raises(InputError, match="pass 3 triples"):
        extract_football_graph(url, tmp_path / "g.nt")


def test_lookup_keeps_only_results_that_bear_the_keyword():
    with lookup("Marshall_Plan", "Teo_Marsh", "Arlo_Østvik") as (url, requests):
        links = look_up(["marsh", "ostvik", "punt", "?!", "marsh"], url)
    assert links == {"marsh": DBR + "Teo_Marsh", "ostvik": DBR + "Arlo_Østvik"}
    assert [request.query["query"] for request in requests] == ["marsh", "ostvik", "punt"]
    assert requests[0].query["format"] == "JSON_RAW"


def test_lookup_passes_over_results_outside_the_graph():
    with lookup("Salt_marsh", "Teo_Marsh") as (url, _):
        assert look_up(["marsh"], url, within={DBR + "Teo_Marsh"}) == {"marsh": DBR + "Teo_Marsh"}


@pytest.mark.parametrize("body", [{}, [], {"docs": [1], "results": 1}])
def test_some_other_service_at_the_address_is_reported(tmp_path, body):
    with serving(lambda _: Answer(body)) as (url, _):
        with pytest.raises(PermanentError, match="no Lookup results"):
            look_up(["marsh"], url)
        with pytest.raises(PermanentError, match="no SPARQL results"):
            extract_football_graph(url, tmp_path / "g.nt")
