"""The order of rounds and seasons when only their names are known."""

import re


def natural_key(name: str) -> list[tuple[int, str]]:
    """Sorts "2" before "10", and "week 2" before "week 10"."""
    return [(int(digits or 0), words) for digits, words in re.findall(r"(\d{1,18})|(\D+)", name)]
