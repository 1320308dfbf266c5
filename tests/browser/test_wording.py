"""The paste dialog's rules, questions and files, and the page's words for the API's names."""

import pytest
from selenium.webdriver import Keys

from test_paste import enter, load, paste

ODD_RULES = "#v1/grid?board=010/111/010&pattern=row_column&wrap=torus&play=lit_only"


@pytest.fixture
def page(direct_page):
    direct_page.open(ODD_RULES)
    return direct_page


def test_a_bare_board_has_the_plain_rules_and_says_so(page):
    enter(page, "01\n11")
    page.expect("#paste-rules", "a press changes a plus; edges: do not wrap; target: all off.")
    assert load(page) is None and page.link() == "#v1/grid?board=01/11"
    page.click("#open-paste")
    assert not page.one('[name="lend"]').is_displayed()


def test_the_rules_on_show_can_be_asked_for(page):
    enter(page, "01\n11")
    page.click('[name="lend"]')
    page.expect("#paste-rules", "row and column; edges: wrap both ways")
    assert load(page) is None and page.link() == ODD_RULES.replace("010/111/010", "01/11")


def test_a_doubt_is_a_question_and_a_slip_is_an_error(page):
    assert paste(page, "#O\nOO").startswith("Which symbol means lit?")
    assert page.all("#paste-problem.question")
    page.keys(Keys.ESCAPE)
    assert paste(page, "0 1\n1 on").startswith('Row 2, column 2: "on" is not one number')
    assert not page.all("#paste-problem.question")


@pytest.mark.parametrize(
    "text, place, board",
    [
        ("1,1,1\n1,,0", "Row 2, column 2: this cell is empty", "111100"),
        ("1,1,\n1,1,\n1,1,", "Row 1: the empty cells could be lights", "110110110"),
        (",x,\nx,x,x", "Row 1: ", "010111"),
        ("Level 1\n1,1,1\n1,1,\n1,1,1", "Row 2: ", "111110111"),
    ],
)
def test_empty_cells_can_be_off(page, text, place, board):
    question = paste(page, text)
    assert question.startswith(place) and "tick “Empty cells are off”" in question
    page.click('#paste [name="blank"]')
    page.expect("#paste-summary", "Read ")
    assert load(page) is None and page.board() == board


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"])
def test_a_file_in_any_encoding(page, tmp_path, encoding):
    text = "Très facile\r\n.¤\r\n¤¤\r\n\r\nDéjà vu\r\n¤.\r\n..\r\n"
    file = tmp_path / "levels.txt"
    file.write_bytes(("\ufeff" * ("16" in encoding) + text).encode(encoding))
    page.expected_failures.append("status of 400")
    page.click("#open-paste")
    page.one('[name="file"]').send_keys(str(file))
    page.expect("#paste-summary", "Read 2 levels.")
    assert page.one("#paste textarea").get_property("value") == text.replace("\r", "")
    assert load(page) is None and page.board() == "0111"
    assert "Déjà vu" in page.one("#levels").get_property("innerHTML")


def test_a_damaged_file_is_refused_by_the_reader(page, tmp_path):
    file = tmp_path / "cut.txt"
    file.write_bytes("01\n11\n1".encode("utf-16")[:-1])
    page.expected_failures.append("status of 400")
    page.click("#open-paste")
    page.one('[name="file"]').send_keys(str(file))
    page.expect("#paste-problem", "cut short")


def test_closing_the_dialog_loses_nothing_and_loading_clears_it(page):
    enter(page, "#O\nOO")
    page.click('#symbols-found [value="#"]')
    page.keys(Keys.ESCAPE)
    page.click("#open-paste")
    page.expect("#paste-summary", "with 1 lit")
    assert load(page) is None and page.board() == "1000"
    page.click("#open-paste")
    assert page.one("#paste textarea").get_property("value") == ""


def test_numbers_as_rows_of_bits(page):
    assert "give “Numbers are” and “Columns”" in paste(page, "5\n2\n3")
    page.choose('[name="masks"]', "rows")
    page.type('#paste [name="cols"]', 3)
    page.expect("#paste-summary", "Read 3 rows")
    assert load(page) is None and page.board() == "101010011"


@pytest.mark.parametrize(
    "fields, link",
    [
        ('"grid":[5,2],"masks":"rows","cols":3', "101/010"),
        ('"grid":0,"masks":"board","rows":1,"cols":2', "00"),
        ('"rows":2,"cols":2,"lit":[]', "00/00"),
        ('"rows":2,"cols":2,"lit":[[1,1]],"locked":[[1,2]],"count_from":1', "10/00&locked=0-1"),
        ('"rows":2,"cols":2,"scramble":[[0,0]],"pattern":"x"', "10/01&pattern=x"),
        ('"grid":[[-1,1]],"states":3,"reversible":true', "21&states=3&reversible=true"),
        ('"rows":1,"cols":2,"scramble":[],"target":"on"', "11&target=on"),
    ],
)
def test_a_start_in_any_form_is_read(page, fields, link):
    assert paste(page, "{" + fields + "}") is None
    assert page.link() == "#v1/grid?board=" + link


@pytest.mark.parametrize(
    "fields, words",
    [
        ('"grid":["01"],"play":"stops"', "no lights that stop"),
        ('"grid":["01"],"symbols":"10","target":["01"]', "only without"),
        ('"grid":[1],"masks":"rows","cols":1,"target":[1]', "only without"),
        ('"grid":["01"],"count_from":1,"holes":[[0,0]]', "“holes” is not valid"),
        ('"rows":1,"cols":2,"states":3,"scramble":[[0,0]],"turns":[-1]', "“turns”"),
    ],
)
def test_a_request_is_refused_rather_than_misread(page, fields, words):
    assert words in paste(page, "{" + fields + "}")


def test_refusals_use_the_forms_names(direct_page):
    direct_page.expected_failures += ["status of 400", "status of 413", "status of 422"]
    direct_page.open()
    direct_page.design()
    direct_page.type('#pack [name="min_presses"]', 5)
    direct_page.type('#pack [name="max_presses"]', 2)
    direct_page.click("#pack button")
    direct_page.expect("#explanation", "“Hardest” is below “Easiest”.")
    direct_page.open("#v1/large?rows=4000&cols=4000&pattern=row_column")
    direct_page.expect("#explanation", "the row and column pattern")
