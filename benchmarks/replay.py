"""The advice, replayed: on the market alone, on the real panels, and as turnout rises."""

from dataclasses import replace
from datetime import timedelta
from time import process_time

import numpy as np
import polars as pl

from benchmarks.data import load_season
from benchmarks.points_model import real_seasons
from smartcrowd.fpl.advice.answer import advise
from smartcrowd.fpl.advice.ranking import Ranking, rank_players
from smartcrowd.fpl.advice.replay import Baseline, Replay, score_replay
from smartcrowd.scoring.intervals import Interval, paired_interval
from smartcrowd.season import Season
from smartcrowd.seeds import generator
from smartcrowd.simulation.season import simulate

PANELS = {
    "top80k-2025-26": "sampled from the season's final top 80,000, and so lucky by construction",
    "league29-2025-26": "one private league",
}
TURNOUTS = (0, 0.01, 0.05, 0.1, 0.3, 1)


def market_alone() -> None:
    print("The market alone, each season advised by the fit that left it out")
    leads = []
    for season in real_seasons():
        replay = score_replay(season, _rankings(season), rng=generator(0))
        print(f"{season.name}: {replay.score:.2f} a week")
        for baseline in replay.baselines:
            _show(baseline)
        weeks = (week for week in replay.weeks if "most-captained" in week.baselines)
        leads += [week.points - week.baselines["most-captained"] for week in weeks]
    print("All, above most-captained:", _interval(paired_interval(np.array(leads), generator(0))))


def panel(folder: str) -> None:
    print(f"\n{folder}: {PANELS[folder]}")
    season = load_season("seasons/2025-26", f"panels/{folder}")
    started = process_time()
    rankings = _rankings(season)
    ranked = process_time()
    plain = score_replay(season, rankings, rng=generator(0))
    print(f"CPU: {ranked - started:.1f} s to rank, {process_time() - ranked:.1f} s to score")
    for replay in (plain, score_replay(season, rankings, scoring="official", rng=generator(0))):
        print(f"{replay.scoring} scoring: {replay.score:.2f} a week")
        for baseline in filter(None, (*replay.baselines, replay.own_picks)):
            _show(baseline)
    _show_shares(season, plain)

    squads = season.picks.filter(round=rankings[-10].round)["squad"].to_list()
    started = process_time()
    for squad in squads:
        advise(rankings[-10], squad=squad)
    print(f"{len(squads) / (process_time() - started):,.0f} answers a CPU second")


def rising_turnout() -> None:
    print("\nSimulated: a share of 300 members state the pick that they then make")
    season = simulate(posts=0, rounds=20, turnout=0).season()
    rounds = season.picks["round"].unique().sort()
    rounds = rounds.filter(rounds != season.rounds["round"][0])
    for turnout in TURNOUTS:
        rankings = [rank_players(with_turnout(season, name, turnout), name) for name in rounds]
        truths = [true_shares(season, name) for name in rounds]
        pairs = list(zip(rankings, truths, strict=True))
        agreed = np.mean([_leads(ranking.players[0].player, truth) for ranking, truth in pairs])
        behind = np.mean([max(t.values()) - t.get(r.players[0].player, 0) for r, t in pairs])
        gap = np.mean([total_variation(crowd_shares(ranking), truth) for ranking, truth in pairs])
        print(
            f"turnout {turnout:4.0%}: total variation {gap:.3f}; the captain is the true favourite "
            f"in {agreed:.0%} of weeks, and {behind:.1%} of the vote behind him on average"
        )


def crowd_shares(ranking: Ranking) -> dict[str, float]:
    return {one.player: one.share for one in ranking.players}


def with_turnout(season: Season, round_id: str, turnout: float) -> Season:
    """The season with only these ballots: a random share of the round's picks, told in advance."""
    picks = season.picks.filter(round=round_id)
    order = generator(0, "turnout", round_id).permutation(len(picks))
    ballots = picks[order[: round(turnout * len(picks))]].select(
        "participant", "round", "option", time=season.deadline(round_id) - timedelta(hours=1)
    )
    return replace(season, ballots=pl.concat([season.ballots.clear(), ballots], how="diagonal"))


def true_shares(season: Season, round_id: str) -> dict[str, float]:
    captains = season.picks.filter(round=round_id)["option"]
    return dict(captains.value_counts(normalize=True).iter_rows())


def total_variation(first: dict[str, float], second: dict[str, float]) -> float:
    return sum(abs(first.get(key, 0) - second.get(key, 0)) for key in first | second) / 2


def _rankings(season: Season) -> list[Ranking]:
    return [rank_players(season, name) for name in season.rounds["round"]]


def _leads(player: str, shares: dict[str, float]) -> bool:
    return shares.get(player) == max(shares.values())


def _show_shares(season: Season, replay: Replay) -> None:
    pairs = [(w.shares, truth) for w in replay.weeks if (truth := true_shares(season, w.gameweek))]
    named = np.mean([_leads(next(iter(shares)), truth) for shares, truth in pairs])
    gap = np.mean([total_variation(*pair) for pair in pairs])
    print(
        f"shares: favourite named in {named:.0%} of {len(pairs)} weeks, total variation {gap:.3f}"
    )


def _show(baseline: Baseline) -> None:
    print(
        f"  {baseline.name:15}{baseline.score:5.2f}, advice {baseline.advice_score:5.2f}, "
        f"lead {_interval(baseline.advice_lead)} over {baseline.weeks} weeks"
    )


def _interval(interval: Interval) -> str:
    return f"{interval.difference:+.2f} [{interval.low:+.2f}, {interval.high:+.2f}]"


def main() -> None:
    market_alone()
    for folder in PANELS:
        panel(folder)
    rising_turnout()


if __name__ == "__main__":
    main()
