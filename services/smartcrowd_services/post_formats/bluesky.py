"""Bluesky: author feeds and searches."""

from collections.abc import Iterable

from smartcrowd_services.post_formats.base import Post, PostFormat, Record, post_by


def feed_post(item: Record) -> Post | None:
    """The post in one item of a feed or a search, or None for a repost or one without words.

    The author's own app sets ``createdAt``, so ``fetched`` is when Bluesky's server first saw it.
    A malformed item raises one of `base.MALFORMED`.
    """
    if (item.get("reason") or {}).get("$type", "").endswith("#reasonRepost"):
        return None
    post = item.get("post", item)
    handle = post["author"].get("handle")
    return post_by(
        post["author"]["did"] if handle in (None, "handle.invalid") else handle,
        post["record"]["text"],
        post=post["uri"],
        time=post["record"].get("createdAt"),
        fetched=post.get("indexedAt"),
    )


class Bluesky(PostFormat):
    @staticmethod
    def recognises(record: Record) -> bool:
        post = record.get("post", record)
        is_post = isinstance(post, dict) and "uri" in post and "record" in post
        return is_post or isinstance(record.get("feed", record.get("posts")), list)

    def items(self, record: Record) -> Iterable[Record]:
        return next((list(record[key]) for key in ("feed", "posts") if key in record), [record])

    def post(self, item: Record) -> Post | None:
        return feed_post(item)
