"""A level and its game are known by an id, and the stored list has one owner."""

import json
from contextlib import contextmanager

from test_frozen_storage import open_with
from test_grid import CROSS, SETTING
from test_paste import paste

KEY = "lightsout-levels"
PAIR, DEAD = "#v1/grid?board=11", "#v1/grid?board=10"
SAFARI = """
    window.calls = 0;
    for (const name of ["pushState", "replaceState"]) {
      history[name] = (...given) => {
        if (++calls > 100) throw new DOMException("More than 100 times", "SecurityError");
        History.prototype[name].apply(history, given);
      };
    }"""


def open_list(page, *links):
    """As release 1.1.0 stored it."""
    levels = [{"title": f"L{index + 1}", "puzzle": link} for index, link in enumerate(links)]
    open_with(page, KEY, {"levels": levels}, links[0])


def stored(page):
    kept = json.loads(page.run("return localStorage.getItem(arguments[0])", KEY))
    return [level["puzzle"] for level in kept["levels"]]


def titles(page):
    return page.contents("#level-list b")


def choose(page, number):
    page.click(f"#level-list label:nth-child({number}) input")


def reload(page):
    page.driver.refresh()
    page.settle()


def back(page, place):
    page.driver.back()
    page.expect("#levels-place", place)


@contextmanager
def another_tab(page, link):
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    try:
        page.open(link)
        yield
    finally:
        page.driver.close()
        page.driver.switch_to.window(first)


def test_a_redrawn_level_starts_afresh(direct_page):
    page = direct_page
    page.open("#v1/grid?board=10101/10101/00000/10101/10101")
    page.keys("n", "n")
    page.tool("draw")
    page.press(0, 0)
    page.click("#reveal")
    assert (page.text("#tally"), len(page.having("press once"))) == ("0 presses", 6)


def test_a_link_opens_at_the_start_and_undo_finds_the_game(page):
    page.open(CROSS)
    page.press(0, 8)
    reload(page)
    assert page.text("#tally") == "2 presses"
    page.open(CROSS)
    assert (page.board(), page.text("#tally")) == ("010111010", "0 presses")
    page.click("#undo")
    assert page.text("#tally") == "2 presses"
    page.click("#to-grid")
    page.open()
    assert page.text("#tally") == "2 presses"


def test_a_link_entered_over_itself_opens_at_the_start(direct_page):
    direct_page.open(CROSS)
    direct_page.press(4)
    direct_page.driver.get(direct_page.text("#link"))
    assert direct_page.text("#tally") == "0 presses"


def test_a_restart_can_be_undone_after_a_reload(direct_page):
    page = direct_page
    page.open(CROSS)
    page.press(0, 8)
    page.keys("r", "r")
    reload(page)
    page.click("#undo")
    assert page.board() == "100010001"
    page.keys("u", "u", "u")
    assert page.text("#tally") == "0 presses"


def test_a_smaller_size_loses_nothing(direct_page):
    page, link = direct_page, CROSS + "&locked=2-2"
    page.open(link)
    page.press(0)
    for name, size in ("rows", 1), ("cols", 2), ("rows", 3), ("cols", 3):
        page.type(SETTING(name), size)
    assert (page.link(), page.text("#tally")) == (link, "1 press")


def test_two_tabs_both_reach_the_list(direct_page):
    page = direct_page
    open_list(page, DEAD, CROSS)
    with another_tab(page, CROSS):
        page.tool("draw")
        page.press(0)
    page.tool("draw")
    page.press(1)
    assert stored(page) == [PAIR, "#v1/grid?board=110/111/010"]
    with another_tab(page, PAIR):
        page.tool("draw")
        page.press(0)
    page.wait(lambda: page.board() == "01")


def test_identical_levels_are_apart(page):
    open_list(page, PAIR, PAIR, PAIR)
    page.press(0)
    page.click("#next-level")
    assert (page.text("#levels-place"), page.text("#tally")) == ("2 of 3", "0 presses")
    page.click("#next-level")
    reload(page)
    page.tool("draw")
    page.press(1)
    choose(page, 2)
    assert stored(page) == [PAIR, PAIR, DEAD]
    back(page, "3 of 3")
    back(page, "2 of 3")
    back(page, "1 of 3")
    assert page.text("#tally") == "1 press"


def test_history_and_old_links_leave_a_saved_level_alone(direct_page):
    page = direct_page
    open_list(page, DEAD, CROSS)
    choose(page, 2)
    choose(page, 1)
    page.click("#repair")
    repaired = page.link()
    back(page, "2 of 2")
    back(page, "1 of 2")
    assert page.link() == repaired != DEAD
    page.driver.get(page.url + DEAD)
    page.expect("#levels-place", "2 levels")
    assert (page.board(), stored(page)) == ("10", [repaired, CROSS])


def test_replaced_lists_come_back_after_a_reload(direct_page):
    page = direct_page
    open_list(page, CROSS, PAIR)
    assert paste(page, "First\n11\n11\n\nSecond\n11\n11") is None
    page.design()
    page.type('#pack [name="count"]', 1)
    page.click("#pack button")
    page.click("#close-levels")
    page.open()
    for expected in ["Level 1"], ["First", "Second"], ["L1", "L2"], ["Level 1"]:
        page.click("#earlier-levels")
        assert titles(page) == expected


def test_a_failed_save_is_said_and_made_good(direct_page):
    page = direct_page
    open_list(page, DEAD, CROSS)
    page.run("window.set = Storage.prototype.setItem; Storage.prototype.setItem = null")
    page.press(0)
    assert "is not saved" in page.text("#save-problem")
    page.tool("draw")
    page.press(1)
    assert "The list is not saved" in page.text("#save-problem")
    page.run("Storage.prototype.setItem = set")
    choose(page, 2)
    page.press(0)
    page.tool("draw")
    page.press(0)
    assert (page.text("#save-problem"), stored(page)[0]) == ("", PAIR)


def test_a_late_save_keeps_what_another_tab_saved(direct_page):
    page = direct_page
    open_list(page, DEAD, CROSS)
    page.run("window.set = Storage.prototype.setItem; Storage.prototype.setItem = null")
    page.tool("draw")
    page.press(1)
    page.design()
    page.click("#add-level")
    page.press(0)
    with another_tab(page, CROSS):
        page.tool("draw")
        page.press(0)
        page.tool("play")
        page.press(8)
    page.run("Storage.prototype.setItem = set")
    page.press(0)
    page.type("#level-name", "Copy")
    assert stored(page) == [PAIR, PAIR, "#v1/grid?board=110/111/010"]
    assert (titles(page), page.text("#save-problem")) == (["L1", "Copy", "L2"], "")
    choose(page, 3)
    assert page.text("#tally") == "1 press"


def test_what_cannot_be_read_is_kept(direct_page):
    page, strange = direct_page, "#v2/grid?board=11"
    open_list(page, DEAD, strange, CROSS)
    assert "1 more kept" in page.text("#levels-place")
    page.tool("draw")
    page.press(1)
    assert stored(page) == [PAIR, strange, CROSS]
    open_with(page, KEY, {"version": 2, "levels": "precious"})
    page.design()
    page.click("#add-level")
    assert len(stored(page)) == 1
    assert any("precious" in value for value in page.run("return Object.values(localStorage)"))


def test_a_game_saved_by_1_1_0_goes_to_its_listed_level(direct_page):
    page = direct_page
    open_list(page, PAIR, CROSS, CROSS)
    open_with(page, "lightsout", {"games": [[CROSS, [0, 8]]]}, PAIR)
    for number, tally in (2, "2 presses"), (3, "0 presses"), (2, "2 presses"):
        choose(page, number)
        reload(page)
        assert page.text("#tally") == tally


def test_the_list_outlasts_safaris_limit_on_history(direct_page):
    page = direct_page
    open_list(page, *[PAIR] * 110, CROSS)
    page.run(SAFARI + "for (let i = 0; i < 110; i++) document.querySelector('#next-level').click()")
    assert (page.text("#levels-place"), page.text("#link")) == ("111 of 111", page.url + CROSS)
    assert page.link() == PAIR
    page.run("calls = 0")
    page.wait(lambda: page.link() == CROSS)


def test_a_designer_arranges_the_list(direct_page):
    page, long = direct_page, "<i>A very long title</i> " * 5 + "ends"
    page.open(CROSS)
    page.design()
    page.click("#add-level")
    page.type("#level-name", long)
    assert page.text("#level-title") == long
    page.click("#add-level")
    page.type("#level-name", "Hub")
    page.click("#level-up")
    assert (titles(page), page.text("#levels-place")) == (["Hub", long], "1 of 2")
    page.click("#level-down")
    page.click("#remove-level")
    page.click("#remove-level")
    reload(page)
    assert titles(page) == []
    page.click("#restore-level")
    page.click("#restore-level")
    assert (titles(page), page.text("#levels-place")) == ([long, "Hub"], "2 of 2")
