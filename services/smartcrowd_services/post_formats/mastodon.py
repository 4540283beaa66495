"""Mastodon statuses, as its API gives them."""

from html.parser import HTMLParser

from smartcrowd_services.post_formats.base import Post, PostFormat, Record, post_by

_BREAKS = {"br": "\n", "li": "\n", "p": "\n\n"}


class Mastodon(PostFormat):
    @staticmethod
    def recognises(record: Record) -> bool:
        return "content" in record and isinstance(record.get("account"), dict)

    def post(self, item: Record) -> Post | None:
        if item.get("reblog"):
            return None
        words = _OwnWords()
        words.feed(item["content"])
        words.close()
        parts = (item.get("spoiler_text"), "".join(words.parts).strip())
        return post_by(
            item["account"].get("acct") or item["account"]["id"],
            "\n\n".join(filter(None, parts)),
            post=item["id"],
            time=item.get("created_at"),
        )


class _OwnWords(HTMLParser):
    """Collects the text outside quotations."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._quote_tag = ""
        self._depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._depth:
            self._depth += tag == self._quote_tag
        elif tag == "blockquote" or "quote-inline" in (dict(attrs).get("class") or ""):
            self._quote_tag, self._depth = tag, 1
        else:
            self.parts.append(_BREAKS.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        if self._depth and tag == self._quote_tag:
            self._depth -= 1

    def handle_data(self, data: str) -> None:
        if not self._depth:
            self.parts.append(data)
