"""How often the verdicts cry wolf, and how often they find what was planted.

Run as ``python -m benchmarks.false_alarms [--seasons N] [--planted N]``. Each season is simulated,
with 60 people and the papers' 25 scored rounds, and is embedded, clustered and typed from its own
posts. Few methods are compared, so Holm's adjustment is milder than in a whole backtest.
"""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import polars as pl
from threadpoolctl import threadpool_limits

import smartcrowd as sc
from smartcrowd.backtest.play import play
from smartcrowd.backtest.run import summarise
from smartcrowd.backtest.trial import Trial
from smartcrowd.crowds.registry import METHODS, RANDOM
from smartcrowd.scoring.significance import ALPHA
from smartcrowd.seeds import generator
from smartcrowd.simulation.season import Simulation
from smartcrowd.study.contrasts import papers_p_value

TEXT_METHODS = ("smartcrowd", "clusters-multi-view", "strategy-diverse")
#: How large an error a group shares, relative to a member's own.
STRENGTHS = (0.5, 1, 2, 4)
#: How often someone outside the largest writing group picks the round's best captain.
FORESIGHTS = (0.05, 0.1, 0.2, 0.4)
_SIZE = {"participants": 60, "rounds": 26}
_POSTS = 1_500
_SETTINGS = sc.Settings.of(
    changes={
        "words.embedder": "counts",
        "words.dimensions": 16,
        "clusters.most": 8,
        "clusters.smallest": 3,
        "crowds.large_count": 250,
        "crowds.draws": 50,
    }
)


def null_season(seed: int) -> Iterator[dict[str, object]]:
    simulation = sc.simulate(effect="none", posts=_POSTS, seed=seed, **_SIZE)
    season = simulation.season()
    yield from verdicts(season, fit(simulation, season), TEXT_METHODS, seed)


def planted_seasons(seed: int) -> Iterator[dict[str, object]]:
    """The same people and posts, with each effect planted in their picks in turn."""
    simulation = sc.simulate(strength=0, posts=_POSTS, seed=seed, **_SIZE)
    neutral = simulation.season()
    checkpoint = fit(simulation, neutral)
    seasons, people = {}, simulation.people
    for strength in STRENGTHS:
        sharing = sc.simulate(strength=strength, posts=0, seed=seed, **_SIZE)
        seasons[f"shared error {strength}"] = sharing.season()
    for chance in FORESIGHTS:
        seasons[f"foresight {chance:.0%}"] = with_foresight(neutral, people, chance, seed)
    for effect, season in seasons.items():
        for row in verdicts(season, checkpoint, ["smartcrowd"], seed):
            yield {"effect": effect} | row


def with_foresight(season: sc.Season, people: pl.DataFrame, chance: float, seed: int) -> sc.Season:
    """Gives the smaller groups an edge, which a crowd with a seat for each group draws on."""
    outsiders = people.filter(pl.col("group") != pl.col("group").mode().first())["participant"]
    picks = season.picks.join(
        season.points, on=["round", "option"], how="left", maintain_order="left"
    )
    lucky = pl.Series(generator(seed, "foresight").random(len(picks)) < chance)
    best = pl.col("option").get(pl.col("points").arg_max()).over("round")
    sees = pl.col("participant").is_in(outsiders.implode()) & lucky
    picks = picks.with_columns(option=pl.when(sees).then(best).otherwise("option"))
    return replace(season, picks=picks.select(season.picks.columns))


def fit(simulation: Simulation, season: sc.Season) -> sc.Checkpoint:
    posts = simulation.tables["posts"]
    clustered = sc.cluster(sc.embed(posts, season, _SETTINGS), _SETTINGS)
    return sc.classify(posts, season, clustered, _SETTINGS)


def verdicts(
    season: sc.Season, checkpoint: sc.Checkpoint, methods: Sequence[str], seed: int
) -> Iterator[dict[str, object]]:
    trial = Trial.of(season, [checkpoint], _SETTINGS.model_copy(update={"seed": seed}))
    played = {}
    for name in (RANDOM, *methods):
        with suppress(sc.MissingInputError):  # A small panel may have too few of a type.
            played[name] = play(METHODS[name], trial)
    for row in summarise(list(played.values()), trial).methods:
        if row.name in methods:
            papers_p = papers_p_value(played[row.name].by_crowd, played[RANDOM].by_crowd)
            papers_find = papers_p is not None and papers_p < ALPHA
            yield {
                "seed": seed,
                "method": row.name,
                "gain": row.vs_random.difference,
                "better": row.verdict == "better",
                "worse": row.verdict == "worse",
                "papers: better": papers_find and row.vs_random.difference > 0,
                "papers: worse": papers_find and row.vs_random.difference < 0,
            }


def false_alarms(seasons: int) -> pl.DataFrame:
    rows = pl.DataFrame(row for seed in range(seasons) for row in null_season(seed))
    any_method = rows.group_by("seed").agg(pl.col(pl.Boolean).any(), method=pl.lit("any of them"))
    return _rates(pl.concat([rows, any_method], how="diagonal"), "method")


def power(seasons: int) -> pl.DataFrame:
    return _rates(pl.DataFrame(row for n in range(seasons) for row in planted_seasons(n)), "effect")


def _rates(rows: pl.DataFrame, by: str) -> pl.DataFrame:
    means = pl.exclude("seed", "method", "effect").mean()
    return rows.group_by(by, maintain_order=True).agg(pl.len().alias("seasons"), means)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seasons", type=int, default=400, help="with no effect")
    parser.add_argument("--planted", type=int, default=100, help="with each planted effect")
    counts = parser.parse_args()
    with pl.Config(
        tbl_formatting="MARKDOWN",
        tbl_hide_column_data_types=True,
        tbl_hide_dataframe_shape=True,
        tbl_width_chars=120,
        float_precision=3,
    ):
        print("Shares of simulated seasons. Gain is in points a round over random crowds.")
        print("\nWith no effect:", false_alarms(counts.seasons), sep="\n", flush=True)
        print("\nsmartcrowd, with an effect planted:", power(counts.planted), sep="\n")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
