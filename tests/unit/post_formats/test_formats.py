import json
import zipfile
from compression import zstd
from datetime import UTC, datetime

import pytest

from smartcrowd.errors import InputError
from smartcrowd_services.files.reading import read_file

NOON = datetime(2025, 8, 15, 12, tzinfo=UTC)
ISO, X_TIME = "2025-08-15T12:00:00.000Z", "Fri Aug 15 12:00:00 +0000 2025"


def lines(*records):
    return "\n".join(map(json.dumps, records)).encode()


@pytest.fixture
def posts(tmp_path):
    """Each post's author, text and id. All are written at noon."""

    def posts(name, data=None, report=pytest.fail, others=None):
        if data is not None:
            (tmp_path / name).write_bytes(data)
        batches = read_file(tmp_path / name, name, report=report, others=others)
        rows = [row for batch in batches for row in batch.frame.rows()]
        assert all(row[3] == NOON for row in rows)
        return [row[:3] for row in rows]

    return posts


def test_x_v1_keeps_long_posts_whole_and_drops_reposts(posts):
    tweet = {"id": 1, "id_str": "11", "created_at": X_TIME, "user": {"screen_name": "Ann"}}
    data = lines(
        {"limit": {"track": 3}},
        tweet | {"text": "Cut…", "extended_tweet": {"full_text": "Saka &amp; Salah"}},
        tweet | {"text": "theirs", "retweeted_status": {"id": 2}},
        {"statuses": [tweet | {"full_text": "Mine", "quoted_status": {"text": "Theirs"}}]},
    )
    assert posts("a.json", data) == [("ann", "Saka & Salah", "11"), ("ann", "Mine", "11")]


@pytest.mark.parametrize("word", ["tweet", "post"])
def test_x_v2_is_read_in_both_spellings(posts, word):
    tweet = {"id": "1", "author_id": "9", "created_at": ISO, "text": "Cut…"}
    page = {
        "data": [
            tweet | {f"note_{word}": {"text": "Whole"}},
            tweet | {f"referenced_{word}s": [{"type": "retweeted", "id": "2"}]},
            tweet | {"author_id": "8"},
        ],
        "includes": {"users": [{"id": "9", "username": "Ann"}], "tweets": [tweet]},
    }
    data = lines({"errors": [{"title": "Not found"}]}, page)
    assert posts("a.jsonl", data) == [("ann", "Whole", "1"), ("8", "Cut…", "1")]


def script(name, items):
    return f"window.YTD.{name}.part0 = {json.dumps(items, indent=1)}"


ARCHIVE = {
    "account.js": script("account", [{"account": {"username": "Ann", "accountId": "9"}}]),
    "like.js": script("like", [{"like": {"fullText": "Theirs"}}]),
    "note-tweet.js": script(
        "note_tweet", [{"noteTweet": {"createdAt": ISO, "core": {"text": "A long, long post"}}}]
    ),
    "tweets.js": script(
        "tweets",
        [
            {"tweet": {"id_str": "1", "created_at": X_TIME, "full_text": "A long… https://t.co/a"}},
            {"id_str": "2", "created_at": X_TIME, "full_text": "Short"},
            {"tweet": {"id_str": "3", "created_at": X_TIME, "full_text": "RT @bob: Theirs"}},
        ],
    ),
}


def test_an_x_archive_is_read_zipped_or_not(posts, tmp_path):
    with zipfile.ZipFile(tmp_path / "archive.zip", "w") as archive:
        for name, text in ARCHIVE.items():
            archive.writestr(f"data/{name}", text)
            (tmp_path / name).write_text(text)
    expected = [("ann", "A long, long post", "1"), ("ann", "Short", "2")]
    assert posts("archive.zip") == expected
    assert posts("tweets.js", others={name: tmp_path / name for name in ARCHIVE}) == expected
    assert posts("account.js") == []
    with pytest.raises(InputError, match=r"author only in account\.js"):
        posts("tweets.js")


def test_a_reddit_dump_loses_what_was_deleted_or_quoted(posts):
    comment = {"id": "c", "author": "Ann", "created_utc": int(NOON.timestamp())}
    data = lines(
        comment | {"body": "&gt; Theirs\n\nSaka &lt;3 a.b?c&copy=1"},
        comment | {"body": "Gone", "author": "[deleted]"},
        comment | {"body": "[removed]"},
        comment | {"body": "Gone", "_meta": {"was_deleted_later": True}},
        comment | {"title": "Again", "selftext": "", "crosspost_parent": "t3_a"},
        comment | {"title": "Captain?", "selftext": "Salah"},
    )
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    assert posts("RC_2025-08.zst", packer.compress(data) + packer.flush()) == [
        ("ann", "Saka <3 a.b?c&copy=1", "c"),
        ("ann", "Captain?\n\nSalah", "c"),
    ]


def test_bluesky_keeps_pins_and_reports_a_malformed_item(posts):
    post = {
        "uri": "at://1",
        "author": {"did": "did:plc:a", "handle": "handle.invalid"},
        "record": {"text": "a &amp; b", "createdAt": ISO},
    }
    reasons = [f"app.bsky.feed.defs#reason{reason}" for reason in ("Repost", "Pin")]
    feed = [{"post": {}}, *({"post": post, "reason": {"$type": reason}} for reason in reasons)]
    reports = []
    assert posts("a.json", lines({"feed": feed}), reports.append) == [
        ("did:plc:a", "a &amp; b", "at://1")
    ]
    assert reports == ["a.json: row 1 has a post with no 'author'. It is skipped."]


def test_mastodon_html_becomes_the_authors_own_text(posts):
    status = {"id": "1", "created_at": ISO, "account": {"acct": "Ann@a.example"}}
    content = (
        '<p class="quote-inline">RE: <a>link</a></p><blockquote><p>Theirs</p></blockquote>'
        "<p>#<span>FPL</span><br>&lt;b&gt;</p><p>Saka</p>"
    )
    data = json.dumps([status | {"content": content}, status | {"content": "x", "reblog": status}])
    assert posts("a.json", data.encode()) == [("ann@a.example", "#FPL\n<b>\n\nSaka", "1")]


def test_discord_exports_keep_what_people_wrote(posts):
    message = {"id": "1", "timestamp": "2025-08-15T13:00:00+01:00", "author": {"name": "Ann"}}
    messages = [
        message | {"type": "Reply", "content": "> Theirs\nSaka\n>>> More\nof theirs"},
        message | {"type": "ChannelPinnedMessage", "content": "Pinned a message."},
        message | {"content": "Gone", "author": {"name": "Deleted User"}},
        message | {"content": "Beep", "author": {"name": "Helper", "isBot": True}},
    ]
    export = json.dumps({"guild": {}, "messages": messages}, indent=2)
    assert posts("a.json", export.encode()) == [("ann", "Saka", "1")]
    rows = f"AuthorID,Author,Date,Content\n9,Ann#0001,{ISO},Saka\n8,Deleted User#0000,{ISO},Gone\n"
    assert posts("points chat.csv", rows.encode()) == [("ann", "Saka", None)]
