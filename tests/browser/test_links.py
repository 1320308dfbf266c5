"""Links that people keep. A stored link here is never edited or removed."""

import json
import shlex
from urllib.parse import unquote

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
}
BROKEN = {
    "#nonsense": "it is not a playground link",
    "#v2/grid": "version 2",
    "#v1/constructor": "no view called “constructor”",
    "#v1/grid?board=01/1": "“board” has uneven rows",
    "#v1/grid?board=01/": "“board” is not valid",
    "#v1/grid?board=%": "“board” is not valid",
    "#v1/grid?board=02": "“board” has a value above 1",
    "#v1/grid?board=" + "0" * 51: "“board” is too large",
    "#v1/grid?board=0&board=1": "“board” is given twice",
    "#v1/grid?board=01&target=0": "differ in size",
    "#v1/grid?board=01&holes=1-0": "“holes” cannot include 1-0",
    "#v1/grid?wrap=klein": "“wrap” is not valid",
    "#v1/grid?<b>x</b>=1": "“<b>x</b>” is not a known field",
    "#v1/ring?n=3&k=4": "“k” must be from 1 to 3",
    "#v1/ring?state=101": "“state” is not valid",
    "#v1/large?rows=99999": "“rows” must be from 1 to 4096",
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


def test_broken_links_say_why_and_leave_a_working_page(direct_page):
    for link, reason in BROKEN.items():
        direct_page.open(link)
        assert reason in direct_page.text("#link-problem")
        assert direct_page.text("#headline").startswith("Solvable")
        assert unquote(direct_page.link()) == link


def test_the_copied_link_restores_the_start(page):
    page.open("#v1/grid?board=010/111/010")
    page.press(0)
    page.devtools(
        "Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"]
    )
    page.click("#copy-link")
    page.expect("#copied", "Copied")
    assert (
        page.run("return navigator.clipboard.readText()") == page.url + "#v1/grid?board=010/111/010"
    )


def test_tabs_and_history_keep_each_puzzle(page):
    page.open("#v1/grid?board=01/10")
    page.click("#to-ring")
    page.wait(lambda: page.board() == "0" * 8)
    page.click("#to-grid")
    page.wait(lambda: page.board() == "0110")
    page.driver.back()
    page.expect(".masthead [aria-current]", "Ring")
