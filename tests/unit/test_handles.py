import polars as pl

from smartcrowd.handles import as_participants, author_links


def test_handles_link_whatever_their_sign_and_case_unless_two_people_claim_them():
    people = pl.DataFrame({"participant": ["1", "2"], "handles": [["@Ann", "both"], ["both"]]})
    authors = pl.Series(["ann", "Ann", "@Ann", "both", "2"])
    assert as_participants(authors, author_links(people)).to_list() == ["1", "1", "1", "both", "2"]
