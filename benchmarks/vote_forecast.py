"""How well the captaincy vote is forecast, week by week, from what was known at each deadline."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace

import polars as pl

from benchmarks.data import DATA, load_season
from smartcrowd.fpl.forecast.favourite import market_vote
from smartcrowd.fpl.forecast.members import played_rounds
from smartcrowd.fpl.forecast.votes import forecast_votes
from smartcrowd.fpl.market.outlook import player_outlook
from smartcrowd.season import Season

#: A pick that a forecast rules out would make its log likelihood infinite.
LEAST_PROBABILITY = 1e-4

c = pl.col
#: Gives rows of participant, player and probability.
Forecaster = Callable[[Season, str], pl.DataFrame]


def forecast(known: Season, round_id: str) -> pl.DataFrame:
    return forecast_votes(known, round_id, player_outlook(known, round_id))


def without_squads(known: Season, round_id: str) -> pl.DataFrame:
    bare = known.picks.with_columns(pl.when(False).then(c("squad", "vice", "chip")))
    return forecast(replace(known, picks=bare), round_id)


def without_market(known: Season, round_id: str) -> pl.DataFrame:
    return forecast(replace(known, market=known.market.clear()), round_id)


def picks_alone(known: Season, round_id: str) -> pl.DataFrame:
    return forecast_votes(known, round_id, pl.DataFrame())


def market_alone(known: Season, round_id: str) -> pl.DataFrame:
    outlook = player_outlook(known, round_id)
    vote = outlook.select("player", probability=market_vote(outlook))
    return known.picks.select("participant").unique().join(vote, how="cross")


def same_as_last_week(known: Season, _round_id: str) -> pl.DataFrame:
    last = known.picks.filter(round=played_rounds(known)[-1])
    return last.select("participant", player="option", probability=1.0)


FORECASTERS = (
    forecast,
    without_squads,
    without_market,
    picks_alone,
    market_alone,
    same_as_last_week,
)


def weekly_scores(season: Season, forecaster: Forecaster) -> pl.DataFrame:
    """One row for each round but the first, when the panel has no past."""
    return pl.DataFrame(
        _score(forecaster(season.before(round_id), round_id), season.picks.filter(round=round_id))
        for round_id in played_rounds(season)[1:]
    )


def _score(votes: pl.DataFrame, picks: pl.DataFrame) -> dict[str, float]:
    picks = picks.select("participant", player="option")
    shares = (
        votes.group_by("player")
        .agg(share=c("probability").sum() / votes["participant"].n_unique())
        .join(
            picks.group_by("player").agg(true=pl.len() / len(picks)),
            "player",
            "full",
            coalesce=True,
        )
        .fill_null(0)
        .sort("share", "player", descending=True)
    )
    given = picks.join(votes, on=["participant", "player"], how="left")["probability"].fill_null(0)
    return {
        "favourite_named": float(shares["true"][0] == shares["true"].max()),
        "total_variation": (shares["share"] - shares["true"]).abs().sum() / 2,
        "log_likelihood": given.clip(LEAST_PROBABILITY).log().sum() / len(given),
    }


def most_captained_scores(season: Season) -> pl.DataFrame:
    """Whether the market's favourite, and two simple rivals, named the game's most-captained."""

    def weeks() -> Iterator[dict[str, bool]]:
        rounds = season.rounds.select("round", "most_captained", last=c("most_captained").shift())
        for round_id, true, last in rounds.drop_nulls("most_captained").iter_rows():
            outlook = player_outlook(season.before(round_id), round_id)
            players = outlook["player"]
            yield {
                "market_vote": players[market_vote(outlook).arg_max()] == true,
                "most_owned": players[outlook["selected_percent"].arg_max()] == true,
                "same_as_last_week": last == true,
            }

    return pl.DataFrame(weeks())


def cost(season: Season) -> pl.DataFrame:
    """Processor time for the last round's forecast, with the panel copied to make it larger."""
    round_id = played_rounds(season)[-1]
    known = season.before(round_id)
    outlook = player_outlook(known, round_id)
    rows = []
    for copies in (1, 10):
        picks = pl.concat(
            known.picks.with_columns(c("participant") + f"-{n}") for n in range(copies)
        )
        start = time.process_time()
        forecast_votes(replace(known, picks=picks), round_id, outlook)
        seconds = time.process_time() - start
        rows.append({"members": picks["participant"].n_unique(), "seconds": seconds})
    return pl.DataFrame(rows).with_columns(ratio=c("seconds") / c("seconds").first())


def main() -> None:
    pl.Config(float_precision=3, tbl_hide_dataframe_shape=True, tbl_hide_column_data_types=True)
    for panel in sorted((DATA / "panels").iterdir()):
        name = panel.name.split("-", 1)[1]
        season = load_season(f"seasons/{name}", f"panels/{panel.name}")
        means = {each.__name__: weekly_scores(season, each).mean() for each in FORECASTERS}
        print(panel.name, _labelled(means), cost(season), sep="\n")
    means = {
        folder.name: most_captained_scores(load_season(f"seasons/{folder.name}")).mean()
        for folder in sorted((DATA / "seasons").iterdir())
    }
    print("The game's most-captained player named", _labelled(means), sep="\n")


def _labelled(rows: dict[str, pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(rows.values()).insert_column(0, pl.Series("", list(rows)))


if __name__ == "__main__":
    main()
