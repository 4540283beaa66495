import csv
import io
import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import polars as pl
import pytest

import smartcrowd as sc
from smartcrowd.backtest.results import Skipped
from smartcrowd.study.findings import Bars, Finding
from smartcrowd.study.provenance import Provenance, data_fingerprint
from smartcrowd.study.registry import EXPERIMENTS
from smartcrowd.study.report import assemble
from tests.unit.panels import QUICK, noisy_season

AWKWARD = ["<b>bold</b>", "=1+1", "$\\frac$ & \x01", "大迫"]
NOTHING = {name: Skipped(name, "There is no data.") for name in EXPERIMENTS}


@pytest.fixture(scope="module")
def study():
    table = pl.DataFrame({"concept": AWKWARD, "score": [1.0, 0.5, float("nan"), None]})
    chart = Bars("Shared", "Score", table.with_columns(score=1.0))
    results = NOTHING | {"concepts": Finding(AWKWARD[0], {"Shared concepts": table}, [chart])}
    return assemble(results, None, Provenance.of("simulated", "abc", QUICK))


def test_users_words_stay_text_in_the_page_the_figure_and_the_table(study):
    assert "<b>" not in study.files["report.html"]
    drawn = list(ElementTree.fromstring(study.files["figures/concepts.svg"]).itertext())
    assert {"<b>bold</b>", "大迫"} <= set(drawn)
    rows = list(csv.reader(io.StringIO(study.files["tables/concepts.shared-concepts.csv"])))
    assert rows[2][0] == "'=1+1"


def test_the_page_needs_no_other_file(study):
    links = re.findall(r'(?:src|href)="(.*?)"', study.files["report.html"])
    assert {link[0] if link[0] == "#" else link[:5] for link in links} == {"#", "data:"}


def test_simulated_data_is_called_so_on_the_page_and_in_each_figure(study):
    assert "This data is simulated" in study.files["report.html"]
    assert "Simulated data" in study.files["figures/concepts.svg"]


def test_results_are_strict_json_with_all_that_a_repeat_needs(study):
    results = json.loads(study.files["results.json"], parse_constant=pytest.fail)
    assert sc.Settings.model_validate(results["settings"]) == QUICK
    assert (results["seed"], results["fingerprint"]) == (0, "abc")
    assert results["versions"]["polars"] == pl.__version__
    assert {"name": "sizes", "reason": "There is no data."} in results["skipped"]
    assert [each["answer"] for each in results["answers"]] == ["Cannot tell. There is no data."] * 6


def test_writing_again_drops_stale_figures_and_keeps_the_users_files(study, tmp_path):
    study.write(tmp_path)
    (tmp_path / "figures" / "mine.svg").write_text("mine")
    assemble(NOTHING, None, Provenance.of("", "abc", QUICK)).write(tmp_path)
    left = {path.name for path in tmp_path.rglob("*.*")}
    assert left == {"mine.svg", "report.html", "results.json"}


def test_a_season_with_nothing_to_score_gives_a_report_of_reasons():
    study = sc.run_study(sc.make_season())
    assert [each.name for each in study.skipped] == list(EXPERIMENTS)
    assert "Import picks and points" in study.files["report.html"]


def test_the_fingerprint_follows_the_content_and_not_its_order():
    season = noisy_season()
    reordered = replace(season, picks=season.picks.reverse())
    changed = replace(season, points=season.points.with_columns(pl.col("points").shift(1)))
    assert data_fingerprint(season) == data_fingerprint(reordered) != data_fingerprint(changed)
