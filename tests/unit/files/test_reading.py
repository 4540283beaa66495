import bz2
import gzip
import io
import lzma
import zipfile
from compression import zstd
from datetime import UTC, datetime

import polars as pl
import pytest
import xlsxwriter

from benchmarks.data import load_posts, load_season
from smartcrowd.errors import InputError
from smartcrowd_services.files import limits
from smartcrowd_services.files.reading import read_file, read_frame

CSV = "participant,gameweek,captain\nann,1,Ødegaard\n007,2,118748\n".encode()
LINES = (
    '{"participant":"ann","gameweek":1,"captain":"Ødegaard"}\n'
    '{"captain":118748,"gameweek":2.0,"participant":"007"}'
).encode()
GRID = [["participant", "gameweek", "captain"], ["ann", 1, "Ødegaard"], ["007", 2, 118748]]
PICKED = [("ann", "1", "Ødegaard"), ("007", "2", "118748")]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def workbook(**sheets):
    buffer = io.BytesIO()
    options = {"default_date_format": "dd/mm/yy hh:mm", "remove_timezone": True}
    with xlsxwriter.Workbook(buffer, options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 1, row)
    return buffer.getvalue()


def parquet(frame):
    frame.write_parquet(buffer := io.BytesIO())
    return buffer.getvalue()


COMPRESSORS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lambda data: lzma.compress(data, preset=0),
    "zst": zstd.compress,
}
PARQUET = parquet(pl.read_csv(CSV))
SAME_PICKS = {
    "picks.csv": CSV,
    "picks.TSV": CSV.replace(b",", b"\t"),
    "excel.csv": b"\xef\xbb\xbfsep=;\r\n" + CSV.replace(b",", b";").replace(b"\n", b";;\r\n"),
    "mac.txt": CSV.replace(b",", b"|").replace(b"\n", b"\r"),
    "titled.csv": b'Our "league", 2025\n\n' + CSV.replace(b"\n", b"\n,,\n \n"),
    "patterns.csv": CSV.replace(b"captain", b"captain,*,^p.*$"),
    "picks.jsonl": b"\xef\xbb\xbf" + LINES,
    "lines.json": LINES,
    "array.json": b"[\n" + LINES.replace(b"\n", b",\n") + b"\n]",
    "picks.parquet": PARQUET,
    "picks.parquet.gz": gzip.compress(PARQUET),
    "picks.xlsx": workbook(Sheet1=[[], ["Our league"], *GRID]),
    "csv.zip": zipped({"a/picks.csv": CSV, "__MACOSX/a/._picks.csv": b"\0", "README.md": b"hi"}),
    "xlsx.zip": zipped({"picks.xlsx": workbook(Sheet1=GRID)}),
    "two-frames.zst": zstd.compress(LINES[:9]) + zstd.compress(LINES[9:]),
} | {f"picks.csv.{suffix}": compress(CSV) for suffix, compress in COMPRESSORS.items()}


@pytest.fixture
def read(tmp_path):
    def read(name, data, report=pytest.fail, **options):
        (tmp_path / "staged").write_bytes(data)
        return list(read_file(tmp_path / "staged", name, report=report, **options))

    return read


@pytest.mark.parametrize("name", SAME_PICKS)
def test_every_format_gives_the_same_rows(read, name):
    (batch,) = read(name, SAME_PICKS[name])
    assert (batch.table.name, batch.frame[:, :3].rows()) == ("picks", PICKED)


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("titled.csv", [6, 9]),
        ("picks.xlsx", [4, 5]),
        ("picks.jsonl", [1, 2]),
        ("picks.parquet", [1, 2]),
    ],
)
def test_rows_keep_the_users_numbers_across_batches(read, monkeypatch, name, rows):
    monkeypatch.setattr(limits, "BATCH_ROWS", 1)
    batches = [batch for batch in read(name, SAME_PICKS[name]) if batch.frame.height]
    assert [batch.rows.item() for batch in batches] == rows
    assert [batch.frame.row(0)[:3] for batch in batches] == PICKED


def test_a_workbook_holds_a_table_on_each_sheet(read):
    deadline = datetime(2025, 8, 1, 17, 30, tzinfo=UTC)
    sheets = workbook(
        Notes=[["Fill in by Friday"]],
        Summary=[["Points", "Rank"], [1, 2]],
        Gameweeks=[["GW", "Deadline"], [1, deadline]],
        Truths=[["Round", "Truth"], [1, 0.1234567890123]],
    )
    reports = []
    rounds, truths = read("league.xlsx", sheets, reports.append)
    assert rounds.frame.row(0)[:2] == ("1", deadline)
    assert truths.frame["truth"].item() == 0.1234567890123
    assert [report.split("'")[1] for report in reports] == ["Notes", "Summary"]


def test_the_caller_may_name_the_table(read):
    (batch,) = read("picks.csv", CSV[: CSV.index(b"007")], table="participants")
    assert batch.table.name == "participants"
    with pytest.raises(InputError, match="no table 'pix'"):
        read("picks.csv", CSV, table="pix")


FAR_CORNER = {0: GRID[0], 1_000_000: [None] * 500 + ["x"]}
REFUSALS = {
    "gap.csv": (CSV + b"bob,,x\n", "row 4, column 'gameweek': the cell is empty"),
    "wide.csv": (CSV + b"bob,3,Salah, M\n", "row 4 has 4 cells"),
    "quote.csv": (CSV + b'bob,3,"Salah\ncat,3,Saka\n', "row 4 has a stray or unclosed"),
    "latin.csv": (CSV.decode().encode("latin-1"), "Line 2 is not UTF-8"),
    "twice.csv": (b"participant,round,captain,captain\na,1,b,c\n", "Two columns"),
    "columns.csv": (CSV.replace(b"captain", b"captain" + b",x" * 1000), "1,003 columns"),
    "empty.csv": (b"\n", "empty"),
    "empty.jsonl": (b"", "empty"),
    "picks.jsonl": (LINES + b"\n{oops", "line 3 is not valid JSON"),
    "deep.json": (b"[" * 100_000, "not valid JSON"),
    "posts.jsonl": (b'{"participant": "", "text": "x"}', "None of it could be read"),
    "gap.xlsx": (workbook(Picks=[*GRID, ["bob", 3]]), "sheet 'Picks': row 4, column 'captain'"),
    "sparse.xlsx": (workbook(Picks=FAR_CORNER), "1,000,001 rows and 502 columns"),
    "text.xlsx": (CSV, "damaged"),
    "other.xlsx": (zipped({"a": "b"}), "cannot be read as a workbook"),
    "old.xls": (b"", r"Save it as \.xlsx"),
    "text.parquet": (CSV, "cannot be read as Parquet"),
    "text.csv.gz": (CSV, "damaged"),
    "nested.zip": (zipped({"a.zip": b""}), "another zip file"),
    "inner.zip": (zipped({"picks.csv": CSV + b"bob\n"}), r"/picks\.csv: row 4"),
} | {f"cut.csv.{suffix}": (pack(CSV)[:-9], "damaged") for suffix, pack in COMPRESSORS.items()}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_bad_file_is_refused_by_name_and_cause(read, name):
    data, cause = REFUSALS[name]
    with pytest.raises(InputError, match=cause) as refusal:
        read(name, data, report=lambda fault: None)
    assert str(refusal.value).startswith(name)


@pytest.mark.parametrize("suffix", [*COMPRESSORS, "zip", "xlsx"])
def test_a_decompression_bomb_is_refused(read, monkeypatch, suffix):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", limits.MIB // 4)
    pack = COMPRESSORS.get(suffix, lambda data: zipped({"picks.csv": data}))
    with pytest.raises(InputError, match="decompression bomb"):
        read(f"picks.{suffix}", pack(CSV + b"\n" * 2 * limits.MIB))


@pytest.mark.parametrize(
    ("name", "limit", "cause"),
    [
        ("picks.csv", "LINE_BYTES", "Line 1 is over"),
        ("picks.jsonl", "LINE_BYTES", "Line 1 is over"),
        ("array.json", "DOCUMENT_BYTES", "one JSON document"),
        ("picks.xlsx", "DOCUMENT_BYTES", "unpacks to over"),
        ("picks.parquet", "PARQUET_ROWS", "has 2 rows"),
    ],
)
def test_sizes_have_limits(read, monkeypatch, name, limit, cause):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match=cause):
        read(name, SAME_PICKS[name])


def test_a_stream_of_posts_loses_only_its_broken_lines(read, monkeypatch):
    monkeypatch.setattr(limits, "REPORTS", 3)
    lines = [
        b'{"participant": "ann", "te',
        b'{"participant": "ann", "text": "half an emoji \\ud83d"}',
        b'{"participant": "ann", "text": "\xff"}',
        b"7",
        b'{"participant": "ann", "text": "late", "time": "soon"}',
    ]
    reports = []
    (batch,) = read("s.jsonl", b"\n".join(lines), reports.append)
    assert (batch.frame["text"].to_list(), batch.rows.to_list()) == (["half an emoji"], [2])
    assert [report[9:15] for report in reports] == ["line 1", "line 3", "row 4 ", "1 more"]


def test_a_file_of_no_table_is_read_as_text(tmp_path):
    (tmp_path / "staged").write_text("Labels\nID;Tweet;Is Popular\n007;'@ann hi;1\n;;\n8;b;\n")
    assert read_frame(tmp_path / "staged", "labelled.csv").to_dict(as_series=False) == {
        "post": ["007", "8"],
        "text": ["@ann hi", "b"],
        "is_popular": ["1", None],
    }


def test_the_real_tables_load(real_data):
    season = load_season("seasons/2025-26", "panels/league29-2025-26")
    assert (season.name, season.rounds.height, season.fixtures.height) == ("2025-26", 38, 380)
    assert season.picks["squad"].list.len().unique().to_list() == [15]
    written = pl.read_csv(real_data / "forecasting/posts.csv.gz", try_parse_dates=True)
    assert load_posts("forecasting")["participant", "time"].equals(written["participant", "time"])
