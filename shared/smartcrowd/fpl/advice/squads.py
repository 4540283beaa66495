"""What managers are last known to own, and how much of each player a group of rivals holds."""

from collections import Counter
from collections.abc import Sequence

import polars as pl

from smartcrowd.errors import MissingInputError
from smartcrowd.fpl.advice.stored import Ranking
from smartcrowd.season import Season


def last_squads(known: Season) -> pl.DataFrame:
    """Rows of participant and squad. A Free Hit squad lasts a week: the one before it returns."""
    lasting = known.picks.filter(
        pl.col("squad").list.len() > 0, pl.col("chip").ne_missing("freehit")
    )
    return (
        lasting.join(known.rounds.select("round").with_row_index("week"), on="round")
        .sort("participant", "week")
        .unique("participant", keep="last", maintain_order=True)
        .select("participant", "squad")
    )


def last_squad(known: Season, participant: str) -> list[str]:
    """The players with whom a participant starts the next round, before any transfers."""
    return _squads_of(known, [participant])[0]


def rival_ownership(known: Season, ranking: Ranking, rivals: Sequence[str]) -> pl.DataFrame:
    """Rows of player and effective_ownership among the named participants, for `advise`.

    Each rival keeps their last squad, and shares their armband within it as the panel would.
    """
    squads = _squads_of(known.before(ranking.round), sorted(set(rivals)))
    liked = {one.player: one.panel_share for one in ranking.players}
    held: Counter[str] = Counter()
    for squad in squads:
        total = sum(liked.get(player, 0) for player in squad) or 1
        held.update({player: 1 + liked.get(player, 0) / total for player in squad})
    return pl.DataFrame(
        [(player, times / len(squads)) for player, times in sorted(held.items())],
        schema={"player": pl.String, "effective_ownership": pl.Float64},
        orient="row",
    )


def _squads_of(known: Season, participants: Sequence[str]) -> list[list[str]]:
    """The squads of those who have one: a late joiner is left out, but a stranger is a mistake."""
    registered = pl.concat([known.picks["participant"], known.participants["participant"]])
    if strangers := set(participants) - set(registered.unique()):
        raise MissingInputError(
            f"Nothing is known of the participant {min(strangers)!r}: check the id, or import "
            "their earlier picks."
        )
    squads = last_squads(known).filter(pl.col("participant").is_in(participants))
    if squads.is_empty():
        raise MissingInputError(
            f"No squad of {list(participants[:5])} is known from an earlier round, other than a "
            "Free Hit. Import their picks, with the squad column."
        )
    return squads["squad"].to_list()
