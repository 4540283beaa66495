"""Prometheus metrics. They are read from the store, so one scrape covers every worker."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from smartcrowd.events import reports
from smartcrowd.events.jobs import WORKERS
from smartcrowd.events.tables import State
from smartcrowd.store.catalog import read_catalog
from smartcrowd_services.runtime.home import Home


def metrics_text(home: Home) -> bytes:
    return generate_latest(_Readings(home))


class _Readings(Collector):
    """All are gauges: clean-up removes old steps, so a count of them can fall."""

    def __init__(self, home: Home) -> None:
        self._home = home

    def collect(self) -> Iterator[Metric]:
        yield from self._steps()
        yield from self._data()
        yield from self._broker()

    def _steps(self) -> Iterator[Metric]:
        steps = reports.all_steps(self._home.store)
        for name, meaning, state in (
            ("queue_depth", "Steps waiting for a worker.", State.READY),
            ("steps_running", "Steps being worked on.", State.RUNNING),
            ("steps_failed", "Steps given up after their last attempt.", State.FAILED),
        ):
            counts = Counter(step.worker for step in steps if step.state == state)
            yield _gauge(name, meaning, "worker", {worker: counts[worker] for worker in WORKERS})
        again = Counter(step.worker for step in steps if step.attempts > 1)
        retried = {worker: again[worker] for worker in WORKERS}
        yield _gauge("steps_retried", "Steps that took more than one attempt.", "worker", retried)

        seconds = defaultdict(list)
        for step in steps:
            if step.state == State.DONE and step.started and step.finished:
                seconds[step.stage].append((step.finished - step.started).total_seconds())
        means = {stage: sum(times) / len(times) for stage, times in seconds.items()}
        yield _gauge("step_mean_seconds", "The mean time of a finished step.", "stage", means)
        longest = {stage: max(times) for stage, times in seconds.items()}
        yield _gauge("step_max_seconds", "The longest time of a finished step.", "stage", longest)

    def _data(self) -> Iterator[Metric]:
        store, now = self._home.store, time.time()
        catalog = read_catalog(store)
        rows = catalog.rows()
        yield _gauge("table_rows", "Stored rows.", "table", rows)
        ages = {
            table: now
            - max(store.artifacts.path(part.digest).stat().st_mtime for part in catalog.of(table))
            for table in rows
        }
        yield _gauge("data_age_seconds", "Time since a table last changed.", "table", ages)
        results = reports.latest_results(store)
        ages = {goal: now - result.finished.timestamp() for goal, result in results.items()}
        yield _gauge("result_age_seconds", "Time since the latest good result.", "goal", ages)

    def _broker(self) -> Iterator[Metric]:
        if self._home.queues is None:
            return
        states = self._home.queues.states() or {}
        yield GaugeMetricFamily("smartcrowd_broker_up", "Whether Redis answers.", bool(states))
        attended = {worker: state.attended for worker, state in states.items()}
        yield _gauge("queue_attended", "Whether a queue has a worker.", "worker", attended)


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"smartcrowd_{name}", meaning, labels=[label])
    for key, value in sorted(values.items()):
        family.add_metric([key], value)
    return family
