"""Parts of a real deployment die in mid-run, and the run ends as an undisturbed one does."""

import json
import shutil
import signal
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path

import polars as pl
import pytest
from redis import Redis as RedisClient

from smartcrowd.events.cleaning import purge_derived
from smartcrowd.events.steps import MAX_ATTEMPTS
from smartcrowd.store.store import open_store
from smartcrowd_services.runtime.config import Config
from tests.cluster import FAULTY, Cluster, results
from tests.processes import Postgres, Redis, eventually

pytestmark = pytest.mark.full

LEASE_SECONDS = 3
#: What is left of a minute, once the default lease has taken its longer share.
RESUMES_WITHIN = 60 - Config.lease.total_seconds() + LEASE_SECONDS
STAGES = {
    "ingestion": "survey",
    "embedding": "count-words",
    "classification": "classify-posts",
    "clustering": "cluster-participants",
    "evaluation": "score-method",
}


class FaultyCluster(Cluster):
    def __init__(self, folder, **variables):
        super().__init__(folder, LEASE_SECONDS=LEASE_SECONDS, **variables)
        self.traps = folder / "traps"
        self.traps.mkdir()

    def begin(self, files, *options, wrapper=()):
        self.up(*options, command=[*wrapper, *FAULTY])
        self.finish(self.start_import(files))
        return self

    @contextmanager
    def trap(self, place, action):
        (self.traps / "draft").write_text(action)
        (self.traps / "draft").rename(self.traps / place)
        try:
            yield
        finally:
            for file in self.traps.glob(f"{place}*"):
                file.unlink(missing_ok=True)

    def fresh_run(self):
        """The usual run, with none of its steps done yet."""
        with closing(open_store(self.home)) as store:
            purge_derived(store, keep_run=None)
        return self.start_run()

    def holder(self, stage):
        """Waits for a step to be held, and gives its worker's process."""
        return int(eventually(lambda: next(self.traps.glob(f"{stage}.*"), None)).suffix[1:])


@pytest.fixture(scope="module")
def broker():
    with closing(Redis()) as server:
        yield server


@pytest.fixture(scope="module")
def shared(tmp_path_factory, season_files, broker):
    with closing(FaultyCluster(tmp_path_factory.mktemp("faults"), BROKER_URL=broker.url)) as made:
        yield made.begin(season_files, "--scale", "evaluation=2")


@pytest.fixture
def cluster(shared):
    """The shared deployment, once it is idle."""
    shared.finish(shared.start_run())
    return shared


@pytest.fixture
def ends_undisturbed(undisturbed):
    def check(cluster, run):
        cluster.finish(run)
        assert results(cluster, run) == undisturbed

    return check


@pytest.mark.parametrize(("worker", "stage"), STAGES.items())
def test_a_worker_is_killed_in_mid_step(cluster, ends_undisturbed, worker, stage):
    with cluster.trap(stage, "hold"):
        run = cluster.fresh_run()
        cluster.kill(cluster.holder(stage))
    eventually(
        lambda: any(step["attempts"] > 1 for step in cluster.steps(run, worker=worker)),
        seconds=RESUMES_WITHIN,
    )
    ends_undisturbed(cluster, run)


def test_the_gateway_and_the_scheduler_are_killed(cluster, ends_undisturbed):
    with cluster.trap("train-words", "hold"):
        run = cluster.fresh_run()
        cluster.holder("train-words")
        for name in ("gateway", "scheduler"):
            cluster.kill(cluster.children()[name])
    eventually(lambda: cluster.ask("GET", f"/api/v1/runs/{run}"), seconds=60)
    ends_undisturbed(cluster, run)
    (cluster.home / "scheduler.pulse").unlink()
    eventually((cluster.home / "scheduler.pulse").exists, seconds=60)


def lines_about(cluster, message, since):
    return [line for line in cluster.logs()[since:] if line["message"].startswith(message)]


def test_redis_is_killed_and_restarted_empty(cluster, broker, ends_undisturbed):
    with cluster.trap("count-words", "hold"):
        run = cluster.fresh_run()
        cluster.holder("count-words")
        since = len(cluster.logs())
        broker.kill()
    try:
        # The hardest case: a step ends while there is no Redis to tell.
        eventually(lambda: lines_about(cluster, "Couldn't ack", since))
        assert "Redis cannot be reached" in cluster.json("status")["problems"][0]
    finally:
        broker.start()
    ends_undisturbed(cluster, run)


def test_redis_is_flushed(cluster, broker, ends_undisturbed):
    with cluster.trap("count-words", "hold"), RedisClient.from_url(broker.url) as client:
        run = cluster.fresh_run()
        cluster.holder("count-words")
        eventually(lambda: client.llen("embedding"))
        client.flushall()
    ends_undisturbed(cluster, run)


def test_the_gateway_answers_while_redis_is_frozen(cluster, broker, ends_undisturbed):
    def answers_promptly():
        with closing(open_store(cluster.home)) as store:
            purge_derived(store, keep_run=None)
        answer = cluster.http.post("/api/v1/runs")
        return answer.status_code == 202 and answer.elapsed.total_seconds() < 2

    broker.process.send_signal(signal.SIGSTOP)
    try:
        assert cluster.ask("GET", "/readyz")["broker"] == "down"
        # A busy machine may delay any one request. A blocking send would delay them all.
        eventually(answers_promptly, seconds=60)
        run = cluster.start_run()
    finally:
        broker.process.send_signal(signal.SIGCONT)
    ends_undisturbed(cluster, run)


def test_every_message_is_delivered_twice(cluster, ends_undisturbed):
    since = len(cluster.logs())
    with cluster.trap("send", "twice"):
        run = cluster.fresh_run()
        ends_undisturbed(cluster, run)
    keys = {step["key"] for step in cluster.steps(run)}
    eventually(
        lambda: keys <= {n["step"] for n in lines_about(cluster, "spare message dropped", since)}
    )
    starts = [(n["step"], n["attempt"]) for n in lines_about(cluster, "step started", since)]
    assert len(starts) == len(set(starts))


def test_a_step_outlasts_the_visibility_timeout(cluster, ends_undisturbed):
    with cluster.trap("compare-methods", "hold"):
        run = cluster.fresh_run()
        cluster.holder("compare-methods")
        [held] = cluster.steps(run, stage="compare-methods")
        time.sleep(LEASE_SECONDS)
        since = len(cluster.logs())
        # Redis hands the message to the other evaluation worker, which must leave the step alone.
        eventually(
            lambda: any(
                line["step"] == held["key"]
                for line in lines_about(cluster, "spare message dropped", since)
            )
        )
        assert cluster.steps(run, stage="compare-methods") == [held]
    ends_undisturbed(cluster, run)


def test_two_runs_at_once(cluster, one_process, ends_undisturbed):
    with cluster.trap("count-words", "hold"):
        first = cluster.fresh_run()
        second = cluster.start_run(settings={"crowds.size": 4})
        eventually(lambda: cluster.steps(second, stage="count-words"))
    ends_undisturbed(cluster, first)
    alone = one_process.json("run", "--set", "crowds.size=4")["run"]
    assert results(cluster, cluster.finish(second)["id"]) == results(one_process, alone)
    assert results(cluster, first) != results(cluster, second)


@pytest.fixture
def correction(cluster, season_files, tmp_path):
    """A file that changes every score. Afterwards the deployment has the true ones again."""
    [points] = [path for path in season_files if path.stem == "points"]
    pl.read_csv(points).with_columns(pl.col("points") + 1).write_csv(tmp_path / points.name)
    yield tmp_path / points.name
    cluster.finish(cluster.start_import([points]))


def individual_mean(cluster):
    run = cluster.finish(cluster.start_run(goals=["backtest"]))["id"]
    return cluster.get(f"backtest?run={run}")["individual_mean"]


def test_an_import_during_a_run_starts_another(cluster, correction, ends_undisturbed):
    before = individual_mean(cluster)
    with cluster.trap("count-words", "hold"):
        run = cluster.fresh_run()
        cluster.holder("count-words")
        cluster.finish(cluster.start_import([correction]))
    ends_undisturbed(cluster, run)
    assert individual_mean(cluster) == pytest.approx(before + 1)


def test_an_import_that_is_killed_half_way_stores_nothing_and_is_done_again(cluster, correction):
    with cluster.trap("commit", "die once"):
        run = cluster.finish(cluster.start_import([correction]))
    assert run["steps"][0]["attempts"] > 1
    assert run["imported"]["corrected"] == {"points": len(pl.read_csv(correction))}


def test_a_command_that_is_killed_in_mid_import_leaves_the_store_as_it_was(site, season_files):
    (site.folder / "traps").mkdir()
    (site.folder / "traps" / "commit").write_text("die")
    assert site.start("import", *season_files, command=FAULTY).wait(120) == -signal.SIGKILL
    assert site.json("status")["tables"] == {}
    imported = site.json("import", *season_files)
    assert site.json("status")["tables"] == imported["added"]


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("crash", "ZeroDivisionError: a planted bug"),
        ("exhaust memory", "It ran out of memory."),
        ("die", "It may have run out of memory."),
    ],
)
def test_a_hopeless_step_fails_alone_and_the_last_advice_stays(cluster, action, cause):
    served = cluster.http.get("/api/v1/advice")
    workers = cluster.children()
    with cluster.trap("rank-players", action):
        size = len(action) + 1
        run = cluster.start_run(goals=["advice", "crowd"], settings={"crowds.size": size})
        cluster.finish(run, "failed")
    [failed] = cluster.steps(run, state="failed")
    assert (failed["stage"], failed["attempts"]) == ("rank-players", MAX_ATTEMPTS)
    assert cause in failed["error"]
    assert cause in cluster.json("status")["problems"][-1]
    assert {step["state"] for step in cluster.steps(run, goal="crowd")} == {"done"}
    assert cluster.children() == workers

    still = cluster.http.get("/api/v1/advice")
    assert still.json()["ranking"] == served.json()["ranking"]
    assert still.headers["Last-Modified"] == served.headers["Last-Modified"]
    cluster.post(f"runs/{run}/retry")
    cluster.finish(run)


def test_postgresql_crashes_and_is_restarted(tmp_path, season_files, ends_undisturbed):
    with (
        closing(Postgres()) as postgres,
        closing(FaultyCluster(tmp_path, DATABASE_URL=postgres.new_database())) as cluster,
    ):
        with cluster.trap("train-words", "hold"):
            run = cluster.begin(season_files).start_run()
            cluster.holder("train-words")
            workers = cluster.children()
            postgres.crash()
        eventually(lambda: any("will resume the step" in n["message"] for n in cluster.logs()))
        assert cluster.http.get("/readyz").status_code == 503
        assert "The database cannot be used" in cluster.run("status", code=1).stderr
        postgres.start()
        ends_undisturbed(cluster, run)
        assert cluster.children() == workers


def test_the_disk_fills_up(tmp_path, season_files, undisturbed):
    """The home is on a small file system of its own, which only this deployment sees."""
    mount = 'mkdir -p home && mount -t tmpfs -o size=64m small home && exec "$@"'
    wrapper = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, "sh"]
    if not shutil.which("unshare") or subprocess.call([*wrapper, "true"], cwd=tmp_path):
        pytest.skip("this system does not let a process mount a file system of its own")

    with closing(FaultyCluster(tmp_path)) as cluster:
        with cluster.trap("train-words", "hold"):
            run = cluster.begin(season_files, wrapper=wrapper).start_run()
            cluster.holder("train-words")
            home = Path(f"/proc/{cluster.supervisor.pid}/cwd/home")
            with pytest.raises(OSError, match="No space"):
                (home / "ballast").write_bytes(bytes(64 << 20))
        eventually(lambda: "No space left on device" in json.dumps(cluster.logs()))
        (home / "ballast").unlink()

        # If its attempts ran out meanwhile, asking again gives it more.
        eventually(lambda: cluster.post("runs")["state"] == "done", seconds=300)
        shutil.copytree(
            home, cluster.home, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.sock")
        )
        assert results(cluster, run) == undisturbed
