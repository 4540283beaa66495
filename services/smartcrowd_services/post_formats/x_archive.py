"""The archive that X gives a person of their own posts."""

import re
from collections import defaultdict
from datetime import datetime
from functools import cached_property

from smartcrowd.errors import InputError
from smartcrowd.tables.headers import header_of
from smartcrowd_services.post_formats.base import Post, PostFormat, Record, post_by
from smartcrowd_services.post_formats.x_v1 import own_words


class XArchive(PostFormat):
    @staticmethod
    def recognises(record: Record) -> bool:
        is_bare = {"full_text", "id_str"} <= record.keys() and not header_of(
            "participant", [*record]
        )
        return is_bare or isinstance(record.get("tweet"), dict)

    def post(self, item: Record) -> Post | None:
        tweet = item.get("tweet", item)
        text = own_words(tweet["full_text"])
        return post_by(
            self._author,
            self._whole(text, tweet["created_at"]) if text and self._notes else text,
            post=tweet.get("id_str") or tweet["id"],
            time=tweet["created_at"],
        )

    @cached_property
    def _author(self) -> str:
        accounts = self.beside("account.js")
        if not accounts:
            raise InputError(
                "An X archive names its author only in account.js. "
                "Import the archive's zip file, or a folder that holds both files."
            )
        account = accounts[0].get("account", accounts[0])
        return str(account.get("username") or account["accountId"])

    @cached_property
    def _notes(self) -> dict[int, list[str]]:
        """The whole text of long posts, by the second in which they were written."""
        notes = defaultdict(list)
        for item in self.beside("note-tweet.js") or []:
            note = item.get("noteTweet", item)
            second = int(datetime.fromisoformat(note["createdAt"]).timestamp())
            notes[second].append(note["core"]["text"])
        return notes

    def _whole(self, text: str, created: str) -> str:
        """No id ties a note to its post. They share their opening and, nearly, their time."""
        second = int(datetime.strptime(created, "%a %b %d %H:%M:%S %z %Y").timestamp())
        near = (note for step in (0, -1, 1, -2, 2) for note in self._notes.get(second + step, []))
        opening = _letters(text)[:100]
        return next((note for note in near if opening and _letters(note).startswith(opening)), text)


def _letters(text: str) -> str:
    """Without links and handles, which the short form spells differently or adds."""
    return re.sub(r"https?://\S+|@\w+|\W", "", text)
