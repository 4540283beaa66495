"""Posts as social networks export them. A new format is one file here and one line below."""

from smartcrowd_services.post_formats.base import PostFormat
from smartcrowd_services.post_formats.bluesky import Bluesky
from smartcrowd_services.post_formats.discord import Discord
from smartcrowd_services.post_formats.mastodon import Mastodon
from smartcrowd_services.post_formats.reddit import Reddit
from smartcrowd_services.post_formats.x_archive import XArchive
from smartcrowd_services.post_formats.x_v1 import XVersion1
from smartcrowd_services.post_formats.x_v2 import XVersion2

FORMATS: tuple[type[PostFormat], ...] = (
    XVersion1,
    XVersion2,
    XArchive,
    Reddit,
    Bluesky,
    Mastodon,
    Discord,
)
