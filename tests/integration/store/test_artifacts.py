import io
import math
from datetime import UTC, datetime

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal, assert_series_equal
from scipy.sparse import csr_array

from smartcrowd.errors import RunError
from smartcrowd.settings import Settings
from smartcrowd.store.artifacts import Artifacts
from smartcrowd.store.catalog import Catalog, Part, Shard
from smartcrowd.store.codec import decode

SCALARS = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text()
    | st.datetimes().map(lambda time: time.replace(tzinfo=UTC, fold=0))
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(SCALARS, inner),
    max_leaves=10,
)


@pytest.fixture(scope="module")
def artifacts(tmp_path_factory):
    return Artifacts(tmp_path_factory.mktemp("artifacts"))


def round_trip(artifacts, value):
    return artifacts.load(artifacts.save(value), type(value))


@given(VALUES)
def test_plain_values_come_back_with_their_types(artifacts, value):
    assert repr(round_trip(artifacts, value)) == repr(value)


def test_records_come_back_equal(artifacts):
    part = Part("posts", "", 0, "a" * 40, 3, datetime(2025, 8, 1, tzinfo=UTC))
    value = {"is": Catalog((part,)), "of": Settings.of("paper", {"crowds.size": 12})}
    assert round_trip(artifacts, value) == value


def test_numpy_scalars_become_plain_and_nan_survives(artifacts):
    count, nan = round_trip(artifacts, [np.int32(3), np.float32("nan")])
    assert (count, type(count)) == (3, int)
    assert math.isnan(nan)


@pytest.mark.parametrize(
    "array", [np.eye(3, dtype=np.float32)[:, ::2], np.empty((0, 4), np.int8), np.array(["é", ""])]
)
def test_arrays_keep_shape_and_type(artifacts, array):
    np.testing.assert_array_equal(round_trip(artifacts, array), array, strict=True)


def test_sparse_arrays_keep_their_empty_columns(artifacts):
    dense = np.array([[0, 2, 0], [0, 0, 0]])
    np.testing.assert_array_equal(round_trip(artifacts, csr_array(dense)).toarray(), dense)


@pytest.mark.parametrize("rows", [0, 2])
def test_frames_and_series_keep_their_types(artifacts, rows):
    frame = pl.DataFrame(
        {
            "time": [datetime(2025, 8, 1, tzinfo=UTC), None],
            "squad": [["a", "b"], []],
            "kind": pl.Series(["x", "y"], dtype=pl.Enum(["y", "x"])),
            "nothing": [None, None],
        }
    ).head(rows)
    assert_frame_equal(round_trip(artifacts, frame), frame)
    assert_series_equal(round_trip(artifacts, frame["squad"]), frame["squad"])


def test_equal_frames_share_a_digest_however_they_were_made(artifacts):
    whole = pl.DataFrame({"word": [f"a rather long word {n % 7}" for n in range(100)]})
    pieces = pl.concat([whole[:30], pl.concat([whole, whole])[130:]], rechunk=False)
    assert artifacts.save(pieces) == artifacts.save(whole) != artifacts.save(whole[1:])


def test_one_field_can_be_read_alone(artifacts):
    assert artifacts.load(artifacts.save(Shard("abc")), str, field="part") == "abc"


def test_a_value_of_another_type_is_refused(artifacts):
    with pytest.raises(TypeError, match="is a Shard, not Catalog"):
        artifacts.load(artifacts.save(Shard("abc")), Catalog)


@pytest.mark.parametrize("value", [{1}, object(), np.array([None])])
def test_what_would_need_pickling_is_refused(artifacts, value):
    with pytest.raises((TypeError, ValueError), match=r"cannot be (stored|saved)"):
        artifacts.save(value)


@pytest.mark.parametrize("kind", ["fractions:Fraction", "smartcrowd.store.store:open_store"])
def test_only_our_own_records_are_built(kind):
    with pytest.raises(TypeError, match="not one of SmartCrowd's records"):
        decode({"is": kind, "of": {}})


def test_a_write_that_is_cut_short_leaves_nothing(tmp_path):
    class Broken(io.BytesIO):
        def read(self, size):
            if self.tell():
                raise OSError("unplugged")
            return super().read(size)

    with pytest.raises(OSError, match="unplugged"):
        Artifacts(tmp_path).put(Broken(b"half"))
    assert list(tmp_path.iterdir()) == []


def test_a_lost_file_is_named_with_the_remedy(artifacts):
    with pytest.raises(RunError, match=r"missing or damaged.*clean --all"):
        artifacts.load("0" * 40, int)
