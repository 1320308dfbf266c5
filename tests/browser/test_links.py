"""Making, following and refusing links. Those that people keep are in test_frozen_links.py."""

from urllib.parse import unquote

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
    "#v1/grid?wrap=sphere": "“wrap” is not valid",
    "#v1/grid?<b>x</b>=1": "“<b>x</b>” is not a known field",
    "#v1/grid?board=01&costs=1": "“costs” and the board differ in size",
    "#v1/grid?board=01&costs=1,1000001": "“costs” has a value above 1000000",
    "#v1/grid?board=01&tiles=ab&legend=x": "“tiles” is not valid",
    "#v1/grid?board=01&ignored=0-2": "“ignored” cannot include 0-2",
    "#v1/grid?states=3&play=lit_only": "needs two colours",
    "#v1/shapes?kind=icosahedron&side=2": "“side” is not a known field",
    "#v1/shapes?state=101": "“state” is not valid",
    "#v1/ring?n=3&k=4": "“k” must be from 1 to 3",
    "#v1/ring?state=101": "“state” is not valid",
    "#v1/large?rows=99999": "“rows” must be from 1 to 4096",
}


def test_broken_links_say_why_and_leave_a_working_page(direct_page):
    for link, reason in BROKEN.items():
        direct_page.open(link)
        assert reason in direct_page.text("#link-problem")
        assert direct_page.text("#headline").startswith("Solvable")
        assert unquote(direct_page.link()) == link


def test_the_copied_link_restores_the_start(direct_page):
    direct_page.open("#v1/grid?board=010/111/010")
    direct_page.press(0)
    direct_page.devtools(
        "Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"]
    )
    direct_page.click("#copy-link")
    direct_page.expect("#copied", "Copied")
    assert (
        direct_page.run("return navigator.clipboard.readText()")
        == direct_page.url + "#v1/grid?board=010/111/010"
    )


def test_tabs_and_history_keep_each_puzzle(page):
    page.open("#v1/grid?board=01/10")
    page.click("#to-ring")
    page.wait(lambda: page.board() == "0" * 8)
    page.click("#to-grid")
    page.wait(lambda: page.board() == "0110")
    page.driver.back()
    page.expect(".masthead [aria-current]", "Ring")
