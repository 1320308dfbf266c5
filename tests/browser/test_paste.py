"""Pasted boards, read by the server."""

import pytest

from test_grid import CROSS

TYPE = """
    const area = document.querySelector('#paste textarea');
    area.value = arguments[0];
    area.dispatchEvent(new Event('input', { bubbles: true }));"""


def enter(page, text):
    page.expected_failures.append("status of 400")
    page.click("#open-paste")
    page.run(TYPE, text)


def load(page):
    """Gives the problem shown, or None if the dialog closed."""
    page.click("#paste .primary")
    page.wait(lambda: page.text("#paste-problem") or not page.all("#paste[open]"))
    page.settle()
    return page.text("#paste-problem") or None


def paste(page, text):
    enter(page, text)
    return load(page)


def test_the_usual_forms(page):
    forms = "0 1 0\n1 1 1\n", "Level 1\n0,1,0\n1,1,1", ".#.\n###", "[[0,1,0],[1,1,1]]"
    for text in *forms, '{"rows":2,"cols":3,"bits":"QOA="}':
        page.open()
        assert paste(page, text) is None
        assert page.link() == "#v1/grid?board=010/111"


def test_the_lit_symbol_is_picked_and_the_result_shown_first(page):
    page.open(CROSS)
    enter(page, "My level\n#O\nOO")
    page.expect("#paste-problem", "Which symbol means lit?")
    assert page.contents("#symbols-found label") == ["Work it out", "#", "O"]
    page.click('#symbols-found [value="O"]')
    page.expect("#paste-summary", "Read 2 rows and 2 columns, with 3 lit.")
    assert len(page.all(".thumbnail .lit")) == 3 and page.link() == CROSS
    assert load(page) is None and page.board() == "0111"
    assert "Which symbol means lit?" in paste(page, "##\n##")


def test_colours(page):
    page.open()
    assert paste(page, "012\n210").endswith(
        "from 0 to 1, as “Colours” is 2; if the values start at 1, subtract 1, "
        'or list them in “Symbols”, as in "1234".'
    )
    page.type('#paste [name="states"]', 3)
    page.expect("#paste-summary", "Read 2 rows")
    assert load(page) is None and page.link() == "#v1/grid?board=012/210&states=3"
    enter(page, "RG\nGB")
    page.type('#paste [name="symbols"]', "BRG")
    page.expect("#paste-summary", "Read 2 rows")
    assert load(page) is None and page.board() == "1220"


def test_one_row_needs_no_line_end(direct_page):
    direct_page.open()
    assert paste(direct_page, "0110") is None
    assert direct_page.link() == "#v1/grid?board=0110"


@pytest.mark.parametrize(
    "text, fields, board",
    [
        ("1,1,\n1,1,\n1,1,", {"rows": 3, "cols": 2}, "11/11/11"),
        ("[0,1,0,1,1,1]", {"rows": 2, "cols": 3}, "010/111"),
    ],
    ids=["empty cells dropped", "flat list"],
)
def test_the_dialog_has_the_fields_that_a_refusal_names(direct_page, text, fields, board):
    direct_page.open()
    problem = paste(direct_page, text)
    for name, value in fields.items():
        assert {"rows": "“Rows”", "cols": "“Columns”"}[name] in problem
        direct_page.type(f'#paste [name="{name}"]', value)
    direct_page.expect("#paste-summary", "Read ")
    assert load(direct_page) is None and direct_page.board() == board.replace("/", "")


@pytest.mark.parametrize(
    "text, board",
    [
        ('{"rows":2,"cols":2}', "1111"),
        ('{"rows":2,"cols":2,"target":"on"}', "0000"),
        ('{"rows":2,"cols":2,"grid":"off"}', "0000"),
        ('{"grid":"1,\\n,1","blank":0}', "1001"),
    ],
    ids=["default", "default beside the target", "named", "blank"],
)
def test_a_request_starts_as_it_does_in_the_api(direct_page, text, board):
    direct_page.open(CROSS)
    assert paste(direct_page, text) is None and direct_page.board() == board


def test_a_slip_is_pointed_at(page):
    page.open()
    assert paste(page, "0 1 0 1\n1 1 1 x").startswith('Row 2, column 4: "x" does not belong')
    selected = "const t = document.activeElement; return [t.selectionStart, t.selectionEnd]"
    page.wait(lambda: page.run(selected) == [14, 15])


def test_a_request_brings_its_rules(direct_page):
    direct_page.open("#v1/grid?pattern=x")
    rules = '"wrap":"torus","holes":[[0,0]],"tiles":["..","*."],"legend":{"*":[[0,0],[0,1,-1]]}'
    assert paste(direct_page, f'{{"grid":["01","10"],{rules}}}') is None
    link = "#v1/grid?board=01/10&wrap=torus&tiles=../a.&legend=0_0,0_1_-1&holes=0-0"
    assert direct_page.link() == link


@pytest.mark.parametrize(
    "text, words",
    [
        ('{"grid":["01","10"],"hole":"x"}', "“hole” is not a known field"),
        ('{"grid":["01","10"],"target":["0?","10"]}', "“target” is not valid"),
        ('{"grid":["01","10"],"wrap":"torus",}', "not valid JSON"),
        (("01" * 26 + "\n") * 2, "This board is 2×52"),
    ],
    ids=["field", "value", "syntax", "too large"],
)
def test_what_the_page_cannot_show_is_refused(direct_page, text, words):
    direct_page.open("#v1/grid?board=1")
    assert words in paste(direct_page, text)
    assert direct_page.board() == "1"
