"""How much is read at a time, and how much is too much. docs/data.md states these."""

MIB = 2**20

BATCH_ROWS = 200_000
BATCH_CELLS = 2_000_000
BATCH_BYTES = 32 * MIB
#: How far down a header may be.
HEADER_ROWS = 50
#: Skipped lines are reported one by one up to here, and counted beyond.
REPORTS = 100

COLUMNS = 1_000
LINE_BYTES = 16 * MIB
#: JSON documents and workbooks cannot be read piece by piece.
DOCUMENT_BYTES = 256 * MIB
SHEET_CELLS = 30_000_000
PARQUET_ROWS = 200_000_000
ZIP_FILES = 1_000
#: Real tables and posts shrink 3 to 30 times. Small files may shrink by any amount.
EXPANSION = 300
FREE_EXPANSION_BYTES = 8 * MIB
