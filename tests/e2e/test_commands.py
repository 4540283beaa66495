"""The commands, as typed."""

import csv
import json

import pytest

from tests.processes import Site
from tests.simulated import QUICK


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("simulated"), SETTINGS=json.dumps(QUICK), PROCESSES=2)
    site.run("simulate", "data", "--participants", 60, "--posts", 3000, "--rounds", 4)
    site.run("import", "data")
    return site


@pytest.mark.parametrize(
    ("panel", "rounds", "crowd", "individual"),
    [("top80k-2025-26", 38, 7.2632, 6.9445), ("league29-2025-26", 33, 6.5606, 5.5778)],
)
def test_backtest_of_a_real_panel(site, real_data, panel, rounds, crowd, individual):
    site.run("import", real_data / "seasons/2025-26", real_data / "panels" / panel)
    result = site.json("backtest", "--set", "crowds.large_count=100", "--set", "crowds.count=20")
    scores = {row["name"]: round(row["score"], 4) for row in result["methods"]}
    assert (result["rounds"], round(result["individual_mean"], 4)) == (rounds, individual)
    assert scores["whole-crowd"] == crowd
    assert "expert-top-10" in scores
    assert {row["name"]: row["reason"] for row in result["skipped"]}["smartcrowd"]


def test_run_brings_everything_up_to_date_and_output_is_called_simulated(simulated):
    assert set(simulated.json("run")["goals"].values()) == {"up to date"}
    for command in ("backtest", "captain", "replay", "crowd", "explain"):
        assert "SIMULATED" in simulated.run(command).stdout


def test_captain_comes_from_the_squad(simulated):
    ranking = simulated.json("captain")["ranking"]
    chosen = [ranking[5], ranking[3], ranking[8]]
    advice = simulated.json("captain", "--squad", ", ".join(p["name"].upper() for p in chosen))
    assert advice["captain"] == ranking[3]["player"]
    assert {row["player"] for row in advice["ranking"]} == {row["player"] for row in chosen}


def test_an_export_gives_the_same_results_even_with_fewer_processes(simulated, site):
    simulated.run("export", site.folder / "out")
    site.set(SETTINGS=json.dumps(QUICK), PROCESSES=1)
    site.run("import", "out")
    assert site.json("status")["tables"] == simulated.json("status")["tables"]
    assert site.json("captain") == simulated.json("captain")


def test_classify_keeps_every_row_and_neutralises_formulas(simulated):
    player = simulated.json("captain")["ranking"][0]
    rows = f"post,text\n=1+1,{player['name']} (C) this week\nb,\nc,Taking a punt on my captain\n"
    (simulated.folder / "loose.csv").write_text(rows)
    labels = list(csv.DictReader(simulated.run("classify", "loose.csv").stdout.splitlines()))
    assert list(labels[0]) == ["post", "popular", "differential", "captain"]
    assert [row["captain"] for row in labels] == [player["player"], "", ""]
    assert [row["differential"] for row in labels] == ["0", "0", "1"]
    assert not labels[0]["post"].startswith("=")


def test_own_strategies_replace_the_shipped_ones(site):
    lines = [
        f"prices will {way} by {n},{int(way == 'rise')}"
        for way in ("rise", "fall")
        for n in range(30)
    ]
    (site.folder / "mine.csv").write_text("\n".join(["text,bullish", *lines]))
    (site.folder / "new.csv").write_text("text\nthey rise\nthey fall\n")
    assert {row["strategy"] for row in site.json("train", "mine.csv")["scores"]} == {"bullish"}
    labelled = "post,bullish,captain\n1,1,\n2,0,\n"
    assert site.run("classify", "new.csv").stdout == labelled

    site.run("export", "out")
    site.set(HOME=site.folder / "elsewhere")
    site.run("import", "out")
    assert site.run("classify", "new.csv").stdout == labelled


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["import", "nowhere.csv"], "nowhere.csv"),
        (["backtest", "--season", "1999-00"], "The store has simulated"),
        (["backtest", "--size", "0"], "crowds.size cannot be"),
        (["captain", "--gameweek", "99"], "no round '99'"),
        (["captain", "--method", "wise"], "no method 'wise'"),
        (["captain", "--squad", "Zzzzzz"], "Zzzzzz"),
        (["export", "data"], "not empty"),
    ],
)
def test_bad_input_exits_2_with_its_cause(simulated, arguments, message):
    done = simulated.run(*arguments, code=2)
    assert message in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("command", ["backtest", "captain", "replay", "run"])
def test_an_empty_home_says_what_to_import(site, command):
    assert "import" in site.run(command, code=2).stderr.lower()
