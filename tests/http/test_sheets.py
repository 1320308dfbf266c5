"""Empty cells in sheets and tables, and the field `blank` that gives their value."""

import pytest

CROSS = [[0, 1, 0], [1, 1, 1], [0, 1, 0]]
MIDDLE = ",,,,\n" + ",1,1,1,\n" * 3 + ",,,,\n"


def read(service, body, query="", family="grid"):
    """Verifying no moves gives the board back as it was read."""
    return service.post(f"/v1/{family}/verify?moves=[]&{query}", body).json


@pytest.mark.parametrize(
    "body",
    [
        ",1,\n1,1,1\n,1,",
        "Cross,,\r\n,1,\r\n1,1,1\r\n0,1,\r\n",
        "\t1\t\n1\t1\t1\n\t1\t\n",
        '"";"1";""\n"1";"1";"1"\n"";"1";""',
        ",x,\nx,x,x\n,x,",
        ",TRUE,\nTRUE,TRUE,TRUE\n,TRUE,",
        "A,B,C\n,1,\n1,1,1\n,1,",
        ",A,B,C\n1,,1,\n2,1,1,1\n3,,1,",
        ",0,1,2\n0,,1,\n1,1,1,1\n2,,1,",
        "| A | B | C |\n|---|---|---|\n|   | 1 |   |\n| 1 | 1 | 1 |\n|   | 1 |   |",
        "|   | A | B | C |\n|---|---|---|---|\n| 1 | | 1 | |\n| 2 | 1 | 1 | 1 |\n| 3 | | 1 | |",
        "┌─┬─┬─┐\n│ │#│ │\n│#│#│#│\n│ │#│ │\n└─┴─┴─┘",
        "010\n111\n010",
        [",1,", "1,1,1", ",1,"],
        [["", 1, None], [1, 1, 1], [None, 1, ""]],
    ],
)
def test_blank_fills_the_empty_cells(service, body):
    assert read(service, body, "blank=0").get("result") == CROSS


def test_empty_rows_and_margins_count(service):
    framed = [[0] * 5, *[[0, 1, 1, 1, 0]] * 3, [0] * 5]
    assert read(service, MIDDLE, "blank=0")["result"] == framed
    assert (
        read(service, MIDDLE + "\n" + MIDDLE, "blank=0&many=true")["results"][1]["body"]["result"]
        == framed
    )
    assert service.post("/v1/grid/solve?blank=0", "1,1,\n1,1,\n1,1,").json["press_count"] == 7


def test_blank_is_any_state(service):
    assert read(service, "0,\n,1", "blank=2&states=3")["result"] == [[0, 2], [2, 1]]
    assert read(service, ",1,,", "blank=0&k=2", "ring")["result"] == [0, 1, 0, 0]
    assert read(service, "0,\n,1", "blank=2")["pointer"] == "/blank"


def test_an_empty_markdown_heading_needs_rows(service):
    table = "| | | |\n|-|-|-|\n| |1| |\n|1|1|1|\n| |1| |"
    assert read(service, table, "blank=0")["code"] == "ambiguous_board"
    assert read(service, table, "blank=0&rows=3")["result"] == CROSS
    assert read(service, table, "blank=0&rows=4")["result"] == [[0, 0, 0], *CROSS]


@pytest.mark.parametrize("body", ["1,,1\n0,1,0", ",1\n1,"])
def test_the_error_for_an_empty_cell_names_blank(service, body):
    assert '"blank"' in read(service, body)["detail"]


@pytest.mark.parametrize(
    "body",
    [
        "1,1,\n1,1,\n1,1,",
        MIDDLE,
        MIDDLE.replace(",", "\t"),
        ";1;0\n;0;1\n;1;1\n",
        ",,\n1,1,1\n,,\n",
        "1,0,\n0,1,\n1,1,\n",
        "Sheet,,,\n,1,1,\n,1,1,\n",
        "1,0,1,0\n,,,\n,,,\n1,1,0,0\n",
        "| A | B | C |\n|---|---|---|\n| 1 | 1 |   |\n| 1 | 1 |   |",
    ],
)
def test_empty_cells_that_could_be_lights_are_refused(service, body):
    alone = read(service, body)
    (among_many,) = read(service, body, "many=true")["results"]
    for problem in alone, among_many["body"]:
        assert problem["code"] == "ambiguous_board" and '"blank"' in problem["detail"]


def test_so_are_those_in_row_strings_and_rings(service):
    assert read(service, ["1,1,"] * 3)["code"] == "ambiguous_board"
    assert read(service, ",1,1,", "k=1", "ring")["code"] == "ambiguous_board"


@pytest.mark.parametrize(
    "body, query, board",
    [
        (MIDDLE, "rows=3&cols=3", [[1] * 3] * 3),
        ("1,1,\n1,1,\n1,1,", "cols=2", [[1] * 2] * 3),
        (",,,,\n,0,1,0,\n,1,1,1,\n,0,1,0,\n,,,,", "", CROSS),
        ("111,\n111,\n", "", [[1] * 3] * 2),
        ("\t1,1\n\t1,1\n", "", [[1] * 2] * 2),
        ("1 1\t\n1 1\t\n", "", [[1] * 2] * 2),
        ("| 1 | 1 |\n| 1 | 1 |", "", [[1] * 2] * 2),
        ("[[1,1,],[1,1,],[1,1,]]", "", [[1] * 2] * 3),
    ],
)
def test_other_margins_are_left_out(service, body, query, board):
    assert read(service, body, query).get("result") == board


def test_an_empty_row_under_a_corner_has_no_label(service):
    assert read(service, ",0,1\n,,\n1,1,1", "blank=0")["result"] == [[0, 0, 1], [0] * 3, [1] * 3]


@pytest.mark.parametrize("head", ["1,,", ",1,", ",,0"])
@pytest.mark.parametrize("height", [2, 3])
def test_one_cell_among_empty_ones_could_be_a_title_or_a_row(service, head, height):
    body = head + "\n" + "1,1,1\n" * height
    among_many = read(service, body + "\n" + body, "many=true")["results"]
    for problem in read(service, body), *(result["body"] for result in among_many):
        assert problem["code"] == "ambiguous_board" and '"blank"' in problem["detail"]
    assert len(read(service, body, "blank=0")["result"]) == height + 1
    assert read(service, body, f"rows={height}")["result"] == [[1] * 3] * height


@pytest.mark.parametrize("body", ["1,1,\n1,1,\n1,1,\n", "1,1,1\n,,\n1,0,1\n"])
def test_a_size_that_needs_the_empty_cells_names_blank(service, body):
    assert '"blank"' in read(service, body, "rows=3&cols=3")["detail"]


@pytest.mark.parametrize(
    "body, row, line",
    [
        ("1,,0\n0,1,1", 1, 1),
        ("1\t1\t1\n1\t\t0", 2, 2),
        (",1,0\n0,1,1\n1,1,0", 1, 1),
        ("1,1,1\n,1,\n1,1,1", 2, 2),
        ("1,1,1\n1,1,\n1,1,1", 2, 2),
        ("0,1,1\n0,1,1\n0,,", 3, 3),
        ("Level 1\n,1,\n1,1,1\n,1,", 1, 2),
    ],
)
def test_the_row_with_the_empty_cell_is_blamed(service, body, row, line):
    problem = read(service, body)
    assert (problem["row"], problem["line"]) == (row, line)
    assert "empty" in problem["detail"] and problem["detail"].endswith('as "blank".')
    assert problem["detail"].count('"') == 2, "no other cell is quoted"
    assert "result" in read(service, body, "blank=0")


def test_a_short_row_is_not_put_down_to_a_comma_after_every_row(service):
    assert "has length 2" in read(service, "1,1,1,\n1,1,\n1,1,1,")["detail"]


@pytest.mark.parametrize("word", ["inf", "approx 1"])
def test_a_word_within_a_sparse_first_row_is_no_title(service, word):
    problem = service.post("/v1/grid/solve?blank=0", f",{word},\n1,1,\n,1,1\n").json
    assert (problem["status"], problem["line"]) == (400, 1)
    titled = service.post("/v1/grid/solve?blank=0", f",{word},\n1,1,\n,1,1\n1,,\n").json
    assert titled["rows"] == 3
