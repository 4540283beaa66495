import pytest

from smartcrowd.errors import RunError
from smartcrowd.fpl.stated.captains import stated_ballots
from smartcrowd.store.catalog import read_catalog
from smartcrowd.store.frames import read_season
from tests.live.world import HOUR, SEASON, stored

ANN = "ann.test"


def test_feeds_are_read_page_by_page_and_then_only_as_far_as_is_new(run, home, world):
    sky = world.bluesky
    sky.page_size = 2
    for n in range(5):
        sky.post(ANN, f"post {n}")
    sky.post(ANN, "another's words")["reason"] = {"$type": "app.bsky.feed.defs#reasonRepost"}
    sky.post(ANN, "broken")["post"].pop("record")
    sky.post(ANN, "undatable")["post"]["record"]["createdAt"] = "whenever"
    assert "Left out" in run("follow", "bluesky", "@Ann.test")

    world.wait(HOUR)
    sky.post(ANN, "post 5")
    world.bluesky_requests.clear()
    run("fetch")
    assert stored(home.store, "posts")["text"].to_list() == [f"post {n}" for n in range(6)]
    assert [one.query["actor"] for one in world.bluesky_requests] == [f"did:plc:{ANN}"]
    assert not world.asked()


def test_a_post_fetched_after_the_deadline_is_no_ballot(run, home, world):
    deadline = world.fpl.deadlines[1]
    first, second, third = list(world.fpl.players.values())[-3:]

    def state(player, **options):
        name = f"{player['first_name']} {player['last_name']}"
        world.bluesky.post(ANN, f"I am captaining {name} this week", **options)

    run("fetch")
    state(first)
    run("follow", "bluesky", ANN)
    world.go_to(deadline - HOUR / 10)
    state(second)
    world.go_to(deadline + HOUR)
    state(third, claimed=deadline - HOUR)
    run("fetch")

    posts = stored(home.store, "posts")
    season = read_season(home.store, read_catalog(home.store), SEASON)
    assert stated_ballots(posts, season)["option"].to_list() == [first["player"]]
    assert len(stated_ballots(posts.drop("fetched"), season)) == 3


def test_an_author_who_hides_from_the_public_is_not_read(run, home, world):
    world.bluesky.post(ANN, "members only", labels=[{"val": "!no-unauthenticated"}])
    assert "does not show" in run("follow", "bluesky", ANN)
    assert stored(home.store, "posts").is_empty()


def test_an_outage_at_bluesky_does_not_hold_up_fpl(run, home, world):
    world.bluesky.post(ANN, "hello")
    run("follow", "bluesky", ANN, "--no-fetch")
    world.bluesky.is_down = True
    world.after(1)
    with pytest.raises(RunError, match="Bluesky answered 503"):
        run("follow", "team", "1001")
    assert len(stored(home.store, "picks")) == 1
