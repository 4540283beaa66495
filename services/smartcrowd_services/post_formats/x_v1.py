"""X API v1.1: timelines, searches and streams."""

from collections.abc import Iterable

from smartcrowd_services.post_formats.base import (
    Post,
    PostFormat,
    Record,
    post_by,
    unescaped,
)

_STREAM_NOTICES = {"delete", "limit", "scrub_geo", "status_withheld", "user_withheld", "warning"}


def own_words(text: str) -> str:
    """An X post's text, or nothing if it repeats another's: some sources show that in no field."""
    return "" if text.startswith("RT @") else unescaped(text)


class XVersion1(PostFormat):
    @staticmethod
    def recognises(record: Record) -> bool:
        has_text = "text" in record or "full_text" in record
        is_post = has_text and isinstance(record.get("user"), dict)
        return is_post or "statuses" in record or _is_notice(record)

    def items(self, record: Record) -> Iterable[Record]:
        return [] if _is_notice(record) else list(record.get("statuses", [record]))

    def post(self, item: Record) -> Post | None:
        if item.get("retweeted_status"):
            return None
        whole, user = item.get("extended_tweet") or item, item["user"]
        return post_by(
            user.get("screen_name") or user.get("id_str") or user["id"],
            own_words(whole["full_text"] if "full_text" in whole else whole["text"]),
            post=item.get("id_str") or item["id"],
            time=item.get("created_at"),
        )


def _is_notice(record: Record) -> bool:
    return len(record) == 1 and record.keys() <= _STREAM_NOTICES
