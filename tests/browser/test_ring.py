"""The ring and its table."""

from math import gcd

from selenium.webdriver import Keys


def test_opens_on_eight_and_three(page):
    page.open()
    page.click("#to-ring")
    page.expect("#press-all", "lights the ring, and is the shortest way")
    assert (page.board(), page.text("#headline")) == ("0" * 8, "Solvable in 8 presses")
    page.press(7)
    assert page.board() == "11000001"
    page.press(*range(7))
    assert page.text("#headline") == "Solved in 8 presses"


def test_sliders(page):
    page.open("#v1/ring")
    page.one('[name="n"]').send_keys(Keys.RIGHT)
    page.expect("#press-all", "lights the ring, but the shortest way takes 3 presses")
    page.one('[name="n"]').send_keys(Keys.HOME, Keys.RIGHT)
    page.one('[name="k"]').send_keys(Keys.END)
    page.expect("#press-all", "does not light the ring; the shortest way takes 1 press.")
    assert page.link() == "#v1/ring?n=2&k=2"


def test_table(page):
    page.open("#v1/ring")
    page.wait(lambda: page.all("#ring-8-3[aria-current]"))
    filled = page.run("return [...document.querySelectorAll('#ring-table .all')].map((b) => b.id)")
    pairs = [(n, k) for n in range(1, 25) for k in range(1, n + 1)]
    assert filled == [f"ring-{n}-{k}" for n, k in pairs if gcd(2 * n, k) == 1]
    page.click("#ring-3-2")
    page.expect("#press-all", "No presses at all")
    assert page.text("#headline") == "No solution" and page.having("marked") == [0, 1, 2]
    assert "3 and 2" in page.text("#about-text")
    page.keys(Keys.DOWN, Keys.ENTER)
    assert page.link() == "#v1/ring?n=4&k=2"


def test_generating(page):
    page.open("#v1/ring")
    page.type("#generate input", 4)
    page.click("#generate button")
    assert page.text("#headline") == "Solvable in 4 presses"
