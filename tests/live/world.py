"""The outside world on loopback: FPL, Bluesky and a webhook, under a clock that tests set."""

import json
from contextlib import contextmanager
from datetime import timedelta
from functools import cache

import polars as pl

from smartcrowd.fpl.live.teams import team_id
from smartcrowd.simulation.season import simulate
from smartcrowd.store.catalog import read_catalog
from smartcrowd.store.frames import read_table
from smartcrowd_services.runtime import clock
from tests.live.fpl import Fpl
from tests.loopback import Answer, serving
from tests.simulated import QUICK

HOUR = timedelta(hours=1)
SEASON = "2019-20"


@cache
def simulated_tables(seed=0, *, participants=12, rounds=4, years_later=0):
    """A simulated season, with the real names of seasons that FPL's replies need."""
    tables = simulate(participants=participants, posts=0, rounds=rounds + 1, seed=seed).tables
    # The simulator leaves its last round unplayed.
    tables = {name: until(f, rounds) if "round" in f.columns else f for name, f in tables.items()}
    start = 2019 + years_later - pl.col("season").str.strip_prefix("past-").cast(pl.Int32)
    named = pl.format("{}-{}", start, (start + 1) % 100)
    later = pl.col(pl.Datetime) + timedelta(weeks=52 * years_later)
    tables = {name: frame.with_columns(later) for name, frame in tables.items()}
    history, picks = tables["history"].with_columns(season=named), tables["picks"]
    return tables | {"history": history, "picks": picks.with_columns(chip=pl.lit(None, pl.String))}


class Bluesky:
    """``feeds`` holds each handle's items, from the newest."""

    def __init__(self):
        self.feeds, self.page_size, self.is_down = {}, 100, False

    def post(self, handle, text, *, claimed=None, **profile):
        feed, now = self.feeds.setdefault(handle, []), clock.now()
        post = {
            "uri": f"at://did:plc:{handle}/app.bsky.feed.post/{len(feed)}",
            "author": {"did": f"did:plc:{handle}", "handle": handle, **profile},
            "record": {"text": text, "createdAt": (claimed or now).isoformat()},
            "indexedAt": now.isoformat(),
        }
        feed.insert(0, {"post": post})
        return feed[0]

    def __call__(self, request):
        feed = self.feeds.get(request.query["actor"].removeprefix("did:plc:"))
        if self.is_down:
            return Answer(status=503, headers={"Retry-After": "0.01"})
        if feed is None:
            return Answer({"error": "InvalidRequest", "message": "Profile not found"}, 400)
        start = int(request.query.get("cursor", 0))
        end = start + self.page_size
        return Answer({"feed": feed[start:end]} | ({"cursor": str(end)} if feed[end:] else {}))


class World:
    def __init__(self, clock_file, tables, recorded):
        self._clock_file = clock_file
        self.fpl, self.bluesky = Fpl(tables, clock.now, recorded), Bluesky()
        #: What the webhook has accepted, and the statuses with which it will refuse the next.
        self.messages, self.refusals = [], []
        self.go_to(self.fpl.deadlines[1] - 48 * HOUR)

    def go_to(self, instant):
        draft = self._clock_file.with_suffix(".draft")
        draft.write_text(instant.isoformat())
        draft.replace(self._clock_file)

    def wait(self, time):
        self.go_to(clock.now() + time)

    def after(self, week):
        """Goes to when that gameweek is over, and the next is open."""
        self.go_to(self.fpl.confirmed(week) + HOUR)

    def asked(self, containing=""):
        return [request.path for request in self.fpl_requests if containing in request.path]

    def heard(self, event):
        return [message for message in self.messages if message["event"] == event]

    def webhook(self, request):
        if self.refusals:
            return Answer(status=self.refusals.pop())
        self.messages.append(json.loads(request.body))
        return Answer(status=204)


@contextmanager
def opened_world(folder, monkeypatch, tables, recorded=None):
    """Points this process at it. Other processes need its ``settings``."""
    monkeypatch.setenv("SMARTCROWD_CLOCK_FILE", str(folder / "clock"))
    world = World(folder / "clock", tables, recorded)
    with (
        serving(lambda request: world.fpl(request)) as (fpl, world.fpl_requests),
        serving(world.bluesky) as (bluesky, world.bluesky_requests),
        serving(world.webhook) as (webhook, _),
    ):
        world.settings = {
            "CLOCK_FILE": folder / "clock",
            "FPL_URL": fpl,
            "BLUESKY_URL": bluesky,
            "WEBHOOK_URL": webhook,
            "REQUESTS_PER_SECOND": 5000,
            "SETTINGS": json.dumps(QUICK),
        }
        for name, value in world.settings.items():
            monkeypatch.setenv(f"SMARTCROWD_{name}", str(value))
        yield world


def stored(store, table, **matching):
    rows = read_table(store, read_catalog(store), table)
    return rows.filter(**matching) if matching else rows


def picks_in(frame, fpl=None, season=SEASON):
    """A picks table in a form to compare. Given ``fpl``, its people go by their teams' ids."""
    teams = {who: team_id(season, entry) for entry, who in fpl.entries.items()} if fpl else {}
    rows = frame.select("participant", "round", "option", "vice", "chip", "squad").iter_rows()
    return {(teams.get(who, who), *rest, frozenset(squad)) for who, *rest, squad in rows}


def points_in(frame):
    return set(frame.select("round", "option", "points", "minutes").iter_rows())


def until(frame, week):
    return frame.filter(pl.col("round").cast(pl.Int32) <= week)
