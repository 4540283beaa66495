"""What the gateway's tests share, beside their fixtures."""

import re
from datetime import timedelta

from smartcrowd_services.runtime import ballot_box

API = "/api/v1"
HOST_TOKEN = "the-host-token"
MARKUP = '<img src=x onerror="document.title=1337"><script>document.title=1337</script>'
#: Has stated a captain in a post that holds `MARKUP`. Every participant's name holds it too.
POSTER = "sim01"


def submit(client, path, **fields):
    """Posts a form as a browser would."""
    token = re.search(r'name="csrf_token" value="([^"]+)"', client.get("/sign-in").text)[1]
    return client.post(path, data=fields | {"csrf_token": token}, follow_redirects=True)


def count_now(home, monkeypatch):
    """What the scheduler and the workers would do in the next few seconds."""
    monkeypatch.setattr(ballot_box, "BATCH_PAUSE", timedelta(0))
    for _ in ("import the batch", "rank again"):
        ballot_box.count_ballots(home)
        home.work_off()


def stated_votes(advice):
    return {one["player"]: one["stated_votes"] for one in advice["ranking"]}
