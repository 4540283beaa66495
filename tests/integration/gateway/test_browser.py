"""The pages in Chromium, served by `smartcrowd serve`."""

import os
import shutil
from contextlib import closing
from datetime import timedelta

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.integration.gateway.cast import API, HOST_TOKEN, MARKUP
from tests.processes import Site, eventually, free_port, is_listening

pytestmark = pytest.mark.full

_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_PATIENCE_MS = 120_000


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_OFFLINE)


@pytest.fixture(scope="module")
def served(prepared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with closing(Site(folder, **prepared.copy_to(folder), GATEWAY_PROCESSES=1)) as site:
        site.start("serve", "--port", port := free_port())
        eventually(lambda: is_listening(port))
        site.address = f"http://127.0.0.1:{port}"
        yield site


@pytest.fixture
def host(served):
    as_host = {"Authorization": f"Bearer {HOST_TOKEN}"}
    with httpx.Client(base_url=served.address + API, headers=as_host, timeout=120) as client:
        yield client


@pytest.fixture
def page(browser, served):
    """A phone. Whatever the page tries that its own policy forbids fails the test."""
    with browser.new_context(
        base_url=served.address, viewport={"width": 360, "height": 740}
    ) as context:
        context.set_default_timeout(_PATIENCE_MS)
        complaints = []
        context.on("console", lambda said: complaints.append(said.text))
        context.on("weberror", lambda error: pytest.fail(str(error.error)))
        yield context.new_page()
    assert not [text for text in complaints if "Content Security Policy" in text]


def sign_in(page):
    page.goto("/runs")
    page.get_by_label("The host's token").fill(HOST_TOKEN)
    page.keyboard.press("Enter")
    page.wait_for_url("/runs")


def move_clock(site, moment):
    (draft := site.folder / "clock.new").write_text(moment.isoformat())
    draft.replace(site.folder / "clock")


def test_the_weekly_answer(page):
    advice = page.request.get(f"{API}/advice").json()
    names = {one["player"]: one["name"] for one in advice["ranking"]}
    page.goto("/")
    expect(page.locator("#captain")).to_have_text(names[advice["captain"]])
    expect(page.locator("#vice")).to_have_text(names[advice["vice"]])
    expect(page.locator(".deadline")).to_contain_text("left")
    expect(page.locator(".reasons li")).to_have_text(advice["reasons"])


def test_a_squad_is_picked_by_keyboard_and_remembered(page):
    *_, better, worse = page.request.get(f"{API}/advice").json()["ranking"][:8]
    page.goto("/")
    page.get_by_label("Players you could captain").fill(f"{worse['name']}, {better['name']}")
    page.keyboard.press("Enter")
    page.wait_for_url("**squad=**")
    page.goto("/")
    expect(page.locator("#captain")).to_have_text(better["name"])
    page.get_by_role("checkbox", name=better["name"]).press("Space")
    page.get_by_role("button", name="Get my captain").press("Enter")
    expect(page.locator("#captain")).to_have_text(worse["name"], timeout=_PATIENCE_MS)


def test_a_ballot_changes_the_advice(page, host):
    before = host.get("/advice").json()
    page.goto(host.post("/join-link").json()["link"])
    page.get_by_label("Your name").fill("A newcomer")
    page.get_by_role("button", name="Join").click()
    page.goto(page.get_by_label("Your own link").input_value())
    outsider = before["ranking"][2]
    page.get_by_role("button", name=outsider["name"]).click()
    expect(page.get_by_role("status")).to_contain_text(f"Your vote is for {outsider['name']}")
    for _ in range(before["crowd_size"]):
        as_member = {"Authorization": f"Bearer {host.post('/members').json()['token']}"}
        host.post("/ballots", json={"player": outsider["player"]}, headers=as_member)

    eventually(lambda: host.get("/advice").json()["captain"] == outsider["player"])
    page.get_by_role("link", name="See what the crowd thinks").click()
    expect(page.locator("#captain")).to_have_text(outsider["name"])
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator("#captain")).not_to_have_text(outsider["name"])


def test_a_post_that_holds_markup_is_shown_as_text(page):
    sign_in(page)
    page.goto("/")
    expect(page.locator("blockquote").first).to_contain_text(MARKUP)
    page.goto("/crowd")
    expect(page.locator(".map title").first).to_contain_text(MARKUP)
    expect(page.locator("main img, main script")).to_have_count(0)


def test_an_upload(page):
    sign_in(page)
    posts = {"name": "posts.csv", "mimeType": "text/csv", "buffer": b"participant,text\na,Hello\n"}
    page.get_by_label("Files").set_input_files(posts)
    page.get_by_role("button", name="Upload").click()
    expect(page.locator("#state")).to_have_text("done", timeout=_PATIENCE_MS)
    expect(page.get_by_role("row", name="posts 1 1 0")).to_be_visible()


def test_every_page_fits_a_phone_and_labels_its_fields(page, host):
    sign_in(page)
    link, run = host.post("/members").json()["link"], host.get("/runs").json()["items"][0]["id"]
    unlabelled = "fields => fields.filter(field => field.labels?.length === 0).length"
    for path in (link, "/", "/crowd", "/track-record", "/runs", "/members", f"/runs/{run}"):
        assert page.goto(path).ok
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert page.locator("input, select").evaluate_all(unlabelled) == 0, path


def test_a_late_ballot_is_refused(page, host, served, prepared, request):
    member = host.post("/members").json()
    page.goto(member["link"])
    request.addfinalizer(lambda: move_clock(served, prepared.deadline - timedelta(hours=1)))
    move_clock(served, prepared.deadline)
    page.locator(".tiles button").first.click()
    expect(page.get_by_role("alert")).to_contain_text("Your vote was not counted")
    assert member["participant"] not in host.get("/ballots?limit=500").text
