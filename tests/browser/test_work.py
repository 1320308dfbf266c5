"""A player's work is never lost, and the page shows only what is still true."""

import pytest

from test_grid import CROSS, SETTING
from test_identity import reload
from test_paste import paste


def test_a_game_outlasts_a_reload_and_another_view(page):
    page.open(CROSS)
    page.press(0, 8)
    played = page.board()
    reload(page)
    assert (page.board(), page.text("#tally")) == (played, "2 presses")
    page.click("#to-ring")
    page.expect("#tally", "0 presses")
    page.click("#to-grid")
    page.expect("#tally", "2 presses")
    page.click("#undo")
    assert page.board() == "100011010"
    page.press(0, 4)
    reload(page)
    assert "It can be done in 1" in page.text("#explanation")


@pytest.mark.parametrize(
    "kept",
    [
        "{",
        '{"version":1,"games":7,"levels":[{"puzzle":"#v1/grid?board=2"}]}',
        f'{{"version":1,"games":[["{CROSS}",[99]]]}}',
    ],
)
def test_unreadable_storage_is_passed_over(page, kept):
    page.open(CROSS)
    for key in "lightsout", "lightsout-levels", "lightsout-views":
        page.run("localStorage.setItem(...arguments)", key, kept)
    page.open(CROSS)
    page.run("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.press(4)
    assert page.text("#headline") == "Solved in 1 press"


@pytest.mark.parametrize(
    "replace", [lambda page: page.click("#generate button"), lambda page: paste(page, "11\n11")]
)
def test_back_returns_to_a_drawing(page, replace):
    page.open(CROSS)
    page.tool("draw")
    page.press(0)
    page.type("#generate input", 9)
    replace(page)
    assert page.board() != "110111010"
    page.driver.back()
    page.wait(lambda: page.board() == "110111010")


def test_edits_change_the_level_and_can_be_undone(page):
    page.open(CROSS)
    page.press(4)
    page.choose(SETTING("wrap"), "torus")
    assert page.link() == CROSS + "&wrap=torus"
    page.type(SETTING("rows"), 1)
    page.click("#undo-edit")
    assert page.one(SETTING("rows")).get_attribute("value") == "3"
    page.click("#undo-edit")
    assert (page.link(), page.text("#tally")) == (CROSS, "1 press")
    page.choose(SETTING("wrap"), "torus")
    page.choose(SETTING("wrap"), "none")
    assert page.text("#headline") == "Solved in 1 press"
    page.tool("draw")
    assert (page.board(), page.text("#headline")) == ("010111010", "Solvable in 1 press")


def test_a_paste_can_be_undone(page):
    page.open(CROSS + "&holes=0-0")
    assert paste(page, "11\n11") is None
    page.click("#undo-edit")
    assert page.link() == CROSS + "&holes=0-0"


def test_each_view_keeps_its_level_through_a_reload(page):
    page.open(CROSS)
    page.open("#v1/ring?n=5&k=2")
    page.click("#to-grid")
    page.wait(lambda: page.board() == "010111010")
    page.open()
    assert page.link() == CROSS


def test_a_hint_is_for_playing_and_a_solution_for_one_level(page):
    page.open(CROSS)
    page.tool("draw")
    page.click("#hint")
    page.press(4)
    assert (page.link(), page.text("#headline")) == (CROSS, "Solved in 1 press")
    page.click("#reveal")
    page.type("#generate input", 3)
    page.click("#generate button")
    assert page.having("press once") == []


def test_too_hard_a_level_offers_the_hardest(page):
    page.open()
    page.expected_failures.append("status of 422")
    page.type("#generate input", 16)
    page.click("#generate button")
    assert page.text("#retry") == "Try 15 presses"
    page.click("#retry")
    assert page.text("#headline") == "Solvable in 15 presses"


def test_a_ring_keeps_its_lights_and_its_note_stays_true(page):
    page.open("#v1/ring?n=9&k=3&state=100000000")
    page.expect("#press-all", "From all off, ")
    page.choose('[name="anchor"]', "center")
    assert page.board() == "100000000"
    page.open("#v1/ring?n=2")
    assert page.link() == "#v1/ring?n=2&k=2"
