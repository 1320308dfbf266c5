"""Pasted boards, read by the server."""

import pytest


def paste(page, text, on=""):
    """Gives the problem shown, or None if the dialog closed."""
    if not page.all("#paste[open]"):
        page.click("#open-paste")
    page.run("document.querySelector('#paste textarea').value = arguments[0]", text)
    page.type('#paste [name="on"]', on)
    page.click("#paste .primary")
    page.wait(lambda: page.text("#paste-problem") or not page.all("#paste[open]"))
    page.settle()
    return page.text("#paste-problem") or None


def test_the_usual_forms(page):
    for text in "0 1 0\n1 1 1\n", "Level 1\n0,1,0\n1,1,1", ".#.\n###", "[[0,1,0],[1,1,1]]":
        page.open()
        assert paste(page, text) is None
        assert page.link() == "#v1/grid?board=010/111"


def test_ambiguous_symbols_need_on(page):
    page.open()
    page.expected_failures.append("status of 400")
    assert paste(page, "#O\nOO")
    assert paste(page, "#O\nOO", on="#") is None
    assert page.board() == "1000"


def test_colours_follow_the_setting(page):
    page.open("#v1/grid?states=3")
    assert paste(page, "012\n210") is None
    assert page.link() == "#v1/grid?board=012/210&states=3"


def test_a_slip_is_pointed_at(page):
    page.open()
    page.expected_failures.append("status of 400")
    assert paste(page, "010\n171\n010").startswith("Line 2, column 2: ")
    selected = "const t = document.activeElement; return [t.selectionStart, t.selectionEnd]"
    assert page.run(selected) == [5, 6]


@pytest.mark.parametrize(
    "text, words",
    [
        ('{"grid":["01","10"],"wrap":"torus"}', "without “wrap”"),
        (("01" * 26 + "\n") * 2, "This board is 2×52"),
    ],
    ids=["rules", "too large"],
)
def test_what_the_page_cannot_show_is_refused(direct_page, text, words):
    direct_page.open("#v1/grid?board=1")
    assert words in paste(direct_page, text)
    assert direct_page.board() == "1"
