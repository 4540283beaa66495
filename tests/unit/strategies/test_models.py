import subprocess
import sys

import numpy as np
import polars as pl
import pytest

from smartcrowd.errors import InputError
from smartcrowd.strategies.examples import shipped_examples
from smartcrowd.strategies.models import keywords, label, train

both_recipes = pytest.mark.parametrize("recipe", ["default", "paper"])


def trained(examples, recipe="default"):
    return train(examples, recipe=recipe, rng=np.random.default_rng(0))


@pytest.fixture(scope="module")
def shipped():
    return trained(shipped_examples())


@pytest.mark.parametrize(
    ("text", "popular", "differential"),
    [
        ("Okafor is the safe captain so he keeps it", True, False),
        ("Armband poll: Okafor or Lindqvist?", True, False),
        ("Having a punt on Lindqvist ©️", False, True),
        ("Lindqvist 🧢\nA huge gamble, but I'm chasing", False, True),
        ("Template captain or a differential captain?", True, True),
        ("Okafor (c), Lindqvist vice", False, False),
        ("Lindqvist is a great differential punt", False, False),
        ("Okafor captain. Transferred in Lindqvist as a differential punt.", False, False),
        ("Captain Okafor is a rotation risk", False, False),
    ],
)
def test_shipped_models_read_the_reason_for_a_captain_they_never_saw(
    shipped, text, popular, differential
):
    assert label(shipped, pl.Series([text])).row(0) == (popular, differential)


@both_recipes
def test_another_field_brings_its_own_strategies(forecasts, recipe):
    models = trained(forecasts, recipe)
    labels = label(models, pl.Series(["perhaps so", "there is a precedent", "oil talks"]))
    assert labels.to_dict(as_series=False) == {
        "hedging": [True, False, False],
        "base rates": [False, True, False],
    }
    top = {name: list(words) for name, words in keywords(models, top=1).items()}
    assert top == {"hedging": ["perhaps"], "base rates": ["precedent"]}


def test_a_rare_strategy_is_still_learnt(forecasts):
    plain = pl.concat([forecasts.filter(~pl.col("hedging"))] * 4)
    models = trained(pl.concat([plain, forecasts.filter("hedging").head(10)]))
    found = label(models, forecasts["text"])["hedging"]
    assert found.filter(forecasts["hedging"]).mean() > 0.85
    assert not found.filter(~forecasts["hedging"]).any()


@both_recipes
def test_the_order_of_examples_changes_nothing(forecasts, recipe):
    assert keywords(trained(forecasts, recipe)) == keywords(trained(forecasts.reverse(), recipe))


@both_recipes
@pytest.mark.parametrize("texts", [[], [None], ["", " \n", "🎲", None]])
def test_posts_without_words_show_no_strategy(forecasts, recipe, texts):
    labels = label(trained(forecasts, recipe), pl.Series(texts))
    assert labels.schema == {"hedging": pl.Boolean, "base rates": pl.Boolean}
    assert labels.rows() == [(False, False)] * len(texts)


def test_a_label_does_not_depend_on_the_posts_around_it(shipped, monkeypatch):
    texts = shipped_examples()["text"].sample(60, seed=0)
    together = label(shipped, texts)
    monkeypatch.setattr("smartcrowd.strategies.models._BATCH", 1)
    assert label(shipped, texts).equals(together)


def test_keywords_are_shares_of_importance_in_falling_order(shipped):
    shares = keywords(shipped, top=100_000)["differential"]
    assert {"differential", "punt"} <= set(list(shares)[:5])
    assert list(shares.values()) == sorted(shares.values(), reverse=True)
    assert sum(shares.values()) == pytest.approx(1)


def test_labelling_needs_no_scikit_learn():
    code = "import sys, smartcrowd.strategies.models; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda f: f.drop("text"), "need one named 'text'"),
        (lambda f: f.select("text"), "a column of 0 and 1 for each strategy"),
        (lambda f: f.with_columns(hedging=2), "'hedging' has 2 in example 1"),
        (lambda f: f.with_columns(hedging=None), "'hedging' has nothing in example 1"),
        (lambda f: f.with_columns(hedging=0), "too few examples: 0 labelled 1"),
        (lambda f: f.rename({"hedging": "neither"}), "cannot be called 'neither'"),
        (lambda f: f.with_columns(text=pl.int_range(pl.len())), "No word occurs in two"),
    ],
)
def test_bad_examples_are_refused(forecasts, change, message):
    with pytest.raises(InputError, match=message):
        trained(change(forecasts))


def test_an_unknown_recipe_is_refused(forecasts):
    with pytest.raises(InputError, match="no recipe 'best'"):
        trained(forecasts, "best")
