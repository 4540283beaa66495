"""The pipeline that a capable researcher would write from the 2019 paper, with stock libraries.

It shares no code with SmartCrowd. It does less than a SmartCrowd backtest (no stand-ins, experts
or intervals), so ratios against it are on the cautious side.
"""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors, Word2Vec
from scipy.spatial.distance import pdist
from scipy.stats import mode
from sklearn.cluster import SpectralClustering
from sklearn.metrics import pairwise_distances, silhouette_score

from smartcrowd.arrays import Floats, Ints

METRICS = ("cosine", "euclidean")
#: scikit-learn has no multi-view method. The stock answer is to average the two affinities.
STRUCTURES = {"cosine": ["cosine"], "euclidean": ["euclidean"], "multi-view": METRICS}
_LINK = re.compile(r"https?://\S+")
_WORD = re.compile(r"[#@]?\w+(?:'\w+)?")
_ALIASES = {"gameweek": "round", "captain": "option", "player": "option"}


def tokenise(text: str) -> list[str]:
    return _WORD.findall(_LINK.sub(" ", text.lower()))


def train_word2vec(sentences: Sequence[list[str]]) -> KeyedVectors:
    return Word2Vec(sentences, sg=1, vector_size=300, epochs=5, workers=os.cpu_count()).wv


def mean_vectors(
    words: KeyedVectors,
    authors: Iterable[str],
    sentences: Iterable[list[str]],
    people: Sequence[str],
) -> Floats:
    """The mean vector of each of these people's words."""
    rows: dict[str, list[int]] = {person: [] for person in people}
    index = words.key_to_index
    for author, sentence in zip(authors, sentences, strict=True):
        if author in rows:
            rows[author].extend(index[word] for word in sentence if word in index)
    return np.array([words.vectors[used].sum(axis=0) / max(len(used), 1) for used in rows.values()])


def cluster_sweep(
    vectors: Floats, metrics: Sequence[str], counts: Iterable[int] = range(2, 31), sigma: float = 2
) -> Ints:
    """The labels with the best silhouette. Distances and affinities are worked out once."""
    matrices = [pairwise_distances(vectors, metric=metric) for metric in metrics]
    affinity = np.mean([np.exp(-apart / (2 * sigma**2)) for apart in matrices], axis=0)
    labellings = [
        SpectralClustering(count, affinity="precomputed", random_state=0).fit_predict(affinity)
        for count in counts
        if count < len(vectors)
    ]
    return max(
        labellings,
        key=lambda labels: sum(
            silhouette_score(apart, labels, metric="precomputed") for apart in matrices
        ),
    )


def representatives(clusters: Sequence[Ints], each: int, rng: np.random.Generator) -> Ints:
    return np.concatenate([rng.choice(members, each, replace=False) for members in clusters])


def pareto_crowds(
    vectors: Floats,
    clusters: Sequence[Ints],
    each: int,
    rng: np.random.Generator,
    *,
    count: int = 250,
    draws: int = 1_000,
) -> Ints:
    """Algorithm 1, repeated until it has given ``count`` crowds."""
    crowds: list[Ints] = []
    while len(crowds) < count:
        front: list[tuple[float, float, Ints]] = []
        for _ in range(draws):
            crowd = representatives(clusters, each, rng)
            first, second = (pdist(vectors[crowd], metric).mean() for metric in METRICS)
            if not any(a >= first and b >= second for a, b, _ in front):
                front = [rival for rival in front if rival[0] > first or rival[1] > second]
                front.append((first, second, crowd))
        crowds += [crowd for _, _, crowd in front]
    return np.array(crowds[:count])


def wisdom_scores(crowds: Ints, picks: Ints, points: Floats) -> Floats:
    """The points of each crowd's commonest pick, with shape (crowds, rounds).

    ``picks`` is (people, rounds), with -1 for an absence, and ``points`` is (rounds, options).
    A tie goes to the first option, and a crowd with no voter gets NaN.
    """
    rounds, options = points.shape
    # A code of their own for each absentee cannot win, and avoids mode's slow path for NaN.
    votes = np.where(picks >= 0, picks, options + np.arange(len(picks))[:, None])
    winners = np.column_stack([mode(votes[crowds, week], axis=1).mode for week in range(rounds)])
    won = points[np.arange(rounds), np.minimum(winners, options - 1)]
    return np.where(winners < options, won, np.nan)


def backtest_from_files(folder: Path) -> dict[str, float]:
    """Each method's mean score, from a folder of posts, picks, points and rounds as CSV."""
    posts, picks, points = (_read(folder, name) for name in ("posts", "picks", "points"))
    start = pd.to_datetime(_read(folder, "rounds", "gameweeks")["deadline"], utc=True).min()
    posts = posts[pd.to_datetime(posts["time"], utc=True) < start]
    written = posts["participant"].value_counts()
    people = sorted(set(written.index[written >= 10]) & set(picks["participant"]))

    sentences = [tokenise(text) for text in posts["text"]]
    vectors = mean_vectors(train_word2vec(sentences), posts["participant"], sentences, people)

    rng = np.random.default_rng(0)
    crowds = {"whole-crowd": np.arange(len(people))[None]}
    for structure, metrics in STRUCTURES.items():
        labels = cluster_sweep(vectors, metrics)
        clusters = [np.flatnonzero(labels == label) for label in np.unique(labels)]
        each = min(-(-6 // len(clusters)), *map(len, clusters))
        crowds[structure] = np.array([representatives(clusters, each, rng) for _ in range(250)])
    crowds["smartcrowd"] = pareto_crowds(vectors, clusters, each, rng)
    size = each * len(clusters)
    crowds["random"] = np.array([rng.choice(len(people), size, False) for _ in range(5_000)])

    panel = _panel(picks, points, people)
    return {name: float(np.nanmean(wisdom_scores(seats, *panel))) for name, seats in crowds.items()}


def _read(folder: Path, *names: str) -> pd.DataFrame:
    path = next(path for name in names for path in folder.glob(f"{name}.csv*"))
    return pd.read_csv(path, dtype=str, keep_default_na=False).rename(columns=_ALIASES)


def _panel(picks: pd.DataFrame, points: pd.DataFrame, people: Sequence[str]) -> tuple[Ints, Floats]:
    codes, options = pd.factorize(picks["option"], sort=True)
    won = points.astype({"points": float}).pivot(index="round", columns="option", values="points")
    chosen = picks.assign(code=codes).pivot(index="participant", columns="round", values="code")
    return (
        chosen.reindex(index=people, columns=won.index).fillna(-1).to_numpy(int),
        won.reindex(columns=options).fillna(0).to_numpy(),
    )
