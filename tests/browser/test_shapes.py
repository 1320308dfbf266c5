"""The named shapes."""

import pytest
from selenium.webdriver import Keys

SETTING = '#shapes-settings [name="{}"]'.format


@pytest.mark.parametrize(
    "kind, lights",
    dict(hexagon=19, triangle=6, cube_surface=54, icosahedron=12, box=27).items(),
)
def test_each_is_generated_and_stepped_to_its_target(direct_page, kind, lights):
    page = direct_page
    page.open("#v1/shapes")
    page.choose(SETTING("kind"), kind)
    page.type("#generate input", 2)
    page.click("#generate button")
    page.open(page.link())
    assert len({tuple(light.location.values()) for light in page.all(".light")}) == lights
    page.keys("n", "n")
    assert (page.board(), page.text("#headline")) == ("0" * lights, "Solved in 2 presses")


def test_a_hexagon_is_played_edited_and_kept(page):
    page.open("#v1/shapes?kind=hexagon&side=2&state=0000000")
    page.press(0)
    page.keys(Keys.DOWN, Keys.DOWN)
    assert page.focus().get_attribute("aria-label") == "light 6: off"
    page.driver.refresh()
    page.settle()
    assert page.board() == "1111000"
    page.click(SETTING("self"))
    page.press(0)
    assert page.board() == "0111000" and "self=false" in page.link()
