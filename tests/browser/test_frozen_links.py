"""Version 1 links, as release 1.0.0 opens them. A link here is never edited or removed."""

import json
import shlex

import pytest

KNIGHT = [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [0, 0], [1, -2], [1, 2], [2, -1], [2, 1]]
LARGE = dict(format="packed", time_limit_ms=2000)
STORED = {
    "#v1/grid": dict(grid=["11010", "10111", "01010", "11101", "01011"]),
    "#v1/grid?board=010/111/010": dict(grid=["010", "111", "010"]),
    "#v1/grid?board=01%2F10&target=on&pattern=knight&wrap=horizontal": dict(
        grid=["01", "10"], target="on", pattern=KNIGHT, wrap="horizontal"
    ),
    "#v1/grid?board=012/200&states=3&pattern=x&wrap=torus&target=111/202"
    "&holes=1-1&locked=0-0,1-2": {
        "grid": ["012", "200"],
        "states": 3,
        "pattern": "x",
        "wrap": "torus",
        "target": ["111", "202"],
        "holes": [[1, 1]],
        "locked": [[0, 0], [1, 2]],
    },
    "#v1/ring": dict(n=8, k=3),
    "#v1/ring?n=5&k=2&anchor=center&state=10110": dict(n=5, k=2, anchor="center", state="10110"),
    "#v1/large": dict(LARGE, rows=1000, cols=1000),
    "#v1/large?rows=60&cols=70&pattern=square&wrap=vertical&seconds=1": dict(
        LARGE, rows=60, cols=70, pattern="square", wrap="vertical", time_limit_ms=1000
    ),
    "#v1/grid?board=09/52&states=10&target=uniform&pattern=row_column&wrap=none": dict(
        grid=["09", "52"], states=10, target="uniform", pattern="row_column"
    ),
    "#v1/grid?board=011/100&target=off&pattern=plus&wrap=vertical": dict(
        grid=["011", "100"], wrap="vertical"
    ),
    "#v1/grid?board=" + "01" * 25: dict(grid=["01" * 25]),
    "#v1/ring?n=40&k=40&anchor=start": dict(n=40, k=40),
    "#v1/large?rows=1&cols=4096&pattern=knight&wrap=torus&seconds=0": dict(
        LARGE, rows=1, cols=4096, pattern=KNIGHT, wrap="torus", time_limit_ms=0
    ),
    "#v1/large?rows=9&cols=9&seconds=30": dict(LARGE, rows=9, cols=9, time_limit_ms=30000),
}


def request_body(page):
    return json.loads(shlex.split(page.text("#curl"))[-1])


@pytest.mark.parametrize("link", STORED)
def test_stored_link(direct_page, link):
    direct_page.open(link)
    assert request_body(direct_page) == STORED[link]
    assert direct_page.text("#link-problem") == direct_page.text("#problem") == ""
    direct_page.open(direct_page.link())
    assert request_body(direct_page) == STORED[link]


def test_the_link_to_the_reference(direct_page):
    direct_page.open("#v1/api")
    direct_page.expect("body", "/v1/grid/solve")
    assert direct_page.text("#link-problem") == ""
