from datetime import timedelta

import polars as pl
import pytest


def test_a_shared_name_needs_context(read):
    expected = {
        "Pike (C)": None,
        "Dexter Pike (C)": "pike-fwd",
        "C.Pike (C)": "pike-mid",
        "Dexter Pike comes in. Pike (C)": "pike-fwd",
        "Captain: Forge's Pike": "pike-fwd",
        "Pike (C) vs Forge": None,
        "Dexter Pike in, Callum Pike stays. Pike (C)": None,
    }
    assert read(expected) == expected


def test_a_goalkeeper_is_meant_only_when_named_in_full(read):
    expected = {"Marsh (C)": "marsh-mid", "Gordon Marsh (C)": "marsh-gk"}
    assert read(expected) == expected


def test_a_surname_outranks_a_first_name(read, make_season):
    season = make_season(("gordon", "Gordon", "Abel", "Gordon", "Vale", "MID"))
    assert read(["Gordon (C)"], season=season) == {"Gordon (C)": "gordon"}


@pytest.mark.parametrize(
    ("hours", "meant"),
    [(0, None), (1, "pike-mid"), (10, "pike-mid"), (11, None), (21, "pike-fwd"), (None, None)],
)
def test_ownership_before_the_post_decides_if_its_lead_is_clear(
    read, season, make_season, hours, meant
):
    start = season.deadline("2") - timedelta(days=2)
    market = pl.DataFrame(
        [
            ("2", start + timedelta(hours=hour), player, percent)
            for hour, percents in {0: (30.0, 1.0), 10: (20.0, 10.0), 20: (2.0, 40.0)}.items()
            for player, percent in zip(("pike-mid", "pike-fwd"), percents, strict=True)
        ],
        schema=["round", "time", "player", "selected_percent"],
        orient="row",
    )
    time = None if hours is None else start + timedelta(hours=hours)
    assert read(["Pike (C)"], season=make_season(market=market), time=time) == {"Pike (C)": meant}
