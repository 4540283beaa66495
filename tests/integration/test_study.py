"""The study as steps, from imported files to the report."""

import json
from xml.etree import ElementTree

import polars as pl
import pytest

import smartcrowd as sc
from smartcrowd.events import reports
from smartcrowd.study.registry import EXPERIMENTS
from smartcrowd_services.ingestion.survey import survey
from smartcrowd_services.runtime.config import Config
from smartcrowd_services.runtime.home import Home
from smartcrowd_services.runtime.questions import Questions
from tests.simulated import SETTINGS, bring

TABLES = sc.simulate(participants=90, posts=4_500, rounds=5).tables


@pytest.fixture(scope="module")
def studied(tmp_path_factory):
    folder = tmp_path_factory.mktemp("studied")
    home = Home(Config(folder / "home"))
    bring(home, TABLES, folder / "files")
    job = Questions(home.store, settings=SETTINGS).study()
    study = home.result(job, sc.Study)
    yield study, reports.steps_of(home.store, home.submit({"study": job}))
    home.store.close()


def fingerprint(home):
    return survey(Questions(home.store, settings=SETTINGS).study(), home.store).fingerprint


def test_each_experiment_is_a_step_of_the_evaluation_worker(studied):
    study, steps = studied
    assert study.experiments == list(EXPERIMENTS)
    workers = [step.worker for step in steps if step.stage == "run-experiment"]
    assert workers == ["evaluation"] * len(EXPERIMENTS)


def test_every_figure_is_a_file_and_has_a_caption(studied):
    files = studied[0].files
    figures = [text for name, text in files.items() if name.startswith("figures/")]
    assert len(figures) == len(EXPERIMENTS) - 1 == files["report.html"].count("<figcaption>")
    assert all(ElementTree.fromstring(figure).tag.endswith("svg") for figure in figures)


def test_the_planted_topics_show_in_the_clusters_words(studied):
    tables = json.loads(studied[0].files["results.json"])["experiments"]["words"]["tables"]
    assert any("xg" in row["words"] for row in tables["the-words-that-mark-each-cluster"])


@pytest.mark.full
def test_the_library_gives_the_stores_tables_and_figures(studied):
    season = sc.make_season(**{name: frame for name, frame in TABLES.items() if name != "posts"})
    fitted = sc.cluster(sc.embed(TABLES["posts"], season, SETTINGS), SETTINGS)
    fitted = sc.classify(TABLES["posts"], season, fitted, SETTINGS)
    study = sc.run_study(season, fitted, settings=SETTINGS)
    assert [each.name for each in study.skipped] == ["words", "concepts"]
    assert study.answers == studied[0].answers
    for name in study.files.keys() - {"report.html", "results.json"}:
        assert study.files[name] == studied[0].files[name], name


def test_the_fingerprint_ignores_how_data_arrived_and_notices_a_post(studied, home, tmp_path):
    for part in (1, 0):
        halves = {name: frame.gather_every(2, part) for name, frame in TABLES.items()}
        bring(home, halves | {"players": TABLES["players"]}, tmp_path / str(part))
    whole = json.loads(studied[0].files["results.json"])["fingerprint"]
    assert fingerprint(home) == whole
    post = TABLES["posts"].head(1).with_columns(post=pl.lit("new"))
    bring(home, {"posts": post}, tmp_path / "more")
    assert fingerprint(home) != whole
