import re

import polars as pl

from smartcrowd.strategies.examples import shipped_examples, texts_and_labels


def test_labels_may_be_spelt_as_spreadsheets_spell_them():
    examples = pl.DataFrame({"text": list("abcd"), "bold": ["TRUE", " 0", "1.0", "false"]})
    _, labels = texts_and_labels(examples, at_least=2)
    assert labels["bold"].to_list() == [True, False, True, False]


def test_no_shipped_example_shares_six_words_in_a_row_with_a_real_post(real_data):
    def runs(texts):
        posts = (re.findall(r"\w+", re.sub(r"#\w+|['’]", "", text.lower())) for text in texts)
        return {tuple(words[i : i + 6]) for words in posts for i in range(len(words) - 5)}

    for name in ("labelled.csv", "unlabelled.csv.gz"):
        real = pl.read_csv(real_data / "fpl-posts" / name, infer_schema=False)["text"]
        assert not runs(shipped_examples()["text"]) & runs(real)
