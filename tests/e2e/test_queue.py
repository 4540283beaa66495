"""Runs through `smartcrowd up`, with real Redis and real worker processes."""

import os
import signal
import subprocess
import time
from contextlib import closing

import pytest

from smartcrowd.events.jobs import WORKERS
from smartcrowd_services.runtime.home import SWEEP_SECONDS
from tests.cluster import Cluster, results
from tests.processes import eventually


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, season_files):
    with closing(Cluster(tmp_path_factory.mktemp("queue"))) as cluster:
        cluster.up("--scale", "classification=2")
        cluster.run("import", *season_files)
        yield cluster


def run_with_a_worker_stopped(cluster, **request):
    """Checks that the run stalls without the clustering worker, and that it then completes."""
    os.kill(cluster.children()["clustering-1"], signal.SIGTERM)
    absent = "The clustering queue has no worker. Start one with `smartcrowd worker clustering`."
    eventually(lambda: cluster.json("status")["problems"] == [absent])

    run = cluster.start_run(**request)
    eventually(lambda: cluster.steps(run, worker="clustering"), seconds=300)
    time.sleep(SWEEP_SECONDS)
    assert {step["state"] for step in cluster.steps(run, worker="clustering")} == {"ready"}
    assert not cluster.steps(run, worker="evaluation")

    cluster.start("worker", "clustering")
    return cluster.finish(run)["id"]


def assert_same_backtest(cluster, run, expected):
    served = cluster.get(f"backtest?run={run}")
    assert {key: served[key] for key in expected} == expected


def test_a_simulated_run_gives_the_same_bytes_as_one_process(cluster, one_process, undisturbed):
    run = cluster.finish(cluster.start_run())["id"]
    assert results(cluster, run) == undisturbed
    assert_same_backtest(cluster, run, one_process.json("backtest"))
    assert {"smartcrowd", "strategy-diverse"} <= {
        method["name"] for method in cluster.get("backtest")["methods"]
    }


def test_each_step_is_done_by_its_own_worker_and_logged_with_its_run(cluster):
    run = cluster.finish(cluster.start_run())["id"]
    steps = cluster.steps(run)
    assert {step["worker"] for step in steps} == set(WORKERS)
    started = {line["step"]: line for line in cluster.logs() if line["message"] == "step started"}
    for step in steps:
        line = started[step["key"]]
        assert (line["process"], line["stage"]) == (step["worker"], step["stage"])
        assert run in line["runs"]
    assert not any("superuser" in line["message"] for line in cluster.logs())


def test_metrics_cover_queues_steps_failures_and_age(cluster):
    cluster.finish(cluster.start_run())
    lines = cluster.http.get("/metrics").text.splitlines()
    values = dict(line.rsplit(" ", 1) for line in lines if line.startswith("smartcrowd_"))
    reading = {name.removeprefix("smartcrowd_"): float(value) for name, value in values.items()}
    assert reading["broker_up"] == reading['queue_attended{worker="embedding"}'] == 1
    assert reading['queue_depth{worker="embedding"}'] == 0
    assert reading['steps_failed{worker="embedding"}'] == 0
    assert reading['step_mean_seconds{stage="count-words"}'] > 0
    assert reading['data_age_seconds{table="posts"}'] > reading['result_age_seconds{goal="advice"}']


def test_a_stopped_worker_stalls_the_run_until_it_is_started(cluster, one_process):
    run = run_with_a_worker_stopped(cluster, goals=["backtest"], settings={"clusters.most": 5})
    assert_same_backtest(cluster, run, one_process.json("backtest", "--set", "clusters.most=5"))


@pytest.mark.full
def test_the_forecasting_run_gives_the_same_numbers_as_one_process(site, real_data):
    site.run("import", real_data / "forecasting")
    expected = site.json("backtest")
    scores = {method["name"]: round(method["score"], 4) for method in expected["methods"]}
    assert (expected["rounds"], expected["participants"]) == (173, 184)
    assert (scores["whole-crowd"], round(expected["individual_mean"], 4)) == (0.8439, 0.7461)
    assert "smartcrowd" in scores

    with closing(Cluster(site.folder / "queued", SETTINGS="")) as cluster:
        cluster.up()
        # It would start the run before the request does.
        os.kill(cluster.children()["scheduler"], signal.SIGTERM)
        cluster.run("import", real_data / "forecasting")
        run = run_with_a_worker_stopped(cluster, goals=["backtest"])
        assert_same_backtest(cluster, run, expected)


def living_parents():
    """The parent of every process but the zombies."""
    listing = subprocess.check_output(["ps", "-Ao", "pid=,ppid=,stat="], text=True)
    rows = map(str.split, listing.splitlines())
    return {int(pid): int(parent) for pid, parent, state in rows if not state.startswith("Z")}


def descendants(pid, parents):
    children = {child for child, parent in parents.items() if parent == pid}
    return children.union(*(descendants(child, parents) for child in children))


@pytest.mark.parametrize(
    "number", [signal.SIGINT, pytest.param(signal.SIGKILL, marks=pytest.mark.full)], ids=str
)
def test_up_leaves_no_process_behind(tmp_path, number):
    with closing(Cluster(tmp_path)) as cluster:
        cluster.up(*(f"--scale={name}=0" for name in WORKERS[1:]))
        eventually(lambda: cluster.children().keys() >= {"redis", "ingestion-1"})
        family = descendants(cluster.supervisor.pid, living_parents())
        assert family > set(cluster.children().values())

        os.killpg(cluster.supervisor.pid, number)
        assert cluster.supervisor.wait(60) == (0 if number == signal.SIGINT else -number)
        eventually(lambda: not family & living_parents().keys())
        # Commands go back to working alone.
        assert cluster.json("status")["problems"] == []


@pytest.mark.parametrize(
    ("arguments", "variables", "message"),
    [
        (["up", "--scale", "cooking=2"], {}, "The workers are"),
        (["up", "--scale", "embedding=-1"], {}, "from 0 to"),
        (["worker", "embedding"], {}, "needs Redis"),
        (["status"], {"BROKER_URL": "amqp://127.0.0.1"}, "should look like redis://"),
        (["status"], {"BROKER_URL": "redis://127.0.0.1:port"}, "should look like redis://"),
        (["status"], {"LEASE_SECONDS": "soon"}, "positive number"),
    ],
)
def test_a_wrong_setting_is_named_and_nothing_starts(site, arguments, variables, message):
    site.set(**variables)
    assert message in site.run(*arguments, code=2).stderr


def test_a_port_that_is_taken_is_named(site, redis):
    assert "Choose another" in site.run("up", "--port", redis.port, code=2).stderr
