import polars as pl

from smartcrowd.people import matching_authors, names_of, team_owners
from smartcrowd.tables.conform import conform
from smartcrowd.tables.schema import PARTICIPANTS


def listed(**columns):
    return conform(pl.DataFrame(columns), PARTICIPANTS)


def test_a_match_needs_a_full_name_that_is_unique_on_both_sides_and_ten_fpl_posts():
    names = ["Ørjan Berg", "Al Day", "Al Day", "Bo Lee", "Cy Fox", "Pelé", "Di Oak", "Ed Elm"]
    people = listed(participant=list("abcdefgh"), name=names)
    on_fpl = ["orjan_berg", "alday", "bo_lee", "bolee", "pele", "x1", "edelm@a.social"]
    posts = [(handle, "My GW3 team") for handle in on_fpl] * 10
    posts += [("cyfox", "#FPL")] * 9 + [("cyfox", "Lunch")] * 5
    frame = pl.LazyFrame(posts, ["participant", "text"], orient="row")
    matches = matching_authors(people, frame, {"x1": "DI OAK"})
    assert matches["handle"].to_list() == ["orjan_berg", "x1", "edelm@a.social"]


def test_a_person_is_followed_across_seasons_and_a_team_id_is_not():
    people = listed(
        participant=["ann", "ann", "bob"],
        season=["2024-25", "2025-26", "2025-26"],
        entry=["7", "8", "7"],
        handles=["@Annie", None, None],
    )
    names = names_of("annie", people, known=())
    assert {"ann", "fpl-2024-25-7", "fpl-2025-26-8"} <= names
    assert names.isdisjoint({"bob", "fpl-2025-26-7"})
    assert team_owners(people)["fpl-2025-26-7"] == "bob"
