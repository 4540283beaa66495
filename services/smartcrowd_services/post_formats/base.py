"""What a post format provides, and the cleaning that formats share."""

import html
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, TypedDict

Record = dict[str, Any]

#: What reading a record raises when a field is absent or of the wrong type.
MALFORMED = (LookupError, TypeError, AttributeError, ValueError)


class Post(TypedDict):
    """A row of the posts table. Times are still as the source spells them, for `conform`."""

    participant: str
    post: str | None
    time: str | None
    text: str
    fetched: str | None


class PostFormat(ABC):
    """Reads the records of one file. ``beside`` loads a JSON file that came with it, or None."""

    #: Whether its records also come as the rows of a CSV file.
    is_flat: ClassVar[bool] = False

    def __init__(self, beside: Callable[[str], Any]) -> None:
        self.beside = beside

    @staticmethod
    @abstractmethod
    def recognises(record: Record) -> bool:
        """Whether a line, or a whole document, is in this format."""

    def items(self, record: Record) -> Iterable[Record]:
        """The posts in a record, which may be a page of them."""
        return [record]

    @abstractmethod
    def post(self, item: Record) -> Post | None:
        """The author's own words; None for a repost, a deleted author or a post without words."""


def post_by(
    author: str | int, text: str, *, post: object, time: object, fetched: str | None = None
) -> Post | None:
    if not isinstance(author, str | int):
        raise KeyError("author")
    if not text.strip():
        return None
    return Post(
        participant=str(author).strip().removeprefix("@").lower(),
        post=None if post is None else str(post),
        time=None if time is None else str(time),
        text=text.strip(),
        fetched=fetched,
    )


def unescaped(text: str) -> str:
    """Undoes HTML escapes. Only whole ones: the "&copy=1" of a link is no copyright sign."""
    return re.sub(r"&#?\w{1,30};", lambda escape: html.unescape(escape[0]), text)


def without_quoted_lines(markdown: str) -> str:
    """Leaves out Markdown's quotations. A line that starts with >! is a spoiler, and stays."""
    return re.sub(r"(?m)^ {0,3}>(?!!).*\n?", "", markdown)
