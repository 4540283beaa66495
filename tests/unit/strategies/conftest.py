import numpy as np
import polars as pl
import pytest


@pytest.fixture
def forecasts():
    """Examples from another field, in which one word gives away each strategy."""
    rng = np.random.default_rng(0)
    chatter = ["rates", "vote", "oil", "will", "rise", "fall", "soon", "june", "talks", "bank"]
    hedging, history = rng.random((2, 120)) < 0.3
    texts = [
        " ".join(rng.permutation([*rng.choice(chatter, 5), *["perhaps"] * h, *["precedent"] * p]))
        for h, p in zip(hedging.tolist(), history.tolist(), strict=True)
    ]
    return pl.DataFrame({"text": texts, "hedging": hedging, "base rates": history})
