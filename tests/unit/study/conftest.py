from functools import cache

import pytest

from smartcrowd.backtest.run import compare, score_method
from smartcrowd.crowds.registry import METHODS
from smartcrowd.study.material import Material
from tests.unit.panels import QUICK


@pytest.fixture(scope="session")
def material_of():
    def build(season, *checkpoints, settings=QUICK, **extras):
        scored = cache(lambda name: score_method(name, season, checkpoints, settings))
        backtest = compare(list(map(scored, METHODS)), season, checkpoints, settings)
        return Material(season, checkpoints, settings, scored, backtest, **extras)

    return build
