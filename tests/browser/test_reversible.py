"""Grids whose buttons turn both ways."""

import json

from selenium.webdriver import ActionChains, Keys

ONE_WAY = "#v1/grid?board=110/100/000&states=5"
BOTH_WAYS = f"{ONE_WAY}&reversible=true"
SETTING = '#grid-settings [name="reversible"]'


def test_the_setting_reaches_link_and_request(page, run_curl):
    page.open(ONE_WAY)
    assert page.text("#headline") == "Solvable in 4 presses"
    assert not page.one("#backwards").is_displayed()
    page.click(SETTING)
    assert (page.link(), page.text("#headline")) == (BOTH_WAYS, "Solvable in 1 press")
    assert run_curl(page.text("#curl"))["press_count"] == 1


def test_hint_solution_and_step_go_the_shorter_way(page):
    page.open("#v1/grid?board=220/204/044&states=5&reversible=true")
    page.keys("h")
    assert page.text("#caption") == "Hint: press row 1, column 1 backwards."
    page.keys("s")
    assert (page.having("press 2 times backwards"), page.having("press once")) == ([0], [8])
    page.keys("n")
    page.driver.refresh()
    page.expect("#headline", "Solvable in 2 presses")
    assert page.board() == "110104044"
    page.keys("n", "n")
    page.expect("#headline", "Solved in 3 presses")
    assert "Perfect" in page.text("#explanation")


def test_backwards_by_mouse_touch_and_keyboard(page):
    page.open("#v1/grid?board=0&states=9&reversible=true")
    ActionChains(page.driver).context_click(page.one(".light")).perform()
    assert page.board() == "8"
    page.one(".light").send_keys(Keys.SHIFT, Keys.ENTER)
    assert page.board() == "7"
    page.click("#backwards")
    page.press(0)
    assert page.board() == "6"
    page.keys("b")
    page.press(0)
    assert (page.board(), page.text("#tally")) == ("7", "4 presses")


def test_one_way_buttons_never_go_back(page):
    page.open("#v1/grid?board=0&states=9")
    page.one(".light").send_keys(Keys.SHIFT, Keys.ENTER)
    assert page.board() == "1"


def test_pasted_and_downloaded_levels_keep_it(direct_page, tmp_path):
    page = direct_page
    level = {"grid": ["110", "100", "000"], "states": 5}
    levels = [{"id": "a", **level, "reversible": True}, {"id": "b", **level}]
    page.open()
    page.click("#open-paste")
    page.one("#paste textarea").send_keys(json.dumps(levels))
    page.expect("#paste-summary", "2")
    page.click("#paste .primary")
    page.wait(lambda: page.link() == BOTH_WAYS)
    file = tmp_path / "lightsout-levels.jsonl"
    page.download("#download-levels", file)
    assert [json.loads(line) for line in file.read_text().splitlines()] == levels
