"""A stand-in for an outside service, on a free loopback port."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes


@dataclass(frozen=True)
class Answer:
    """``body`` is bytes, an iterator of bytes to stream, or anything else to send as JSON."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)

    def chunks(self):
        if hasattr(self.body, "__next__"):
            return self.body
        return [self.body if isinstance(self.body, bytes) else json.dumps(self.body).encode()]


@contextmanager
def serving(respond):
    """Answers each `Request` by ``respond``, and yields the address and the requests so far."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            url = urlsplit(self.path)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            query = dict(parse_qsl(url.query))
            requests.append(Request(self.command, url.path, query, dict(self.headers), body))
            answer = respond(requests[-1])
            with suppress(ConnectionError):
                self.send_response(answer.status)
                for name, value in answer.headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.writelines(answer.chunks())

        do_GET = do_POST = answer  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()
