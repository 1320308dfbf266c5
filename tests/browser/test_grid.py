"""Playing, editing and generating grids."""


import pytest
from selenium.webdriver import Keys

CROSS = "#v1/grid?board=010/111/010"
SETTING = '#grid-settings [name="{}"]'.format


def test_stepping_through_the_solution_wins(page):
    page.open("#v1/grid?board=11111/11111/11111/11111/11111")
    assert page.text("#headline") == "Solvable in 15 presses"
    assert "Proved shortest" in page.text("#explanation")
    assert page.contents("#facts dd")[:2] == ["4", "8,388,608"]
    assert page.having("press once") == []
    page.click("#reveal")
    for left in range(15, 0, -1):
        assert len(page.having("press once")) == len(page.all(".press")) == left
        page.click("#step")
    assert page.board() == "0" * 25
    assert page.text("#headline") == "Solved in 15 presses"
    assert "Perfect" in page.text("#explanation")


def test_hint_undo_and_restart(page):
    page.open(CROSS)
    page.press(0)
    assert (page.board(), page.text("#headline")) == ("100011010", "Solvable in 2 presses")
    page.click("#hint")
    assert page.having("press once") == [0]
    assert page.text("#caption") == "Hint: press row 1, column 1."
    page.press(0, 4)
    assert page.text("#headline") == "Solved in 3 presses"
    assert "can be done in 1" in page.text("#explanation")
    page.click("#undo")
    assert (page.board(), page.text("#tally")) == ("010111010", "2 presses")
    page.click("#restart")
    assert (page.board(), page.text("#tally")) == ("010111010", "0 presses")


def test_editing_tools(page):
    page.open("#v1/grid?board=000/000")
    for tool, cells in ("draw", [0, 1]), ("hole", [1]), ("lock", [2]), ("target", [5]):
        page.tool(tool)
        page.press(*cells)
    assert page.link() == "#v1/grid?board=100/000&target=000/001&holes=0-1&locked=0-2"
    page.tool("play")
    page.press(1, 2)
    assert (page.board(), page.text("#tally")) == ("1-0000", "0 presses")


def test_filling_the_board(page):
    page.open("#v1/grid?board=010/000&holes=1-2")
    page.tool("draw")
    for button, board in ("#all-on", "11111-"), ("#all-off", "00000-"):
        page.click(button)
        assert page.board() == board
    assert page.text("#headline") == "Nothing to press"


def test_settings_keep_the_lights_that_fit(page):
    page.open(CROSS)
    for name, value in dict(rows=2, cols=4, states=3).items():
        page.type(SETTING(name), value)
    for name, value in dict(pattern="x", wrap="torus", target="uniform").items():
        page.choose(SETTING(name), value)
    link = "#v1/grid?board=0100/1110&pattern=x&wrap=torus&states=3&target=uniform"
    assert page.link() == link
    page.type(SETTING("rows"), 60)
    assert (page.link(), page.one(SETTING("rows")).get_attribute("value")) == (link, "60")
    assert page.text("#settings-problem") == "“Rows” must be a whole number from 1 to 50."
    page.type(SETTING("rows"), 6)
    assert page.text("#settings-problem") == ""


def test_certificate_is_shown_and_explained(page):
    page.open("#v1/grid?board=10000/00000/00000/00000/00000")
    assert page.text("#headline") == "No solution"
    assert "marked lights (◇). Every press flips an even number" in page.text("#explanation")
    marked = page.having("marked")
    assert 0 in marked and len(marked) == len(page.all(".weight")) in (12, 16)


@pytest.mark.parametrize(
    "link, words",
    [
        ("board=10&states=3", "Every press changes that total by a multiple of 3"),
        ("board=10&target=uniform", "no presses turn all the lights to any one of them"),
    ],
)
def test_other_reasons_for_no_solution(page, link, words):
    page.open(f"#v1/grid?{link}")
    assert words in page.text("#explanation")


def test_generating_by_difficulty(page):
    page.open()
    page.type("#generate input", 9)
    page.click("#generate button")
    assert page.text("#headline") == "Solvable in 9 presses"
    board = page.board()

    page.expected_failures.append("status of 422")
    page.type("#generate input", 16)
    page.click("#generate button")
    assert (page.text("#headline"), page.text("#problem")) == ("No such puzzle", "")
    assert page.text("#explanation").endswith("needs 16 presses. The hardest needs 15.")
    assert page.board() == board
    page.type("#generate input", 6)
    assert page.text("#headline") == "Solvable in 9 presses"


@pytest.mark.parametrize("target", ["uniform", "120/001/210"])
def test_a_generated_puzzle_with_colours_is_stepped_to_its_target(direct_page, target):
    direct_page.open(f"#v1/grid?board=000/000/000&states=3&holes=1-1&locked=0-0&target={target}")
    direct_page.type("#generate input", 5)
    direct_page.click("#generate button")
    for _ in range(5):
        direct_page.click("#step")
    assert direct_page.text("#headline") == "Solved in 5 presses"
    ends = [f"{v * 4}-{v * 4}" for v in "012"] if target == "uniform" else ["1200-1210"]
    assert direct_page.board() in ends


def test_the_curl_line_runs(page, run_curl):
    page.open(CROSS)
    assert run_curl(page.text("#curl"))["presses"] == [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


def test_keyboard_alone(page):
    page.open(CROSS)
    page.keys(Keys.TAB * 10, Keys.DOWN, Keys.END, Keys.LEFT)
    assert page.driver.switch_to.active_element.accessible_name == "row 2, column 2: on"
    assert len(page.all(".reached")) == 5
    for key, board in (Keys.SPACE, "0" * 9), ("u", "010111010"), ("n", "0" * 9), ("r", "010111010"):
        page.keys(key)
        assert page.board() == board
    for key, marked in ("s", [4]), ("s", []), ("h", [4]):
        page.keys(key)
        assert page.having("press once") == marked
    page.keys(Keys.TAB)
    assert page.driver.switch_to.active_element.text == "Hint"


def test_the_keys_are_shown_and_work_wherever_the_focus_is(page):
    page.open(CROSS)
    shown = "return getComputedStyle(document.querySelector('#hint'), '::after').content"
    assert page.run(shown) not in ("none", "normal")
    page.keys("h")
    assert page.having("press once") == [4]


def test_the_designers_tools_are_one_step_away(page):
    page.open("#v1/grid?board=000/010")
    assert not page.one('[value="cost"]').is_displayed() and not page.one("#pack").is_displayed()
    page.tool("ignore")
    page.press(0)
    page.tool("cost")
    page.type('#brush [name="cost"]', 7)
    page.press(1, 2, 2)
    page.tool("tile")
    page.choose('#brush [name="tile"]', "square")
    page.press(5)
    page.choose(SETTING("wrap"), "klein")
    page.click("#lit-only")
    rules = "wrap=klein&tiles=.../..a&legend=square&play=lit_only&ignored=0-0&costs=1,7,1/1,1,1"
    assert page.link() == f"#v1/grid?board=000/010&{rules}"
    page.open(page.link())
    assert [page.having(words) for words in ("ignored", "cost 7", "square tile")] == [[0], [1], [5]]


def test_a_win_is_measured_by_its_cost(page):
    page.open("#v1/grid?board=11&costs=5,3")
    assert page.text("#headline") == "Solvable in 1 press, cost 3"
    page.press(0)
    assert page.text("#headline") == "Solved in 1 press, cost 5"
    assert "at a cost of 3" in page.text("#explanation")
    page.keys("r", "n")
    assert page.text("#explanation") == "Perfect: it cannot be done for less."


def test_lit_only_play(page):
    page.open("#v1/grid?board=00111/10010/01000/01000/10000&play=lit_only")
    page.press(0)
    assert page.text("#tally") == "0 presses" and "Only lit buttons" in page.text("#caption")
    page.click("#reveal")
    for left in range(5, 0, -1):
        assert page.text("#headline").startswith(f"Solvable in {left} press")
        first = [s[0] for s in page.states() if any("turn 1" in words for words in s)]
        assert first == ["on"]
        page.click("#step")
    assert (page.board(), page.text("#headline")) == ("0" * 25, "Solved in 5 presses")


def test_repair_changes_the_fewest_lights(page):
    broken = "#v1/grid?board=01111/11111/11111/11111/11111"
    page.open(broken)
    before = page.board()
    page.click("#repair")
    changed = [i for i, light in enumerate(page.board()) if light != before[i]]
    assert page.having("repaired") == changed and len(changed) == 1
    assert page.text("#headline").startswith("Solvable") and not page.one("#repair").is_displayed()
    page.click("#undo-edit")
    assert (page.link(), page.text("#headline")) == (broken, "No solution")
