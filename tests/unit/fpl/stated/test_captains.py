from datetime import timedelta

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.data import load_season
from benchmarks.stated_captains import read_posts
from smartcrowd.errors import MissingInputError
from smartcrowd.fpl.stated.captains import mentions_captaincy, stated_ballots, stated_captains
from smartcrowd.season import Season
from smartcrowd.tables.schema import POSTS

HOUR = timedelta(hours=1)
PIECES = ["Okoro", "Pike", "(C)", "🧢", "captain", "not", "or", "?", "\n", "GW2", "GW3", '"', "VC"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=6).map(" ".join)


def posts(*rows):
    """Posts from (text, time, fetched), numbered in order."""
    return POSTS.empty().vstack(
        pl.DataFrame(
            [
                ("ana", text, str(number), *times, None)
                for number, (text, *times) in enumerate(rows)
            ],
            schema=POSTS.empty().schema,
            orient="row",
        )
    )


def test_a_ballot_is_for_the_open_round_and_keeps_its_post(season):
    early, late = season.deadline("1") - HOUR, season.deadline("2") - HOUR
    stated = posts(("Lindqvist (C)", late, None), ("Hello", late, None), ("🧢 Okoro", early, None))
    assert stated_ballots(stated, season).to_dicts() == [
        {"participant": "ana", "round": "1", "option": "okoro", "time": early, "post": "2"},
        {"participant": "ana", "round": "2", "option": "lind", "time": late, "post": "0"},
    ]


def test_a_post_at_the_deadline_is_too_late_for_that_round(season):
    at = season.deadline("1")
    stated = posts(("GW1 Okoro (C)", at, None), ("GW2 Okoro (C)", at, None))
    assert stated_ballots(stated, season).select("round", "post").rows() == [("2", "1")]


def test_a_post_fetched_from_the_deadline_on_may_be_backdated_and_is_no_ballot(season):
    deadline = season.deadline("2")
    fetched = [deadline - HOUR, deadline, deadline + HOUR]
    stated = posts(*(("Okoro (C)", deadline - 2 * HOUR, seen) for seen in fetched))
    assert stated_ballots(stated, season)["post"].to_list() == ["0"]


def test_untimed_and_far_too_early_posts_state_a_captain_but_are_no_ballots(season):
    long_before = season.deadline("1") - timedelta(weeks=10)
    stated = posts(("Okoro (C)", None, None), ("Okoro (C)", long_before, None))
    assert stated_captains(stated, season).to_list() == ["okoro", "okoro"]
    assert stated_ballots(stated, season).is_empty()


def test_players_alone_are_enough_to_read_a_post(season):
    stated = posts(("Okoro (C)", season.deadline("1"), None))
    without_rounds = Season.of({"players": season.players.select("player", "name")})
    assert stated_captains(stated, without_rounds).to_list() == ["okoro"]
    assert stated_ballots(stated, without_rounds).is_empty()


def test_without_players_the_reason_is_given():
    with pytest.raises(MissingInputError, match="players"):
        stated_captains(pl.DataFrame({"text": ["Okoro (C)"]}), Season.of({}))


@pytest.mark.parametrize("texts", [[], [None], ["Hello"], ["captain"]])
def test_posts_without_statements_give_typed_nulls(season, texts):
    captains = stated_captains(pl.DataFrame({"text": texts}), season)
    assert (captains.dtype, captains.to_list()) == (pl.String, [None] * len(texts))


def test_a_statement_is_found_at_the_end_of_a_very_long_post(read):
    long = "“ captain 🧢 ( @a #b " * 5_000 + "\nOkoro (C)"
    assert list(read([long]).values()) == ["okoro"]


def test_the_filter_drops_ordinary_posts():
    texts = pl.DataFrame({"text": ["A narrow escape in the capital", None, "Okoro (c)"]})
    assert texts.select(mentions_captaincy()).to_series().to_list() == [False, False, True]


@settings(max_examples=8)
@given(st.lists(TEXTS, min_size=20, max_size=40), st.randoms())
def test_a_post_is_read_alike_whatever_is_read_with_it(read, texts, random):
    some = ["Okoro (C)", *random.sample(texts, 10)]
    assert read(some).items() <= read([*texts, "Okoro (C)"]).items()


def test_real_posts_that_guided_the_rules_are_still_read_well(real_data):
    labelled = read_posts("labelled.csv")
    found = stated_captains(labelled, load_season("fpl-posts/season"))
    right = (found == labelled["captain"]).sum()
    assert right / found.count() >= 0.95
    assert right / labelled["captain"].count() >= 0.88
