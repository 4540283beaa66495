"""The gateway as a process."""

import os
import pty
import re
import subprocess
from pathlib import Path

import httpx
import pytest

from smartcrowd.store.tokens import TOKEN
from tests.processes import COMMAND, eventually, free_port, is_listening

pytestmark = pytest.mark.full


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="needs Linux")
def test_a_first_start_listens_on_loopback_alone_and_shows_its_token_only_on_the_terminal(site):
    screen, terminal = pty.openpty()
    port, log = free_port(), site.folder / "log"
    site.set(GATEWAY_PROCESSES=1)
    with log.open("w") as output:
        server = subprocess.Popen(
            ["setsid", "--ctty", *COMMAND, "serve", "--alone", "--port", str(port)],
            env=site.environment,
            stdin=terminal,
            stdout=output,
            stderr=output,
        )
    try:
        eventually(lambda: is_listening(port))
        address = f"http://127.0.0.1:{port}"
        assert httpx.get(f"{address}/readyz", timeout=120).json()["status"] == "ok"
        os.set_blocking(screen, False)
        token = TOKEN.search(os.read(screen, 1000).decode())[0]
        as_host = {"Authorization": f"Bearer {token}"}
        link = httpx.post(f"{address}/api/v1/members", headers=as_host).json()["link"]
        assert httpx.get(link).status_code == 303
        # Gunicorn itself refuses this one, and logs that it did.
        assert httpx.get(link + "x" * 5000).is_client_error

        held = " ".join(str(fd.readlink()) for fd in Path(f"/proc/{server.pid}/fd").iterdir())
        [socket] = re.findall(r"socket:\[(\d+)\]", held)
        [line] = (one for one in Path("/proc/net/tcp").read_text().splitlines() if socket in one)
        assert line.split()[1] == f"0100007F:{port:04X}"
    finally:
        server.terminate()
        server.wait()
        os.close(screen)
        os.close(terminal)
    assert "Invalid request" in log.read_text()
    assert not TOKEN.search(log.read_text())


def test_the_commands_issue_tokens_and_links(site):
    site.set(PUBLIC_URL="https://fpl.example")
    assert TOKEN.fullmatch(site.run("token").stdout.strip())
    assert site.run("invite").stdout.startswith("https://fpl.example/join/")
    assert site.run("invite", "somebody").stdout.startswith("https://fpl.example/ballot/")
    assert "spell an id" in site.run("invite", "1.2E+18", code=2).stderr
