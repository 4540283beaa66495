import bz2
import gzip
import lzma

import pytest
from pyoxigraph import RdfFormat, parse, serialize

from smartcrowd.errors import InputError
from smartcrowd.knowledge import rdf
from smartcrowd.knowledge.explanation import explain
from smartcrowd.knowledge.rdf import read_graph

TURTLE = b"""
@prefix : <http://example.org/resource/> .
@prefix dbp: <http://dbpedia.org/property/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:Arlo_%C3%98stvik :playsFor :Dunmere_FC ; a owl:Thing ; dbp:before :Teo_Marsh ; :wears [] .
:Dunmere_FC dbp:name :Teo_Marsh, :Ann_Low ; owl:sameAs :Twin ; :in :Category:Dunmere_FC .
:Q9 skos:narrower :Dunmere_FC ; skos:prefLabel "Liga"@de, "North League"@en .
"""


def read(tmp_path, name, content):
    (tmp_path / "upload").write_bytes(content)
    return read_graph(tmp_path / "upload", name)


def edges(graph):
    return {
        (graph.labels[child], graph.labels[parent])
        for child, parents in graph.parents.items()
        for parent in parents
    }


@pytest.mark.parametrize("ending", ["nt", "ttl", "nq", "trig", "n3", "jsonld"])
def test_only_links_to_broader_concepts_are_kept(tmp_path, ending):
    content = serialize(parse(TURTLE, RdfFormat.TURTLE), format=RdfFormat.from_extension(ending))
    assert edges(read(tmp_path, f"g.{ending}", content)) == {
        ("Arlo Østvik", "Dunmere FC"),
        ("Teo Marsh", "Dunmere FC"),
        ("Ann Low", "Dunmere FC"),
        ("Dunmere FC", "Category:Dunmere FC"),
        ("Dunmere FC", "North League"),
    }


def test_rdf_xml_is_read(tmp_path):
    content = serialize(parse(TURTLE, RdfFormat.TURTLE), format=RdfFormat.RDF_XML)
    assert edges(read(tmp_path, "g.rdf", content)) == edges(read(tmp_path, "g.ttl", TURTLE))


@pytest.mark.parametrize(("ending", "packer"), [("GZ", gzip), ("bz2", bz2), ("xz", lzma)])
def test_a_compressed_file_is_read_unless_it_is_cut_short(tmp_path, ending, packer):
    packed = packer.compress(TURTLE)
    assert len(edges(read(tmp_path, f"g.ttl.{ending}", packed))) == 5
    with pytest.raises(InputError, match="cannot be read"):
        read(tmp_path, f"g.ttl.{ending}", packed[:-20])


def test_keywords_find_concepts_by_surname_and_short_name(tmp_path):
    keywords = {"any": dict.fromkeys(["ostvik", "dunmere", "league", "low owned"], 1)}
    result = explain(keywords, read(tmp_path, "g.ttl", TURTLE)).strategies["any"]
    assert result.mapped == {"ostvik": ("Arlo Østvik",), "dunmere": ("Dunmere FC",)}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("g.csv", TURTLE, "not named as an RDF file"),
        ("g.nt", b"<a:a> <a:b> <a:c> .\nnonsense", "not valid RDF.*line 2"),
        ("g.nt", b"\xff\xfe", "not valid RDF"),
        ("g.nt", b"", "no link"),
        ("g.nt.gz", TURTLE, "cannot be read"),
        ("g.rdf", b'<!DOCTYPE r [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><r/>', "nests XML"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(tmp_path, name, content)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        read_graph(tmp_path / "g.nt")


def test_the_limit_applies_after_unpacking(tmp_path, monkeypatch):
    monkeypatch.setattr(rdf, "MOST_BYTES", 1_000)
    with pytest.raises(InputError, match="over 1,000 bytes"):
        read(tmp_path, "g.nt.gz", gzip.compress(b" " * 1_001))


def test_real_dbpedia_triples_lead_from_players_to_their_league(real_data):
    graph = read_graph(real_data / "graphs" / "dbpedia-football.nt.gz")
    best = explain({"popular": {"hazard": 0.4}, "differential": {"giroud": 0.2}}, graph).shared[0]
    assert best.score == pytest.approx(0.3)
    assert best.reasons[0].path == ("Eden Hazard", "Chelsea F.C.", "Premier League")
