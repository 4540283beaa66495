"""Real processes for tests: Redis, PostgreSQL, the command, and the services that it starts."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

COMMAND = [sys.executable, "-m", "smartcrowd_services"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=120):
    """Waits for a true value, and returns it."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.1)
    return value


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(["redis-server", *options], stdout=subprocess.DEVNULL)
        eventually(lambda: is_listening(self.port))

    def kill(self):
        self.process.kill()
        self.process.wait()

    close = kill


class Postgres:
    def __init__(self):
        self.port = free_port()
        # PostgreSQL refuses to run as root, and nobody else can enter pytest's folders.
        self._user = "nobody" if os.geteuid() == 0 else None
        self._folder = Path(tempfile.mkdtemp(prefix="smartcrowd-postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=tester", "--encoding=UTF8")
        self.start()

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self._folder} -F"
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self):
        import psycopg

        server, name = f"postgresql://tester@127.0.0.1:{self.port}", f"test_{secrets.token_hex(6)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def close(self):
        self.crash()
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        # Debian keeps these programs off the PATH.
        found = shutil.which(program) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"))
        command = [found, "-D", self._folder / "data", *arguments]
        subprocess.run(
            command, user=self._user, cwd=self._folder, stdout=subprocess.DEVNULL, check=True
        )


class Site:
    """A home with its environment, as a user at a shell has."""

    def __init__(self, folder, **variables):
        self.folder = folder
        self.home = folder / "home"
        folder.mkdir(parents=True, exist_ok=True)
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("SMARTCROWD")}
        self.set(HOME=self.home, **variables)
        self._started = []

    def set(self, **variables):
        self.environment |= {f"SMARTCROWD_{name}": str(value) for name, value in variables.items()}

    def run(self, *arguments, code=0):
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def start(self, *arguments, command=COMMAND):
        """Starts a long-running command, whose output goes to ``processes.log``."""
        with (self.folder / "processes.log").open("a") as log:
            process = subprocess.Popen(
                [*command, *map(str, arguments)],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        self._started.append(process)
        return process

    def logs(self):
        """Every whole line that the started commands have written, each of which must be JSON."""
        *lines, _ = (self.folder / "processes.log").read_text().split("\n")
        return [json.loads(line) for line in lines]

    def close(self):
        running = [process for process in self._started if process.poll() is None]
        for process in running:
            process.terminate()
        for process in running:
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
