"""Teach me: chasing on the player's own board."""

import pytest

from test_layout import violations

TOY = "#v1/grid?board=11111/11111/11111/11111/11111"
LINES = "#chase-lines tr"


def start(page, link):
    page.open(link)
    page.click("#teach")
    page.wait(lambda: page.text("#chase-note"))


def step(page):
    return "".join(page.contents('#chase-steps [aria-current="step"] b'))


def follow(page, until=""):
    """Presses circled lights until a step, or the end. Returns the steps that it went through."""
    steps = []
    while step(page) != until:
        steps += [step(page)] if steps[-1:] != [step(page)] else []
        page.wait(lambda: page.all(".press"))
        page.run("document.querySelector('.press').parentElement.click()")
    page.settle()
    return steps


def my_line(page):
    strips = page.all(f'{LINES}[aria-current="true"] .strip')
    return [strip.get_attribute("aria-label") for strip in strips]


def test_the_toy_is_chased_with_its_table_of_seven(page):
    start(page, TOY)
    assert len(page.all(LINES)) == 7 and my_line(page) == []
    assert page.having("press once") == [5, 6, 7, 8, 9]
    assert follow(page, "Look up") == ["Chase down."]
    assert page.board() == "0" * 20 + "10001"
    assert my_line(page) == ["lit: 1, 5", "pressed: 4, 5"]
    assert "columns 4 and 5" in page.text("#caption")
    assert follow(page) == ["Look up", "Press the top row", "Chase again,"]
    assert page.board() == "0" * 25


def test_stray_presses_undo_and_step_keep_the_place(direct_page):
    page = direct_page
    start(page, "#v1/grid?board=00000/00000/00000/00000/10001")
    page.press(0)
    assert page.having("press once") == [0, 3, 4]
    page.click("#undo")
    page.click("#step")
    assert (step(page), page.having("press once")) == ("Press the top row", [4])
    assert violations(page) == []
    page.run("location.hash = '#v1/large?rows=3&cols=3'")
    page.wait(lambda: not page.one("#lesson").is_displayed())


@pytest.mark.parametrize(
    "fields, lines, note",
    [
        ("board=120/001/210&states=3", 26, "how many times to press"),
        ("board=1100/1000/0000/0000", 0, "No table is needed"),
        ("board=1000000000/0000000000", 1, "too long to show"),
        ("board=100", 7, "every 1×3 board"),
    ],
)
def test_other_sizes_and_colours(direct_page, fields, lines, note):
    start(direct_page, f"#v1/grid?{fields}")
    assert note in direct_page.text("#chase-note")
    follow(direct_page)
    assert set(direct_page.board()) == {"0"} and len(direct_page.all(LINES)) == lines


def test_a_bottom_row_that_is_not_in_the_table(direct_page):
    start(direct_page, "#v1/grid?board=00000/00000/00000/00000/10000")
    assert "not in the table" in direct_page.text("#caption") and my_line(direct_page) == []


def test_rules_that_cannot_be_chased_are_named(direct_page):
    direct_page.open(f"{TOY}&wrap=torus&locked=0-0")
    direct_page.click("#teach")
    assert "has edges that join and locked buttons" in direct_page.text("#lesson")
    assert not direct_page.one("#method").is_displayed()
