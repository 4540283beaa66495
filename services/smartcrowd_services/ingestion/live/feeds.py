"""Fetches the new posts of followed Bluesky authors."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from smartcrowd.events.live_outputs import Feed
from smartcrowd.fpl.live.game import Body, Row
from smartcrowd.store.answers import Question, read_answers
from smartcrowd_services.ingestion.live.services import Request, Sources
from smartcrowd_services.post_formats.base import MALFORMED
from smartcrowd_services.post_formats.bluesky import feed_post
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.following import FEED

_PAGE_SIZE = 100
_MOST_PAGES = 10
#: With this label, an author asks not to be shown to those who have not logged in.
_PRIVATE = "!no-unauthenticated"


def feed_requests(sources: Sources, handles: Iterable[str], since: datetime) -> Iterator[Request]:
    answers = read_answers(sources.store, item=FEED)
    for handle in handles:
        known = answers.get(question := Question(FEED, subject=handle))
        if known is None or known.asked < since:
            fetch = partial(_fetch_feed, sources, question, known.detail if known else Feed())
            yield Request(sources.bluesky, question, fetch)


def get_feed(sources: Sources, actor: str, **paging: str | int) -> Body:
    """None if the author is unknown or has blocked it."""
    params = {"actor": actor, "limit": _PAGE_SIZE, **paging}
    return sources.bluesky.find("xrpc/app.bsky.feed.getAuthorFeed", params, absent=400)


def _fetch_feed(sources: Sources, question: Question, before: Feed) -> None:
    handle, feed = question.subject, before
    posts: list[Row] = []
    paging: dict[str, str] = {}
    for _ in range(_MOST_PAGES):
        page = get_feed(sources, before.did or handle, **paging)
        own = _own_posts(page["feed"]) if page else []
        if page is None or any(_is_private(author) for author, _ in own):
            sources.notes.append(f"Bluesky does not show {handle} to the public.")
            break
        # Whatever date a post claims, it is known only from this moment.
        seen = {"participant": handle, "fetched": clock.now().isoformat()}
        posts += [post | seen for _, post in own if post["fetched"] > before.newest]
        for author, post in own:
            newest = max(feed.newest, post["fetched"])
            feed = replace(feed, did=author["did"], name=author.get("displayName"), newest=newest)
        if not page.get("cursor") or any(post["fetched"] <= before.newest for _, post in own):
            break
        paging = {"cursor": page["cursor"]}
    sources.keep(question, feed, {"posts": posts} if posts else None)


def _own_posts(items: list[Body]) -> list[tuple[Body, Row]]:
    """Each with its author. So far, ``fetched`` is when Bluesky indexed it."""
    own = []
    for item in items:
        with suppress(*MALFORMED):
            if (post := feed_post(item)) and post["fetched"]:
                own.append((item["post"]["author"], dict(post)))
    return own


def _is_private(author: Body) -> bool:
    return any(label["val"] == _PRIVATE for label in author.get("labels") or ())
