import numpy as np
import polars as pl
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer

from smartcrowd.strategies.forest import Tree, fit_forest, forest_votes


def test_trees_kept_as_arrays_vote_as_scikit_learn_does():
    rng = np.random.default_rng(0)
    taught, unseen = rng.random((2, 200, 6), dtype=np.float32)
    labels = taught[:, 0] + taught[:, 1] > 2 * rng.random(200)
    forest = RandomForestClassifier(10, random_state=0).fit(taught, labels)
    votes = forest_votes([Tree.of(tree) for tree in forest.estimators_], unseen)
    np.testing.assert_allclose(votes, forest.predict_proba(unseen)[:, 1])


def test_terms_and_their_idf_are_those_of_scikit_learn(forecasts):
    texts = forecasts["text"]
    model = fit_forest(texts, np.arange(len(texts)) % 2 == 0, np.random.default_rng(0))
    stock = TfidfVectorizer(ngram_range=(1, 2), min_df=2, binary=True).fit(texts)
    assert model.terms == stock.get_feature_names_out().tolist()
    np.testing.assert_allclose(model.idf, stock.idf_)


def test_it_trains_on_as_many_negatives_as_positives():
    texts = pl.Series(["yes"] * 10 + ["no"] * 90)
    model = fit_forest(texts, np.arange(100) < 10, np.random.default_rng(0))
    assert model.idf[0] == model.idf[1]
