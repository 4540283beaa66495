import csv
from datetime import UTC, datetime

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from smartcrowd.tables.conform import conform_rows
from smartcrowd.tables.schema import PICKS, POSTS, TABLES, Kind
from smartcrowd_services.files.reading import read_file
from smartcrowd_services.files.writing import write_table

AWKWARD = st.text("a1é'\"=-@,;|[]\\ \t\r\n.0🎉", max_size=8) | st.text(max_size=8)
CELLS = {
    Kind.NUMBER: st.floats(allow_nan=False, allow_infinity=False),
    Kind.TIME: st.datetimes(
        datetime.fromisoformat("1990-01-01"),
        datetime.fromisoformat("2100-01-01"),
        timezones=st.just(UTC),
    ),
    Kind.IDS: st.lists(AWKWARD, max_size=3),
}


@st.composite
def conformed(draw, table):
    row = st.fixed_dictionaries(
        {
            name: CELLS.get(kind, AWKWARD) | (st.nothing() if name in table.required else st.none())
            for name, kind in table.columns.items()
        }
    )
    frame = pl.DataFrame(draw(st.lists(row, max_size=6)), schema=table.empty().schema)
    return conform_rows(frame, table, skip=lambda fault: None)[0]


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
@settings(max_examples=12)
@given(data=st.data())
def test_a_written_table_reads_back_exactly(table, data, tmp_path_factory):
    frame = data.draw(conformed(table))
    path = write_table([frame[:2], frame[2:]], table, tmp_path_factory.getbasetemp() / "export")
    (batch,) = read_file(path, path.name, report=pytest.fail)
    assert batch.table is table
    assert_frame_equal(batch.frame, frame, check_exact=True)


def test_no_cell_is_a_formula(tmp_path):
    cells = {"participant": ["=a()"], "round": ["+1"], "option": ["@x"], "squad": [["-a", "b"]]}
    path = write_table([conform_rows(pl.DataFrame(cells), PICKS)[0]], PICKS, tmp_path)
    _, row = csv.reader(path.read_text("utf-8-sig").splitlines())
    assert [cell for cell in row if cell] == ["'=a()", "'+1", "'@x", "'-a b"]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    old = write_table([], POSTS, tmp_path).read_bytes()
    with pytest.raises(pl.exceptions.ColumnNotFoundError):
        write_table([PICKS.empty()], POSTS, tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [old]
