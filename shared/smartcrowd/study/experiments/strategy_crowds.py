"""Figures 2 to 5 of the 2018 paper: crowds that mix strategies, at each size."""

from functools import partial

import polars as pl

from smartcrowd.crowds.registry import RANDOM
from smartcrowd.scoring.measures import judgment_diversity, personal_means
from smartcrowd.study import wording
from smartcrowd.study.contrasts import Pair, contrast
from smartcrowd.study.experiments.diversity import chosen_members
from smartcrowd.study.findings import Boxes, Finding, Lines
from smartcrowd.study.material import STRATEGY_DIVERSE, Material
from smartcrowd.study.tables import contrast_table, score_table

_W2V_DIV = "w2v-div"
_SIZES = (8, 20, 60, 100, 200)
#: The paper's Figure 3 stops here too.
_LARGEST_W2V_DIV = 100
_lines = partial(Lines, x_axis="Crowd size", log_x=True)


def strategy_crowds(material: Material) -> Finding:
    material.row(STRATEGY_DIVERSE)
    usual, measure = material.known.size, material.measure
    larger = material.feasible(size for size in _SIZES if size > usual)
    diverse = material.by_size(STRATEGY_DIVERSE, [usual, *larger])
    random = material.by_size(RANDOM, diverse)
    w2v_div = material.by_size(_W2V_DIV, (size for size in diverse if size <= _LARGEST_W2V_DIV))
    pairs = {
        (rival.name, size): Pair(diverse[size], rival)
        for by_size in (random, w2v_div)
        for size, rival in by_size.items()
    }
    contrasts = contrast({f"{name}, size {size}": pair for (name, size), pair in pairs.items()})
    chances = pl.DataFrame(
        {"rival": name, "size": size, "win_share": each.p_win}
        for (name, size), each in zip(pairs, contrasts.values(), strict=True)
    )
    kinds = [(size, by_size[size]) for size in diverse for by_size in (diverse, random)]
    scores = score_table(each for _, each in kinds).with_columns(
        judgment_diversity=pl.Series(_season_gap(material, each.name, size) for size, each in kinds)
    )
    beaten, gaps = scores["beats_share"], [*map(wording.number, scores["judgment_diversity"])]
    return Finding(
        f"At size {usual}, a strategy-diverse crowd outscored a random one "
        f"{chances['win_share'][0]:.0%} of the time, and beat {beaten[0]:.0%} of individuals "
        f"against {beaten[1]:.0%}. Two of its members' season scores differ by {gaps[0]} against "
        f"{gaps[1]}. {wording.tally(contrasts)}",
        {"Strategy-diverse against each rival": contrast_table(contrasts), "Scores": scores},
        [
            Boxes("Against random crowds, by size", wording.score_axis(measure), scores),
            _lines(
                "The Monte Carlo score against each rival",
                y_axis="Chance that strategy-diverse wins",
                rows=chances,
                percent=True,
                level=0.5,
            ),
            _lines(
                "The wisdom of crowds",
                y_axis="Share of individuals beaten",
                rows=scores.select("crowd", "size", "beats_share"),
                percent=True,
            ),
            _lines(
                "Judgment diversity over the season",
                y_axis=f"Mean gap in {measure}",
                rows=scores.select("crowd", "size", "judgment_diversity"),
                level=0,
            ),
        ],
    )


def _season_gap(material: Material, name: str, size: int) -> float:
    """The 2018 paper's Equation 4, on season scores. A member with no round counts as average."""
    polls, people = material.trial.polls, len(material.known.participants)
    # Leads over each round's mean have the gaps of plain scores, and are fair to absentees.
    leads = pl.Series(personal_means(polls, [poll.edges for poll in polls], people)).fill_nan(0)
    return float(judgment_diversity(leads.to_numpy()[chosen_members(material, name, size)]).mean())
