import numpy as np
import pytest


@pytest.fixture(scope="session")
def planted():
    """Makes shuffled vectors in groups of the given sizes, and each one's group."""

    def plant(*sizes, width=20, noise=0.3):
        rng = np.random.default_rng(sizes)
        groups = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
        centres = rng.normal(size=(len(sizes), width))
        return centres[groups] + noise * rng.normal(size=(len(groups), width)), groups

    return plant
