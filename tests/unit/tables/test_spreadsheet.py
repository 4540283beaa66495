import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from smartcrowd.tables.spreadsheet import as_written, spreadsheet_safe


def test_only_text_that_could_be_a_formula_changes():
    text = ["=1+1", "@ann", " -2", "\t+1", "'tis", "a=b", None]
    safe = spreadsheet_safe(pl.DataFrame({"text": text, "number": -1}))
    assert safe["text"].to_list() == ["'=1+1", "'@ann", "' -2", "'\t+1", "'tis", "a=b", None]
    assert safe["number"][0] == -1


@given(st.lists(st.text("'=-@ \ta", max_size=4), min_size=1))
def test_the_change_can_be_undone(text):
    assert as_written(spreadsheet_safe(pl.DataFrame({"text": text})))["text"].to_list() == text
