"""The compose file and the image's commands, as far as they can be tried with no container."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from smartcrowd.events.jobs import WORKERS
from tests.cluster import Cluster, results
from tests.processes import eventually, free_port

pytestmark = pytest.mark.full

ROOT = Path(__file__).parents[2]
COMPOSE = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
LASTING = ["gateway", "scheduler", *WORKERS]


@pytest.fixture
def checkout(tmp_path):
    """The deployment's files, with just the source that .dockerignore lets into the image."""
    admitted = [n[1:] for n in (ROOT / ".dockerignore").read_text().split() if n.startswith("!")]
    for name in ["deploy", "docker-compose.yml", *admitted]:
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        (tmp_path / "checkout" / name).parent.mkdir(parents=True, exist_ok=True)
        copy(ROOT / name, tmp_path / "checkout" / name)
    return tmp_path / "checkout"


def configure(checkout, *files, **variables):
    options = [f"--file={name}" for name in ("docker-compose.yml", *files)]
    return subprocess.run(
        [*COMPOSE, *options, "config", "--format=json"],
        cwd=checkout,
        env={name: os.environ[name] for name in ("PATH", "HOME")} | variables,
        capture_output=True,
        text=True,
    )


def services_of(checkout, *files, **variables):
    subprocess.run([checkout / "deploy/new-secrets"], check=True)
    configured = configure(checkout, *files, **variables)
    assert configured.returncode == 0, configured.stderr
    return json.loads(configured.stdout)["services"]


def published(services):
    ports = (
        (name, port) for name, service in services.items() for port in service.get("ports", [])
    )
    return {(name, port.get("host_ip"), port["published"]) for name, port in ports}


def test_there_are_no_default_secrets_and_new_ones_are_kept(checkout):
    assert "run deploy/new-secrets first" in configure(checkout).stderr
    first = services_of(checkout)
    assert len(first["postgres"]["environment"]["POSTGRES_PASSWORD"]) == 48
    assert services_of(checkout) == first
    assert (checkout / ".env").stat().st_mode & 0o077 == 0


def test_only_the_gateway_is_published_and_every_lasting_service_is_checked(checkout):
    (checkout / ".env").write_text("SMARTCROWD_PRESET=paper")
    services = services_of(checkout)
    assert published(services) == {("gateway", "127.0.0.1", "8000")}
    assert {name for name in services if "healthcheck" not in services[name]} == {"migrate"}
    assert {services[name]["environment"]["SMARTCROWD_PRESET"] for name in LASTING} == {"paper"}
    build = services["migrate"]["build"]
    assert Path(build["context"], build["dockerfile"]).is_file()


def test_the_https_front_needs_a_name_and_tells_the_gateway(checkout):
    services = services_of(checkout, "deploy/https.yml", SMARTCROWD_DOMAIN="fpl.example")
    assert services["gateway"]["environment"]["SMARTCROWD_PUBLIC_URL"] == "https://fpl.example"
    assert {("caddy", None, "80"), ("caddy", None, "443")} < published(services)
    assert Path(services["caddy"]["volumes"][0]["source"]).is_file()
    assert "SMARTCROWD_DOMAIN" in configure(checkout, "deploy/https.yml").stderr


def test_the_images_commands_install_start_and_complete_a_run(
    checkout, tmp_path, postgres, season_files, undisturbed
):
    services, programs = services_of(checkout), tmp_path / "installed" / "bin"
    path = os.pathsep.join([str(programs), str(Path(sys.executable).parent), os.environ["PATH"]])
    install = [checkout / "deploy/install", programs.parent]
    subprocess.run(install, env=os.environ | {"PATH": path}, check=True)
    shutil.rmtree(checkout)

    redis_port = free_port()
    broker_url = services["gateway"]["environment"]["SMARTCROWD_BROKER_URL"]
    with closing(Cluster(tmp_path, DATABASE_URL=postgres.new_database())) as cluster:
        cluster.set(BROKER_URL=broker_url.replace("redis:6379", f"127.0.0.1:{redis_port}"))
        cluster.environment |= {"PATH": path, "PYTHONPATH": ""} | services["redis"]["environment"]

        def on_loopback(command):
            port = str(cluster.port)
            return [word.replace("0.0.0.0", "127.0.0.1").replace("8000", port) for word in command]

        def succeeds(command):
            return not cluster.start(command=on_loopback(command)).wait()

        def is_healthy(name):
            return succeeds(services[name]["healthcheck"]["test"][1:])

        cluster.start(
            "--bind", "127.0.0.1", "--port", redis_port, command=services["redis"]["command"]
        )
        eventually(lambda: succeeds(["redis-cli", "-p", str(redis_port), "-e", "ping"]))
        assert succeeds(["smartcrowd", *services["migrate"]["command"]])
        assert not any(map(is_healthy, ["gateway", "scheduler", "embedding"]))
        for name in LASTING:
            cluster.start(command=on_loopback(["smartcrowd", *services[name]["command"]]))

        cluster.finish(cluster.start_import(season_files))
        run = cluster.finish(cluster.start_run())["id"]
        assert results(cluster, run) == undisturbed
        assert all(map(is_healthy, LASTING))
        assert cluster.http.get("/").status_code == 200
