import polars as pl
import pytest

from smartcrowd.strategies.captaincy import (
    CUE_FAMILIES,
    ELSEWHERE,
    NEXT_TO_CAPTAIN,
    captain_passages,
    mentions_captain,
)
from smartcrowd.strategies.terms import terms_of, whole_posts


@pytest.mark.parametrize("text", ["Captaincy?", "Eze (C)", "Eze©️", "🧢Eze", "👨🏻‍✈️ Eze", "TC Eze"])
def test_words_and_signs_for_the_captain_are_found(text):
    assert mentions_captain(pl.Series([text])).item()


@pytest.mark.parametrize("text", ["A recap of the match", "Eze (VC)", "capital", None])
def test_look_alikes_are_not(text):
    assert not mentions_captain(pl.Series([text], dtype=pl.String)).item()


def test_sentences_count_by_nearness_to_the_captain_of_their_own_post():
    texts = pl.Series(["No mention", "Eze (c)", "Hello. Sold Rice.\n\nBrave! Eze 🧢"])
    assert captain_passages(texts).select("post", "emphasis").rows() == [
        (1, 1.0),
        (2, ELSEWHERE),
        (2, NEXT_TO_CAPTAIN),
        (2, 1.0),
    ]


def test_every_cue_is_a_term_that_a_post_can_hold():
    cues = ", ".join(CUE_FAMILIES.values()).split(", ")
    assert set(cues) <= set(terms_of(whole_posts(pl.Series(cues)))["term"])
