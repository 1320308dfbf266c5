"""What must hold in every view, on any screen."""

import pytest
from page import PHONE, WIDE
from service import ROOT

VIEWS = {
    "#v1/grid": ".light",
    "#v1/grid?board=" + "/".join(["01" * 15] * 3): ".light",
    "#v1/ring?n=40": "#ring-1-1",
    "#v1/grid?board=012/210&states=3"
    "&ignored=0-0&costs=1,2,3/1,1,1&tiles=a../...&legend=x": ".light",
    "#v1/shapes?kind=cube_surface": ".light",
    "#v1/large?rows=50&cols=400": "#picture",
    "#v1/api": ".operation",
}
AXE = ROOT / "tests/node_modules/axe-core/axe.min.js"
TWENTY = "#v1/grid?board=" + "/".join(["0" * 20] * 18 + ["0" * 19 + "1", "0" * 18 + "11"])
STICKING_OUT = """
    return [...document.querySelectorAll('html, nav, .card, .stage, .segments, .examples')]
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .map((box) => box.outerHTML.slice(0, 60));"""


def each_view(page):
    for link, ready in VIEWS.items():
        page.open(link)
        page.wait(lambda: page.all(ready))
        yield link


@pytest.mark.parametrize("size", [WIDE, PHONE], ids=["wide", "phone"])
def test_nothing_sticks_out_sideways(direct_page, size):
    direct_page.emulate(size)
    for link in each_view(direct_page):
        direct_page.run("document.body.classList.add('designing')")
        assert direct_page.run(STICKING_OUT) == [], link


def violations(page):
    page.run(AXE.read_text(encoding="utf-8"))
    found = page.run("return axe.run({ preload: false })")["violations"]
    return [(rule["id"], node["target"]) for rule in found for node in rule["nodes"]]


@pytest.mark.parametrize("size, scheme", [(WIDE, "light"), (PHONE, "dark")])
def test_axe_finds_no_fault(direct_page, size, scheme):
    page = direct_page
    page.emulate(size, scheme)
    for link in each_view(page):
        assert violations(page) == [], link
    page.click(".operation summary")
    assert violations(page) == []
    page.open()
    page.tool("cost")
    page.click("#pack button")
    assert violations(page) == []
    page.click("#open-paste")
    page.one("#paste textarea").send_keys("#O\nOO")
    page.expected_failures.append("status of 400")
    page.expect("#paste-problem", "Which symbol means lit?")
    assert violations(page) == []
    page.run("document.querySelector('#paste').append(document.createElement('button'))")
    assert [rule for rule, _ in violations(page)][:1] == ["button-name"]


def test_a_new_puzzle_is_in_view_and_has_the_keys(direct_page):
    direct_page.emulate(PHONE)
    direct_page.open()
    direct_page.click("#generate button")
    assert direct_page.in_view(".light") and direct_page.focus() == direct_page.one(".light")


def test_a_wide_board_fits_a_phone_and_a_hint_is_scrolled_to(direct_page):
    page = direct_page
    page.emulate(PHONE)
    page.open(TWENTY)
    assert page.in_view('[role="row"] > :last-child')
    page.click("#magnify")
    assert page.one(".light").size["width"] > 36 and not page.in_view(
        ".light[aria-label^='row 20, column 20']"
    )
    page.click("#hint")
    assert page.in_view(".press")


def test_marks_keep_clear_of_digits(direct_page):
    direct_page.emulate(PHONE)
    direct_page.open("#v1/grid?states=3&board=" + "/".join(["21" * 6] * 12))
    direct_page.click("#reveal")
    covered = """
        return [...document.querySelectorAll('.badge')].map((badge) => {
          const digit = new Range();
          digit.selectNode(badge.parentElement.firstChild);
          const [a, b] = [digit, badge].map((one) => one.getBoundingClientRect());
          const size = parseFloat(getComputedStyle(badge.parentElement).fontSize);
          const ink = a.y + a.height / 2 - 0.36 * size;
          return b.bottom > ink && b.left < a.right;
        });"""
    assert set(direct_page.run(covered)) == {False}


def test_the_ring_table_can_be_tapped(direct_page):
    direct_page.emulate(PHONE)
    direct_page.open("#v1/ring")
    assert direct_page.wait(lambda: direct_page.all("#ring-1-1"))[0].size["width"] >= 40


def test_nothing_comes_from_elsewhere(page):
    for link in each_view(page):
        urls = page.run("return performance.getEntriesByType('resource').map((r) => r.name)")
        assert urls and all(url.startswith(page.url) for url in urls), link


def test_the_colour_scheme_is_followed(direct_page):
    for scheme, is_light in ("light", True), ("dark", False):
        direct_page.emulate(scheme=scheme)
        direct_page.open()
        colour = direct_page.one("body").value_of_css_property("background-color")
        assert (int(colour.split(",")[1]) > 128) == is_light


def test_the_policy_blocks_inline_script_and_the_tests_notice(direct_page):
    direct_page.open()
    direct_page.run(
        "document.body.append(Object.assign(document.createElement('script'), arguments[0]))",
        {"text": "document.title = 'ran'"},
    )
    assert direct_page.driver.title != "ran"
    assert "Content Security Policy" in direct_page.wait(direct_page.console_problems)[0]
