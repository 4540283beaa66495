"""A small, seeded run of benchmarks/false_alarms.py."""

import pytest

from benchmarks.false_alarms import false_alarms, power


def test_seasons_with_no_effect_fool_the_papers_test_and_not_the_verdict():
    rates = false_alarms(13).row(-1, named=True)
    assert rates["method"] == "any of them"
    assert rates["better"] <= 0.08 < 0.3 < rates["papers: better"]


@pytest.mark.full
def test_a_large_planted_effect_is_found():
    rates = power(3)
    assert rates.filter(effect="foresight 40%")["better"].item() == 1
    assert rates["worse"].sum() == 0
