"""Figure 9b of the 2019 paper: a crowd of experts, some replaced by diverse non-experts."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from smartcrowd.arrays import Ints
from smartcrowd.crowds.known import Known
from smartcrowd.crowds.method import Method
from smartcrowd.crowds.sampling import draw
from smartcrowd.crowds.seating import Crowds
from smartcrowd.crowds.stand_ins import nearest, same_group
from smartcrowd.errors import MissingInputError
from smartcrowd.geometry import MATRIX_LIMIT, METRICS, distances
from smartcrowd.study import wording
from smartcrowd.study.contrasts import Pair, contrast
from smartcrowd.study.findings import Finding, Intervals, Lines
from smartcrowd.study.material import MULTI_VIEW, SMARTCROWD, Material, Played
from smartcrowd.study.pools import ranked_by_expertise
from smartcrowd.study.tables import contrast_table

#: The paper's experts are the top 100 of 2,786.
_EXPERT_SHARE = 100 / 2_786
_STEPS = 6
_CANDIDATES_PER_SEAT = 10


@dataclass(frozen=True)
class _Hybrid:
    experts: Ints
    others: Ints

    def with_random(
        self, replaced: int, known: Known, size: int, rng: np.random.Generator
    ) -> Crowds:
        count = known.settings.count
        kept = draw(self.experts, size - replaced, count, rng)
        members = np.hstack([kept, draw(self.others, replaced, count, rng)])
        return Crowds(members, same_group(self._is_expert(known)))

    def with_diverse(
        self, replaced: int, known: Known, size: int, rng: np.random.Generator
    ) -> Crowds:
        members = draw(self.experts, size - replaced, known.settings.count, rng)
        bench = rng.permutation(self.others)[:MATRIX_LIMIT]
        for _ in range(replaced):
            members = np.column_stack([members, most_different(members, bench, known, rng)])
        return Crowds(members, nearest(known.profiles, self._is_expert(known)))

    def _is_expert(self, known: Known) -> Ints:
        return np.bincount(self.experts, minlength=len(known.participants))


def replacements(material: Material) -> Finding:
    size, measure = material.known.size, material.measure
    trial, ranking = ranked_by_expertise(material.trial)
    top = max(2 * size, round(len(ranking) * _EXPERT_SHARE))
    if len(ranking) < 2 * top:
        raise MissingInputError(f"It needs {2 * top} people, and there are {len(ranking)}.")
    hybrid = _Hybrid(ranking[:top], ranking[top:])
    kinds = {"diverse": hybrid.with_diverse} if material.available([SMARTCROWD]) else {}
    kinds["random"] = hybrid.with_random
    counts = sorted({-(-size * step // _STEPS) for step in range(1, _STEPS + 1)})
    experts = Played.of(Method("experts", partial(hybrid.with_random, 0)), trial, size)
    played = {
        (kind, count): Played.of(Method(f"{count} {kind}", partial(choose, count)), trial, size)
        for kind, choose in kinds.items()
        for count in counts
    }
    contrasts = contrast({each.name: Pair(each, experts) for each in played.values()})
    compared = contrast_table(contrasts)
    scores = pl.DataFrame(
        {"non_experts": kind, "replaced": count, "score": played.get((kind, count), experts).score}
        for kind in kinds
        for count in (0, *counts)
    )
    answer = f"Cannot tell. {material.trial.without_text or 'There are no clusters.'}"
    if "diverse" in kinds:
        whole = contrasts[f"{size} diverse"].comparison
        leader = {"better": "Diversity leads", "worse": "Expertise leads"}
        standing = wording.standing(
            f"{size} diverse non-experts", f"{size} experts", whole, measure
        )
        answer = f"{leader.get(whole.verdict, 'Cannot tell')}: {standing}."
    replaced = wording.listed(f"{wording.number(played[k, size].score)} ({k})" for k in kinds)
    return Finding(
        f"Crowds of {size} from the top {top} people scored {wording.number(experts.score)} over "
        f"{wording.counted(len(trial.polls), 'round')}. With every seat given to a non-expert, "
        f"they scored {replaced}. {wording.tally(contrasts)}",
        {"Against a crowd of experts": compared, "Scores": scores},
        [
            Lines(
                "Scores, by kind of non-expert",
                "Experts replaced",
                wording.score_axis(measure),
                scores,
            ),
            Intervals("Crowds with non-experts minus experts", wording.gap_axis(measure), compared),
        ],
        answer,
    )


def most_different(members: Ints, bench: Ints, known: Known, rng: np.random.Generator) -> Ints:
    """One more member for each crowd: of a few from its least represented clusters, the farthest.

    The two distances count equally, each relative to its mean.
    """
    count, labels = len(members), known.labels(MULTI_VIEW)
    rows = np.arange(count)[:, None]
    if not members.size:
        return rng.choice(bench, count)
    seats_held = np.zeros((count, labels.max() + 1))
    np.add.at(seats_held, (rows, labels[members]), 1)
    crowding = seats_held[:, labels[bench]]
    for seated in members.T:
        crowding[seated[:, None] == bench] = np.inf
    few = min(_CANDIDATES_PER_SEAT, len(bench))
    drawn = np.argpartition(crowding + rng.random(crowding.shape), few - 1)[:, :few]
    vectors = known.profiles.vectors
    apart = [distances(vectors[bench[drawn]], vectors[members], by).mean(axis=2) for by in METRICS]
    merit = sum(each / (each.mean() or 1) for each in apart)
    is_wanted = crowding[rows, drawn] == crowding.min(axis=1, keepdims=True)
    best: Ints = drawn[rows[:, 0], np.where(is_wanted, merit, -np.inf).argmax(axis=1)]
    return bench[best]
