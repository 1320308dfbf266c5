"""Someone else's front end, on another origin, running the example in docs/playground.md."""

import functools
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from service import ROOT

MANUAL = (ROOT / "docs/playground.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```js\n(.*?)```", MANUAL, re.S)[1]


@pytest.fixture
def front_end(page, tmp_path):
    (tmp_path / "index.html").write_text('<!doctype html><link rel="icon" href="data:,">')
    (tmp_path / "solve.js").write_text(EXAMPLE.replace("http://localhost:8080/", page.url))
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            page.driver.get(f"http://127.0.0.1:{server.server_port}/")
            yield page
        finally:
            server.shutdown()


def solve(page, puzzle):
    script = "return import('/solve.js').then((m) => m.solve(arguments[0])).catch((e) => e.message)"
    return page.run(script, puzzle)


def test_a_solution_can_be_read(front_end):
    reply = solve(front_end, {"grid": ["010", "111", "010"]})
    assert reply["presses"] == [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


def test_so_can_an_error(front_end):
    front_end.expected_failures.append("status of 400")
    assert "grid" in solve(front_end, {"gird": ["1"]})
