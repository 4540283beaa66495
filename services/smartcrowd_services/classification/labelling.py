"""Reads strategies and stated captains from posts."""

import polars as pl

from smartcrowd.errors import InputError
from smartcrowd.events.jobs.classification import (
    ClassifyFile,
    ClassifyPosts,
    ReadCaptains,
    TypeParticipants,
)
from smartcrowd.events.outputs import Classified
from smartcrowd.fpl.stated.captains import stated_ballots, stated_captains
from smartcrowd.handles import as_participants, author_links
from smartcrowd.season import Season
from smartcrowd.store.frames import read_season, read_shard, read_table
from smartcrowd.store.store import Store
from smartcrowd.strategies.models import StrategyModels, label
from smartcrowd.strategies.types import participant_types
from smartcrowd.tables.conform import conform
from smartcrowd.tables.schema import Kind, Table
from smartcrowd_services.files.reading import read_frame

_LOOSE_POSTS = Table("posts", {}, {"text": Kind.TEXT, "post": Kind.TEXT, "time": Kind.TIME}, ())


def classify_posts(job: ClassifyPosts, store: Store) -> Classified:
    posts = read_shard(store, job.shard)
    labels = label(store.artifacts.load(job.models, StrategyModels), posts["text"])
    counts = labels.with_columns(posts["participant"], posts=1).group_by("participant").sum()
    flagged = labels.select(pl.any_horizontal(pl.all())).to_series()
    return Classified(
        counts.sort("participant"), posts["text"].filter(flagged), labels.filter(flagged)
    )


def type_participants(job: TypeParticipants, store: Store) -> pl.DataFrame:
    load = store.artifacts.load
    links = load(job.authors, pl.DataFrame)
    by_author = pl.concat(load(shard, pl.DataFrame, field="counts") for shard in job.classified)
    counts = (
        by_author.join(links, left_on="participant", right_on="author", how="semi")
        .pipe(_under_own_ids, links)
        .group_by("participant")
        .sum()
    )
    return participant_types(counts.sort("participant"), typing=job.typing)


def read_captains(job: ReadCaptains, store: Store) -> pl.DataFrame:
    game = store.artifacts.load(job.game, Season)
    aliases = read_table(store, job.aliases, "aliases")
    ballots = pl.concat(
        stated_ballots(read_shard(store, shard), game, aliases=aliases) for shard in job.shards
    )
    # A ballot with no post would pass for one that was cast.
    link = pl.coalesce("post", pl.col("time").dt.strftime("posted %FT%TZ"))
    return (
        ballots.filter(round=job.round)
        .with_columns(post=link)
        .pipe(_under_own_ids, author_links(game.participants))
    )


def classify_file(job: ClassifyFile, store: Store) -> pl.DataFrame:
    """A row for each of the file's: its post, 0 or 1 for each strategy, and any stated captain."""
    cells = read_frame(store.artifacts.path(job.file.digest), job.file.name)
    try:
        if "text" not in cells.columns:
            raise InputError(f"It has no text column, only {', '.join(cells.columns)}.")
        numbered = cells.with_columns(post=cells.get_column("post", default=_numbers(len(cells))))
        posts = conform(numbered.with_columns(pl.col("post").fill_null("-")), _LOOSE_POSTS)
    except InputError as error:
        raise InputError(f"{job.file.name}: {error}") from None
    posts = posts.with_columns(pl.col("text").fill_null(""))
    labels = label(store.artifacts.load(job.models, StrategyModels), posts["text"])
    game = read_season(store, job.catalog, job.season, ("rounds", "players", "market"))
    captains: pl.Series | None = None
    if not game.players.is_empty():
        captains = stated_captains(posts, game, aliases=read_table(store, job.catalog, "aliases"))
    return posts.select("post", *labels.cast(pl.Int8), captain=pl.lit(captains).cast(pl.String))


def _numbers(count: int) -> pl.Series:
    return pl.int_range(1, count + 1, eager=True).cast(pl.String)


def _under_own_ids(rows: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(as_participants(rows["participant"], links))
