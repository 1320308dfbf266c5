"""What must hold in every view, on any screen."""

import pytest
from page import PHONE, WIDE

VIEWS = {
    "#v1/grid": ".light",
    "#v1/grid?board=" + "/".join(["01" * 15] * 3): ".light",
    "#v1/ring?n=40": "#ring-1-1",
    "#v1/large?rows=50&cols=400": "#picture",
    "#v1/api": ".operation",
}
NAMED_ROLES = {"button", "link", "radio", "combobox", "spinbutton", "slider", "textbox", "image"}


def each_view(page):
    for link, ready in VIEWS.items():
        page.open(link)
        page.wait(lambda: page.all(ready))
        yield link


@pytest.mark.parametrize("size", [WIDE, PHONE], ids=["wide", "phone"])
def test_nothing_sticks_out_sideways(direct_page, size):
    direct_page.emulate(size)
    for link in each_view(direct_page):
        assert direct_page.run("return document.documentElement.scrollWidth") <= size[0], link


def test_every_control_has_a_name(direct_page):
    for link in each_view(direct_page):
        nodes = direct_page.devtools("Accessibility.getFullAXTree")["nodes"]
        controls = [node for node in nodes if node.get("role", {}).get("value") in NAMED_ROLES]
        assert controls and all(node["name"]["value"] for node in controls), link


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


def test_the_policy_blocks_inline_script_and_the_tests_notice(page):
    page.open()
    page.run(
        "document.body.append(Object.assign(document.createElement('script'), arguments[0]))",
        {"text": "document.title = 'ran'"},
    )
    assert page.driver.title != "ran"
    assert "Content Security Policy" in page.wait(page.console_problems)[0]
