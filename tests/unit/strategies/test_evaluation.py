import numpy as np
import polars as pl
import pytest

from smartcrowd.errors import InputError
from smartcrowd.strategies.evaluation import evaluate, label_scores


def test_scores_match_a_worked_example():
    truth = np.array([1, 1, 1, 1, 0, 0, 0, 0, 0, 0], dtype=bool)
    guesses = np.array([1, 1, 0, 0, 1, 0, 0, 0, 0, 0], dtype=bool)
    scores = label_scores(truth, guesses, np.random.default_rng(0))
    np.testing.assert_allclose(
        scores.select("label", "posts", "precision", "recall", "f_score"),
        [[0, 6, 5 / 7, 5 / 6, 10 / 13], [1, 4, 2 / 3, 1 / 2, 4 / 7]],
    )


def test_the_interval_narrows_with_the_root_of_the_number_of_posts():
    def width(copies):
        truth, guesses = np.tile([[1, 1, 0, 0], [1, 0, 1, 0]], copies) == 1
        row = label_scores(truth, guesses, np.random.default_rng(0)).row(1, named=True)
        assert row["f_low"] < 0.5 < row["f_high"]
        return row["f_high"] - row["f_low"]

    assert width(25) / width(2500) == pytest.approx(10, rel=0.1)


@pytest.mark.parametrize("recipe", ["default", "paper"])
def test_a_learnable_strategy_scores_well_in_every_split(forecasts, recipe):
    table = evaluate(
        forecasts.select("text", "hedging"), recipe=recipe, rng=np.random.default_rng(0)
    )
    sizes = dict(table.group_by("split").agg(pl.col("posts").sum()).rows())
    assert sizes == {"cross-validation": 108, "validation": 33, "test": 12}
    assert table["f_score"].min() > 0.8


def test_labels_that_can_only_be_memorised_score_no_better_than_chance():
    rng = np.random.default_rng(0)
    texts = [" ".join(map(str, words)) for words in rng.integers(400, size=(200, 20))]
    table = evaluate(pl.DataFrame({"text": texts, "coin": rng.integers(2, size=200)}), rng=rng)
    assert table.filter(split="cross-validation")["f_score"].max() < 0.65


@pytest.mark.parametrize(("ones", "zeros"), [(12, 12), (12, 100)])
def test_twelve_of_a_label_reach_every_split_and_eleven_are_refused(ones, zeros):
    examples = pl.DataFrame({"text": ["a"] * ones + ["b"] * zeros, "s": [1] * ones + [0] * zeros})
    assert evaluate(examples, rng=np.random.default_rng(0))["posts"].min() >= 1
    with pytest.raises(InputError, match="at least 12 of each"):
        evaluate(examples[1:], rng=np.random.default_rng(0))


def test_the_order_of_the_columns_changes_no_score():
    rng = np.random.default_rng(0)
    texts = [" ".join(map(str, words)) for words in rng.integers(40, size=(60, 8))]
    examples = pl.DataFrame({"text": texts, **{name: rng.integers(2, size=60) for name in "ab"}})
    forwards, backwards = (
        evaluate(examples.select("text", *order), rng=np.random.default_rng(1)).sort(pl.all())
        for order in ("ab", "ba")
    )
    assert forwards.equals(backwards)
