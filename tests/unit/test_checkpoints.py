from datetime import timedelta

import numpy as np
import polars as pl
import pytest

from smartcrowd.checkpoints import checkpoint_instants, panel_members
from smartcrowd.settings import Settings
from tests.unit.panels import names, season_of, week

SEASON = season_of(np.zeros((8, 60), int), np.ones((8, 1)))


def authors(eligible_from, silent=0):
    times = [*eligible_from, *[None] * silent]
    return (
        names(len(times))
        .to_frame()
        .with_columns(first_post=week(0), eligible_from=pl.Series(times))
    )


def test_the_first_checkpoint_is_the_first_deadline_after_twelve_are_eligible():
    times = [week(0)] * 11 + [week(2) + timedelta(days=1)]
    assert checkpoint_instants(SEASON, authors(times), Settings()) == [week(3)]


def test_a_post_made_at_the_deadline_is_too_late_for_it():
    assert checkpoint_instants(SEASON, authors([week(2)] * 12), Settings()) == [week(3)]


@pytest.mark.parametrize(("silent", "expected"), [(36, [week(1)]), (37, [])])
def test_a_quarter_of_those_who_posted_must_be_eligible(silent, expected):
    assert checkpoint_instants(SEASON, authors([week(0)] * 12, silent), Settings()) == expected


def test_authors_outside_the_panel_do_not_count():
    outsiders = authors([week(0)] * 20).with_columns(pl.col("participant") + "x")
    assert checkpoint_instants(SEASON, outsiders, Settings()) == []


def test_refits_follow_every_so_many_rounds():
    instants = checkpoint_instants(SEASON, authors([week(1)] * 12), Settings(refit_every=3))
    assert instants == [week(2), week(5), week(8)]


def test_a_ballot_puts_someone_on_the_roster():
    ballots = {"participant": ["new"], "round": ["1"], "option": ["a"], "time": [week(0)]}
    assert panel_members(season_of([[0]], [[1]], ballots=ballots)).to_list() == ["new", "p000"]
