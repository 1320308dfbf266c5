"""Runs the real executable on a free loopback port, and talks to it.

    with Service("--max-time-ms", "500") as service:
        service.post("/v1/grid/solve", {"rows": 5, "cols": 5}).json["press_count"]

Every reply that `request` returns has been checked against openapi.yaml.
"""

import dataclasses
import functools
import http.client
import json
import os
import pathlib
import re
import signal
import subprocess
import tempfile
import time

import contract

ROOT = pathlib.Path(__file__).resolve().parents[2]
EXECUTABLE = str(
    pathlib.Path(os.environ.get("LIGHTSOUT_EXECUTABLE", ROOT / "build/lightsout")).resolve()
)
PATIENCE = 120  # seconds; only a fault ever waits this long


@dataclasses.dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @functools.cached_property
    def json(self):
        return json.loads(self.text)


class Service:
    """`env` adds to the environment, from which the server's own settings are first removed."""

    def __init__(self, *flags, env=None, executable=EXECUTABLE):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("LIGHTSOUT_")}
        self._stderr = tempfile.NamedTemporaryFile()
        self.process = subprocess.Popen(
            [executable, "--port", "0", *map(str, flags)],
            stderr=self._stderr,
            env={**inherited, **(env or {})},
        )
        try:
            started = self.await_log(r"listening on (http://\[?([0-9a-f.:]+)\]?:(\d+))\D")
        except BaseException:
            self.close()
            raise
        self.url, self.host, self.port = started[1], started[2], int(started[3])

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        log = self.close()
        if not failure:
            assert self.process.returncode in (0, -signal.SIGKILL), log[-2000:]

    @property
    def log(self):
        """All that the server has written to stderr so far."""
        return pathlib.Path(self._stderr.name).read_text(errors="replace")

    def await_log(self, pattern):
        deadline = time.monotonic() + PATIENCE
        while True:
            running = self.process.poll() is None
            if found := re.search(pattern, self.log):
                return found
            assert running and time.monotonic() < deadline, f"no {pattern} in {self.log[-2000:]}"
            time.sleep(0.005)

    def stop(self):
        """Sends SIGTERM, and returns the exit status."""
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def close(self):
        with self._stderr:
            self.stop()
            return self.log

    def connect(self):
        return http.client.HTTPConnection(self.host, self.port, timeout=PATIENCE)

    def request(self, method, target, body=None, headers=None):
        """Bytes and strings are sent as they are, and anything else as JSON."""
        if body is not None and not isinstance(body, (bytes, str)):
            body = json.dumps(body)
        connection = self.connect()
        try:
            content = body.encode() if isinstance(body, str) else body
            connection.request(method, target, content, headers or {})
            response = connection.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        finally:
            connection.close()
        contract.check_reply(method, target, reply)
        return reply

    def get(self, target, headers=None):
        return self.request("GET", target, None, headers)

    def post(self, target, body, headers=None):
        return self.request("POST", target, body, headers)

    def ask(self, route, /, **fields):
        """Posts fields that must be accepted to a route such as "grid/solve"."""
        reply = self.post(f"/v1/{route}", fields)
        assert reply.status == 200, reply.text
        return reply.json
