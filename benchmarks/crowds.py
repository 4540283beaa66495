"""How fast crowds are chosen, scored and backtested, in CPU time on one thread.

Run as ``python -m benchmarks.crowds [--people N]``. The panel is simulated, with random vectors.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import polars as pl
from scipy.spatial.distance import pdist
from scipy.stats import mode
from threadpoolctl import threadpool_limits

from smartcrowd.arrays import Floats, Ints
from smartcrowd.backtest.run import backtest
from smartcrowd.backtest.trial import Trial
from smartcrowd.checkpoints import Checkpoint
from smartcrowd.clustering.clusters import STRUCTURES, Clusters
from smartcrowd.crowds.known import Known
from smartcrowd.crowds.pareto import smartcrowd
from smartcrowd.crowds.sampling import draw
from smartcrowd.geometry import METRICS
from smartcrowd.season import Season
from smartcrowd.seeds import generator
from smartcrowd.settings import Settings
from smartcrowd.simulation.season import simulate
from smartcrowd.text.participant_vectors import ParticipantVectors


def timed[Result](work: Callable[[], Result]) -> tuple[Result, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def simulated_panel(people: int) -> tuple[Season, Checkpoint]:
    simulation = simulate(participants=people, posts=0, rounds=39)
    season, truth = simulation.season(), simulation.people.sort("participant")
    groups, rng = truth["group"].to_numpy(), generator(0, "vectors")
    vectors = rng.normal(size=(groups.max() + 1, 300))[groups] + rng.normal(size=(people, 300))
    return season, Checkpoint(
        season.rounds["deadline"][0],
        ParticipantVectors(truth["participant"], vectors.astype(np.float32)),
        {structure: Clusters(structure, groups, {}) for structure in STRUCTURES},
        truth.select("participant", "type", popular=pl.lit(0), differential=pl.lit(0)),
    )


def algorithm_1_as_printed(known: Known, rng: np.random.Generator) -> list[Ints]:
    """One crowd at a time, measured with `pdist`, until the fronts hold enough crowds."""
    clusters = known.clusters("multi-view")
    chosen: list[Ints] = []
    while len(chosen) < known.settings.count:
        front: list[tuple[Ints, float, float]] = []
        picks = [rng.choice(cluster, known.settings.draws) for cluster in clusters]
        for crowd in np.column_stack(picks):
            one, two = (pdist(known.profiles.vectors[crowd], by).mean() for by in METRICS)
            if not any(first >= one and second >= two for _, first, second in front):
                front = [kept for kept in front if kept[1] > one or kept[2] > two]
                front.append((crowd, one, two))
        chosen += [crowd for crowd, _, _ in front]
    return chosen


def compare_selection(trial: Trial) -> None:
    known = trial.stretches[0].known
    size = len(known.clusters("multi-view"))
    _, measuring = timed(lambda: [known.profiles.spread(metric) for metric in METRICS])
    _, ours = timed(partial(smartcrowd, known, size, generator(0, "ours")))
    _, theirs = timed(partial(algorithm_1_as_printed, known, generator(0, "theirs")))
    print(
        f"Pareto selection: {ours:.3f} s, {theirs / ours:.1f}x a pdist loop "
        f"({theirs / (ours + measuring):.1f}x with the distance matrices, which methods share)"
    )


def compare_scoring(trial: Trial) -> None:
    polls = trial.polls[:25]
    seats = [draw(poll.voters, 60, 5_000, generator(0, poll.round)) for poll in polls]

    def with_mode() -> list[Floats]:
        return [
            poll.points[mode(poll.look_up(poll.answers, crowds), axis=1).mode]
            for poll, crowds in zip(polls, seats, strict=True)
        ]

    def with_polls() -> list[Floats]:
        return [poll.score(crowds) for poll, crowds in zip(polls, seats, strict=True)]

    # Too brief to time once.
    turns = [(timed(with_polls)[1], timed(with_mode)[1]) for _ in range(21)]
    ours, theirs = np.median(turns, axis=0)
    print(f"5,000 crowds of 60, 25 weeks: {ours:.3f} s, {theirs / ours:.1f}x scipy.stats.mode")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=2_786)
    season, checkpoint = simulated_panel(parser.parse_args().people)
    trial = Trial.of(season, [checkpoint], Settings())
    compare_selection(trial)
    compare_scoring(trial)
    result, seconds = timed(partial(backtest, season, [checkpoint]))
    print(
        f"Backtest: {seconds:.1f} s for {len(result.methods)} methods, "
        f"{result.participants:,} people and {result.rounds} rounds"
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
