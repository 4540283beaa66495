from datetime import UTC, datetime

import polars as pl

from smartcrowd.ballots import final_ballots


def ballots(*rows):
    """Ballots from (participant, round, option, day of the month, post)."""
    timed = [(*row[:3], datetime(2030, 8, row[3], tzinfo=UTC), row[4]) for row in rows]
    return pl.DataFrame(timed, ["participant", "round", "option", "time", "post"], orient="row")


def choices(frame):
    return final_ballots(frame, "1").select("participant", "option").rows()


def test_each_participants_latest_statement_in_the_round_counts():
    stated = ballots(
        ("bo", "1", "c", 1, "p1"),
        ("al", "1", "b", 3, "p2"),
        ("al", "1", "a", 2, "p3"),
        ("al", "2", "d", 9, "p4"),
    )
    assert choices(stated) == [("al", "b"), ("bo", "c")]


def test_the_latest_cast_ballot_outranks_a_later_statement():
    mixed = ballots(("al", "1", "a", 1, None), ("al", "1", "b", 2, None), ("al", "1", "c", 3, "p"))
    assert choices(mixed) == [("al", "b")]


def test_the_order_of_rows_does_not_settle_a_tie():
    tied = ballots(("al", "1", "a", 1, "p1"), ("al", "1", "b", 1, "p2"))
    assert choices(tied) == choices(tied.reverse()) == [("al", "b")]
