import numpy as np
import pytest

from smartcrowd.text import cooccurrence


@pytest.mark.parametrize("chunk", [2, 100])
def test_nearer_words_weigh_more_and_no_pair_spans_two_posts(chunk, monkeypatch):
    monkeypatch.setattr(cooccurrence, "_CHUNK", chunk)
    tokens, starts = np.array([0, 1, 2, 3, 0]), np.array([0, 3, 5])
    assert cooccurrence.cooccurrences(tokens, starts, words=4, window=2).toarray().tolist() == [
        [0, 2, 1, 2],
        [2, 0, 2, 0],
        [1, 2, 0, 0],
        [2, 0, 0, 0],
    ]
