"""`smartcrowd study` and `smartcrowd demo`, as typed."""

import json
import re

import httpx
import pytest

from tests.processes import eventually, free_port, is_listening
from tests.simulated import QUICK


@pytest.mark.full
def test_the_study_of_a_real_league_says_what_it_could_not_run(site, real_data):
    site.set(SETTINGS=json.dumps(QUICK))
    site.run("import", real_data / "seasons/2025-26", real_data / "panels/league29-2025-26")
    printed = site.json("study", "--out", "out")
    assert printed == json.loads((site.folder / "out/results.json").read_text())
    assert not printed["simulated"]
    beaten = printed["experiments"]["individuals"]["tables"]["individuals-beaten"]
    assert {row["crowd"]: round(row["score"], 4) for row in beaten}["whole-crowd"] == 6.5606
    assert "no posts" in {row["name"]: row["reason"] for row in printed["skipped"]}["rivals"]
    assert (site.folder / "out/figures/sizes.svg").is_file()


def test_a_study_of_an_empty_home_says_what_to_do(site):
    assert "smartcrowd import" in site.run("study", "--out", "out", code=2).stderr


def test_the_demo_keeps_out_of_a_folder_that_is_in_use(site):
    (site.folder / "clock").write_text("mine")
    assert "not empty" in site.run("demo", "--out", ".", code=2).stderr
    assert (site.folder / "clock").read_text() == "mine"


@pytest.mark.full
def test_the_demo_advises_reports_and_takes_a_ballot_in_a_home_of_its_own(site):
    site.set(DATABASE_URL=f"sqlite:///{site.folder}/mine.db")
    port, log = free_port(), site.folder / "processes.log"
    demo = site.start("demo", "--serve", "--port", port)
    eventually(lambda: is_listening(port) or demo.poll() is not None, 600)
    printed = log.read_text()
    for expected in ("Backtest (SIMULATED data)", "smartcrowd-knee", "Captain  ", "report.html"):
        assert expected in printed
    assert "has passed" not in printed
    results = json.loads((site.folder / "smartcrowd-demo/study/results.json").read_text())
    assert (results["simulated"], results["skipped"]) == (True, [])
    assert not site.home.exists()
    assert not (site.folder / "mine.db").exists()
    link = re.search(r"http://\S+/ballot/\S+", printed)[0]
    with httpx.Client(follow_redirects=True, timeout=120, trust_env=False) as browser:
        ballot = browser.get(link)
        form = dict(re.findall(r'name="(csrf_token|round|player)" value="(.+?)"', ballot.text))
        assert "Your vote is for" in browser.post(ballot.url, data=form).text
        assert re.search(r"Captain  (\w+)", printed)[1] in browser.get(ballot.url.join("/")).text
