"""A Discord channel, as DiscordChatExporter writes it in JSON or CSV."""

import re
from collections.abc import Iterable

from smartcrowd_services.post_formats.base import (
    Post,
    PostFormat,
    Record,
    post_by,
    without_quoted_lines,
)

_DELETED = re.compile(r"deleted[ _]user([ _]?[0-9a-f]+)?", re.IGNORECASE)
# The other types are notices, such as "Pinned a message."
_WRITTEN = ("Default", "Reply", 0, 19)


class Discord(PostFormat):
    is_flat = True

    @staticmethod
    def recognises(record: Record) -> bool:
        is_message = "content" in record and isinstance(record.get("author"), dict)
        is_row = {"AuthorID", "Author", "Date", "Content"} <= record.keys()
        return is_message or is_row or isinstance(record.get("messages"), list)

    def items(self, record: Record) -> Iterable[Record]:
        if "AuthorID" not in record:
            return list(record.get("messages", [record]))
        author = {"id": record["AuthorID"], "name": re.sub(r"#\d{4}$", "", record["Author"])}
        return [{"author": author, "timestamp": record["Date"], "content": record["Content"]}]

    def post(self, item: Record) -> Post | None:
        author = item["author"]
        name = author.get("name") or author.get("username") or str(author["id"])
        is_person = not (author.get("isBot") or _DELETED.fullmatch(name))
        if not is_person or item.get("type", "Default") not in _WRITTEN:
            return None
        # In Discord, >>> quotes the rest of the message.
        text = re.sub(r"(?ms)^>>> .*", "", item["content"])
        return post_by(
            name, without_quoted_lines(text), post=item.get("id"), time=item["timestamp"]
        )
