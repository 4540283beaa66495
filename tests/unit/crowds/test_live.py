import numpy as np
import pytest

from smartcrowd.backtest.play import seatings
from smartcrowd.backtest.trial import Trial
from smartcrowd.crowds.live import seat_crowd
from smartcrowd.crowds.registry import METHODS
from smartcrowd.errors import InputError, MissingInputError
from smartcrowd.season import Season
from tests.unit.panels import QUICK, checkpoint_of, names, noisy_season, week

SEASON = noisy_season(rounds=4)
CHECKPOINT = checkpoint_of(np.arange(30) % 3)
TRIAL = Trial.of(SEASON, [CHECKPOINT], QUICK)
VOTERS = SEASON.picks.filter(round="4")["participant"]


@pytest.mark.parametrize("name", METHODS)
def test_users_are_shown_the_crowd_that_the_backtest_scored(name):
    crowd = seat_crowd(name, SEASON.before("4"), "4", CHECKPOINT, VOTERS.reverse(), QUICK)
    *_, (_, seating) = seatings(METHODS[METHODS[name].shown_as or name], TRIAL)
    assert crowd["participant"].to_list() == names(30).gather(np.sort(seating.seats[0])).to_list()
    assert crowd["weight"].sum() == pytest.approx(1)


def test_a_stand_in_is_shown_with_the_member_whose_seat_they_take():
    full = seat_crowd("smartcrowd", SEASON, "4", CHECKPOINT, names(30), QUICK)
    absent = full["participant"][0]
    crowd = seat_crowd(
        "smartcrowd", SEASON, "4", CHECKPOINT, names(30).filter(names(30) != absent), QUICK
    )
    assert full["stands_in_for"].is_null().all()
    assert crowd["stands_in_for"].drop_nulls().to_list() == [absent]


def test_the_whole_crowd_needs_nothing_but_voters():
    assert len(seat_crowd("whole-crowd", Season.of({}), "1", None, names(3), QUICK)) == 3
    assert seat_crowd("whole-crowd", Season.of({}), "1", None, names(0), QUICK).is_empty()


@pytest.mark.parametrize(
    ("name", "reason"), [("smartcrowd", "no clusters"), ("expert-top-10", "no past seasons")]
)
def test_a_method_without_its_input_says_why(name, reason):
    with pytest.raises(MissingInputError, match=reason):
        seat_crowd(name, SEASON, "1", None, VOTERS, QUICK)


def test_a_checkpoint_from_after_the_deadline_is_refused():
    late = checkpoint_of(np.arange(30) % 3, week(3))
    with pytest.raises(InputError, match="later than the deadline"):
        seat_crowd("smartcrowd", SEASON, "2", late, VOTERS, QUICK)
