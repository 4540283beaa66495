import polars as pl
import pytest


@pytest.fixture
def players():
    return pl.DataFrame(
        [
            ("1", "Østvik", "Arlo", "Østvik", "Dunmere", "MID"),
            ("2", "Marsh", "Teo", "Marsh", "Dunmere", "FWD"),
            ("3", "Quill", "Ben", "Quill", "Port Ash", "FWD"),
            ("4", "Quill", "Ivo", "Quill", "Port Ash", "GK"),
            ("5", "Dice", None, None, None, None),
        ],
        schema=["player", "name", "first_name", "last_name", "club", "position"],
        orient="row",
    )
