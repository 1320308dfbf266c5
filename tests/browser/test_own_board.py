"""The way in for a player with a board in hand, and what the page says beside the board."""

import pytest
from page import PHONE
from selenium.webdriver import Keys
from test_grid import SETTING
from test_identity import reload
from test_layout import STICKING_OUT, each_view, violations

SIDEWAYS = (740, 360)
COPY = '#copy [name="{}"]'.format


def shown(page, selector):
    return page.one(selector).is_displayed()


def test_a_copy_gets_no_verdict_until_it_is_done(page):
    page.open("#v1/grid?board=11111/00000/00000/00000/00000&wrap=torus")
    page.click("#own-board")
    assert page.link() == "#v1/grid?board=" + "/".join(["00000"] * 5)
    assert "each light that is lit on your board" in page.text("#copy-how")
    page.type(COPY("rows"), 60)
    assert "from 1 to 50" in page.text("#copy-problem")
    page.type(COPY("rows"), 4)
    page.type(COPY("cols"), 4)
    for light in 0, 1, 4:
        page.press(light)
        assert page.text("#headline") == "Copy your board"
        assert not page.all(".weight, .press, #facts dd") and not shown(page, "#repair")
    page.click("#copy-done")
    assert (page.board(), page.text("#headline")) == ("11001" + "0" * 11, "Solvable in 1 press")
    assert page.having("press once") == [0] and not shown(page, "#copy")


def test_an_unsolvable_copy_is_checked_before_it_is_repaired(page):
    page.open()
    page.click("#own-board")
    page.press(0)
    page.click("#copy-done")
    assert page.text("#headline") == "No solution" and "copied wrongly" in page.text("#answer")
    assert not shown(page, "#repair") and not page.all(".weight")
    page.click("#check-copy")
    assert (page.board(), page.text("#headline")) == ("1" + "0" * 24, "Copy your board")
    page.click("#copy-done")
    page.click("#repair")
    assert page.having("repaired") and not shown(page, "#check-copy")


def test_a_copy_goes_on_until_it_is_done(page):
    page.open("#v1/grid?board=11/11")
    page.click("#own-board")
    page.press(0)
    reload(page)
    page.press(1)
    page.choose(SETTING("target"), "on")
    page.click("#to-ring")
    page.click("#to-grid")
    page.expect("#headline", "Copy your board")
    assert page.board() == "1100"
    page.click("#copy-done")
    reload(page)
    assert page.text("#headline") == "Solvable in 2 presses"


def test_the_level_before_is_not_taken_for_the_copy(page):
    page.open("#v1/grid?board=11/11")
    page.click("#own-board")
    page.click("#undo-edit")
    assert (page.board(), page.text("#headline")) == ("1111", "Solvable in 4 presses")


def test_the_first_tap_after_a_size_counts(page):
    page.open("#v1/grid?board=11/11")
    page.click("#own-board")
    page.one(COPY("rows")).send_keys(Keys.CONTROL, "a")
    page.keys("3")
    page.press(0)
    assert page.board() == "100000"


def test_a_laptop_shows_the_buttons_with_the_board(direct_page):
    page = direct_page
    page.emulate((1366, 650))
    page.open()
    assert page.in_view("#reveal")
    page.click("#own-board")
    assert page.in_view("#copy-how") and page.in_view("#copy-done")


def test_nullity_is_only_in_about(page):
    page.open()
    assert "nullity" not in page.text("body").lower()
    page.click("#about summary")
    page.expect("#about", "The nullity is 2")


@pytest.mark.served
@pytest.mark.parametrize("size, verdict", [(PHONE, "#brief"), (SIDEWAYS, "#answer")])
def test_a_phone_shows_the_verdict_and_errors_with_the_board(direct_page, size, verdict):
    page = direct_page
    page.emulate(size)
    page.open()
    within = """return [...arguments].every((selector) => {
        const { top, bottom } = document.querySelector(selector).getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight; })"""
    assert page.in_view("#own-board") and "Solvable in" in page.text(verdict)
    assert page.run(within, "#board", verdict)
    with page.outage():
        page.press(*[light for light in (0, 1, 2) for _ in range(2)])
        page.expect(verdict, "could not be reached")
        assert page.run(within, "#board", verdict)


def test_every_view_fits_a_phone_on_its_side(direct_page):
    direct_page.emulate(SIDEWAYS)
    for link in each_view(direct_page):
        assert direct_page.run(STICKING_OUT) == [], link
    direct_page.open()
    direct_page.click("#own-board")
    assert direct_page.run(STICKING_OUT) == violations(direct_page) == []


@pytest.mark.parametrize(
    "link, why",
    [
        ("grid?board=011/110&play=lit_only", "row 1, column 1 is off. Only lit buttons work."),
        ("grid?board=011/110&locked=0-0", "row 1, column 1 is locked."),
        ("ring?n=5&k=3&anchor=center&overhang=lock", "light 1 is locked."),
    ],
)
def test_a_press_that_does_nothing_says_why(direct_page, link, why):
    direct_page.open(f"#v1/{link}")
    direct_page.press(0)
    assert why in direct_page.text("#caption")
    direct_page.press(1)
    assert "Nothing happened" not in direct_page.text("#caption")


def test_solution_shows_every_turn_of_a_button(direct_page):
    direct_page.open("#v1/grid?board=100/000/000&play=lit_only")
    direct_page.click("#reveal")
    marks = [mark.get_attribute("data-text").split() for mark in direct_page.all(".press")]
    count = int(direct_page.text("#headline").split()[2])
    assert sorted(int(turn) for turns in marks for turn in turns) == list(range(1, count + 1))
    assert len(marks) < count


def test_repair_stays_out_of_the_large_view(direct_page):
    direct_page.open("#v1/ring?n=4&k=2&state=1000")
    assert shown(direct_page, "#repair")
    direct_page.run("location.hash = '#v1/large?rows=1&cols=3&pattern=0_1'")
    direct_page.expect("#picture-caption", "Every light starts on")
    direct_page.settle()
    assert direct_page.text("#headline") == "No solution" and not shown(direct_page, "#repair")
