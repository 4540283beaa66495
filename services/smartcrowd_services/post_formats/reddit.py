"""Reddit comments and submissions, as in the Pushshift and Arctic Shift dumps."""

from smartcrowd_services.post_formats.base import (
    Post,
    PostFormat,
    Record,
    post_by,
    unescaped,
    without_quoted_lines,
)

_GONE = ("[deleted]", "[removed]")


class Reddit(PostFormat):
    is_flat = True

    @staticmethod
    def recognises(record: Record) -> bool:
        has_text = "body" in record or "selftext" in record or "title" in record
        return has_text and "author" in record and "created_utc" in record

    def post(self, item: Record) -> Post | None:
        deleted = item["author"] in (None, "", *_GONE) or (item.get("_meta") or {}).get(
            "was_deleted_later"
        )
        if deleted or item.get("crosspost_parent"):
            return None
        parts = (item.get(field) for field in ("title", "selftext", "body"))
        text = unescaped("\n\n".join(part for part in parts if part and part not in _GONE))
        return post_by(
            item["author"],
            without_quoted_lines(text),
            post=item.get("id"),
            time=item["created_utc"],
        )
