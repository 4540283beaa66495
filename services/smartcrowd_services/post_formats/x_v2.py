"""X API v2: response pages, stream lines, and posts that twarc has flattened."""

from collections.abc import Iterable

from smartcrowd_services.post_formats.base import Post, PostFormat, Record, post_by
from smartcrowd_services.post_formats.x_v1 import own_words


class XVersion2(PostFormat):
    @staticmethod
    def recognises(record: Record) -> bool:
        data = record.get("data", record)
        first = data[0] if isinstance(data, list) and data else data
        is_post = isinstance(first, dict) and {"author_id", "id", "text"} <= first.keys()
        return is_post or _is_empty_page(record)

    def items(self, record: Record) -> Iterable[Record]:
        if _is_empty_page(record):
            return []
        data = record.get("data", record)
        # The posts under `includes` are the ones quoted or answered, by other people.
        users = {user["id"]: user for user in (record.get("includes") or {}).get("users", [])}
        posts = data if isinstance(data, list) else [data]
        return [{"author": users.get(post.get("author_id"))} | post for post in posts]

    def post(self, item: Record) -> Post | None:
        # X's guides and its OpenAPI file name these fields differently.
        references = item.get("referenced_tweets") or item.get("referenced_posts") or []
        whole = item.get("note_tweet") or item.get("note_post") or item
        if any(reference["type"] in ("retweeted", "reposted") for reference in references):
            return None
        return post_by(
            (item["author"] or {}).get("username") or item["author_id"],
            own_words(whole["text"]),
            post=item["id"],
            time=item.get("created_at"),
        )


def _is_empty_page(record: Record) -> bool:
    return bool(record) and record.keys() <= {"errors", "meta", "__twarc"}
