"""Each real sample against a plain reading of its own fields."""

import html
import json
import re
from datetime import datetime
from email.utils import parsedate_to_datetime

import pytest

from smartcrowd_services.files.reading import read_file

iso = datetime.fromisoformat


def x_v1(document):
    for tweet in document if isinstance(document, list) else [document]:
        text = html.unescape(tweet.get("full_text") or tweet["text"])
        if not text.startswith("RT @"):
            time = parsedate_to_datetime(tweet["created_at"])
            yield tweet["user"]["screen_name"], text, tweet["id_str"], time


def x_v2(document):
    data = document.get("data", document)
    users = document["includes"]["users"] if "data" in document else [document["author"]]
    for tweet in data if isinstance(data, list) else [data]:
        if "retweeted" not in [each["type"] for each in tweet.get("referenced_tweets", [])]:
            (name,) = {user["username"] for user in users if user["id"] == tweet["author_id"]}
            yield name, html.unescape(tweet["text"]), tweet["id"], iso(tweet["created_at"])


def bluesky(document):
    own = (item["post"] for item in document.get("feed", []) if "reason" not in item)
    for post in document.get("posts", own):
        record = post["record"]
        yield post["author"]["handle"], record["text"], post["uri"], iso(record["createdAt"])


def mastodon(document):
    for status in document:
        text = html.unescape(re.sub(r"<.*?>", "", re.sub(r"<br|</p", " <", status["content"])))
        yield status["account"]["acct"], text, status["id"], iso(status["created_at"])


@pytest.mark.parametrize(
    ("name", "plain_reading", "count", "broken"),
    [
        ("x-v1/stream.jsonl", x_v1, 66, None),
        ("x-v1/tweets.json", x_v1, 2, None),
        ("x-v2/brexit.jsonl", x_v2, 33, None),
        ("x-v2/flat.jsonl", x_v2, 53, None),
        ("x-v2/streaming_output_with_error.jsonl", x_v2, 7, 8),
        ("bluesky/getAuthorFeed.json", bluesky, 43, None),
        ("bluesky/searchPosts.json", bluesky, 25, None),
        ("mastodon/get_account_statuses_default.json", mastodon, 20, None),
        ("mastodon/get_timeline_hashtag_default_noparse.json", mastodon, 5, None),
    ],
)
def test_authors_times_and_text_are_right(real_data, name, plain_reading, count, broken):
    path = real_data / "post-formats" / name
    texts = path.read_bytes().splitlines() if name.endswith("l") else [path.read_bytes()]
    documents = [json.loads(text) for number, text in enumerate(texts, 1) if number != broken]
    expected = [
        (author.lower(), text.split(), post, time)
        for document in documents
        for author, text, post, time in plain_reading(document)
    ]
    reports = []
    (batch,) = read_file(path, name, report=reports.append)
    assert [(row[0], row[1].split(), *row[2:4]) for row in batch.frame.rows()] == expected
    assert len(expected) == count
    assert [f"line {broken} " in report for report in reports] == ([True] if broken else [])
