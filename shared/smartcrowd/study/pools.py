"""Parts of a panel: its experts, and the top of any ranking."""

from collections.abc import Iterable
from dataclasses import replace

from smartcrowd.arrays import Ints
from smartcrowd.backtest.trial import Trial
from smartcrowd.crowds.experts import expert_ranking
from smartcrowd.errors import MissingInputError
from smartcrowd.seeds import generator
from smartcrowd.study.material import has_choice


def ranked_by_expertise(trial: Trial) -> tuple[Trial, Ints]:
    """The rounds on which experts can fairly be scored, and the people, best first.

    With no past seasons, the first third of the rounds finds the experts and is not scored.
    """
    if trial.stretches[0].known.standings is None:
        trial = trial.during({poll.round for poll in trial.polls[len(trial.polls) // 3 :]})
    known = replace(trial.stretches[0].known, past=trial.past(trial.polls[0]))
    if known.standings is None and not known.past:
        raise MissingInputError("There are no past seasons, and too few rounds to find experts by.")
    return trial, expert_ranking(known, generator(trial.settings.seed, "expertise"))


def top_shares(trial: Trial, ranking: Ints, percents: Iterable[int], size: int) -> dict[int, Trial]:
    """The trial among each top percentage that usually has voters to choose among."""
    pools = {percent: ranking[: len(ranking) * percent // 100] for percent in percents}
    parts = {percent: trial.among(pool) for percent, pool in pools.items() if len(pool) > size}
    usable = {
        share: part for share, part in parts.items() if share == 100 or has_choice(part, size)
    }
    if not any(percent < 100 for percent in usable):
        raise MissingInputError(
            f"The panel is too small to divide: in a usual round, no part of it has enough voters "
            f"to choose {size} from."
        )
    return usable
