"""How well, and how fast, the shipped strategy models label real posts.

Run as ``python -m benchmarks.strategies [labelled.csv | labelled-test.csv]``. The labels are
model-labelled. labelled.csv guided the design, so only the test file's scores are unbiased.
"""

import argparse
import time

import polars as pl

from benchmarks.data import DATA
from smartcrowd.seeds import generator
from smartcrowd.strategies.captaincy import mentions_captain
from smartcrowd.strategies.evaluation import label_scores
from smartcrowd.strategies.examples import shipped_examples
from smartcrowd.strategies.models import StrategyModels, label, train

POSTS = DATA / "fpl-posts"
TIMED_POSTS = 100_000


def print_accuracy(recipe: str, models: StrategyModels, labelled: pl.DataFrame) -> None:
    for guesses in label(models, labelled["text"]):
        truth = labelled[guesses.name].to_numpy() == 1
        scores = label_scores(truth, guesses.to_numpy(), generator(0, "intervals"))
        row = scores.row(by_predicate=pl.col("label") == 1, named=True)
        print(
            f"{recipe:8}{guesses.name:13}{row['posts']:3} positives  "
            f"precision {row['precision']:.2f}  recall {row['recall']:.2f}  "
            f"F1 {row['f_score']:.2f} ({row['f_low']:.2f} to {row['f_high']:.2f})"
        )


def posts_per_cpu_second(models: StrategyModels, texts: pl.Series) -> float:
    start = time.process_time()
    label(models, texts)
    return len(texts) / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", default="labelled.csv")
    labelled = pl.read_csv(POSTS / parser.parse_args().file)
    trained = {
        recipe: train(shipped_examples(), recipe=recipe, rng=generator(0, "strategies"))
        for recipe in ("default", "paper")
    }
    for recipe, models in trained.items():
        print_accuracy(recipe, models, labelled)

    ordinary = pl.read_csv(POSTS / "unlabelled.csv.gz", infer_schema=False)["text"]
    texts = ordinary.sample(TIMED_POSTS, with_replacement=True, seed=0)
    print(f"\n{len(texts):,} posts, of which {mentions_captain(texts).mean():.0%} name a captain")
    speeds = {recipe: posts_per_cpu_second(models, texts) for recipe, models in trained.items()}
    for recipe, speed in speeds.items():
        print(f"{recipe:8}{speed:9,.0f} posts a CPU second, {speed / speeds['paper']:.1f} x paper")


if __name__ == "__main__":
    main()
