"""Someone else's front end, on another origin, running the example in docs/playground.md."""

import re

import pytest

from service import ROOT
from static_host import static_host

pytestmark = pytest.mark.served

MANUAL = (ROOT / "docs/playground.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```js\n(.*?)```", MANUAL, re.S)[1]


@pytest.fixture
def front_end(page, tmp_path):
    (tmp_path / "index.html").write_text('<!doctype html><link rel="icon" href="data:,">')
    (tmp_path / "solve.js").write_text(EXAMPLE.replace("http://localhost:8080/", page.url))
    with static_host(tmp_path) as url:
        page.driver.get(url)
        yield page


def solve(page, puzzle):
    script = "return import('/solve.js').then((m) => m.solve(arguments[0])).catch((e) => e.message)"
    return page.run(script, puzzle)


def test_a_solution_can_be_read(front_end):
    reply = solve(front_end, {"grid": ["010", "111", "010"]})
    assert reply["presses"] == [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


def test_so_can_an_error(front_end):
    front_end.expected_failures.append("status of 400")
    assert "grid" in solve(front_end, {"gird": ["1"]})
