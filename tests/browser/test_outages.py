"""After an outage every part can be tried again, and no error outlives its cause."""

import pytest

from test_grid import CROSS

pytestmark = pytest.mark.served

UNREACHABLE = "The server could not be reached."
REFUSE_ONCE = """
    const real = window.fetch;
    window.fetch = async () => {
      window.fetch = real;
      const problem = { status: 429, code: 'too_many_requests', detail: 'Too many at once.' };
      return Response.json(problem, { status: 429 });
    };"""


@pytest.fixture
def page(direct_page):
    direct_page.open(CROSS)
    return direct_page


def problems(page):
    return [problem.text for problem in page.all(".problem") if problem.text]


@pytest.mark.parametrize("button", ["#retry", "#hint", "#step", "#reveal"])
def test_the_answer(page, button):
    with page.outage():
        page.press(0)
        assert problems(page) == [UNREACHABLE]
    page.click(button)
    assert (page.text("#headline"), problems(page)) == ("Solvable in 2 presses", [])


def test_a_proxy_that_asks_for_fewer_requests(page):
    page.run(REFUSE_ONCE)
    page.press(0)
    page.expect("#problem", "Too many at once.")
    page.click("#retry")
    assert (page.text("#headline"), problems(page)) == ("Solvable in 2 presses", [])


def test_one_retry_mends_the_rings_answer_note_and_table(page):
    with page.outage():
        page.click("#to-ring")
        page.wait(lambda: len(problems(page)) == 3)
    page.click("#retry")
    page.expect("#about-text", "8 and 3")
    page.wait(lambda: page.all("#ring-8-3[aria-current]"))
    assert problems(page) == []


def test_the_reference(page):
    with page.outage():
        page.click("#to-api")
        page.expect("#reference-problem", UNREACHABLE)
    page.click("#reference-problem button")
    page.wait(lambda: page.all(".operation"))
    assert problems(page) == []


def test_a_shape_that_cannot_be_laid_out_shows_no_other_board(page):
    with page.outage():
        page.click("#to-shapes")
        page.expect("#problem", UNREACHABLE)
        assert not page.one(".light").is_displayed()
    page.click("#retry")
    assert page.board() == "1" * 19
    with page.outage():
        page.choose('[name="kind"]', "triangle")
        assert page.one(".light").is_displayed() and problems(page) == [UNREACHABLE]
        assert page.one('[name="kind"]').get_attribute("value") == "hexagon"


def test_a_broken_links_error_goes_with_the_link(page):
    page.open("#v1/grid?board=2")
    page.click("#generate button")
    assert problems(page) == []
