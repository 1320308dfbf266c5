"""Boards as editors, spreadsheets and people write them."""

import pytest

ROWS = ["01001", "11100", "00010", "10110"]
BOARD = [[int(digit) for digit in row] for row in ROWS]


def typed(separator="", off="0", on="1", start="", end="\n"):
    return "".join(start + separator.join([off, on][v] for v in row) + end for row in BOARD)


def read(service, body, query="", headers=None):
    """Verifying no moves gives the board back as it was read."""
    return service.post(f"/v1/grid/verify?moves=[]&{query}", body, headers).json


SAME = [
    *[typed(separator) for separator in ("", " ", "  ", ",", ", ", ";", "\t", "|", " | ", "\xa0")],
    *[typed(",", end=end) for end in ("\r\n", "\r", "\n\n", " \n", ",\n", ",,\r\n", "\n,,,,\n")],
    *[typed(" ").encode(encoding) for encoding in ("utf-8-sig", "utf-16")],
    ("\ufeff" + typed("\t")).encode("utf-16-be"),
    ("Rätsel für Anfänger\n" + typed(";")).encode("latin-1"),
    typed().strip(),
    typed().replace("\n", "/"),
    "\n\n" + typed(start="   ") + "\n\x1a",
    typed(" | ", start="| ", end=" |\n"),
    typed(",", start=",,"),
    typed(",", '"0"', '"1"'),
    typed(",", start='"', end='"\n'),
    typed(start='"', end='"\n'),
    typed(",", "0.0", "1.00"),
    typed(" ", f"{0:.18e}", f"{1:.18e}"),
    typed(",", "0E+00", "1E+00"),
    typed("，", "０", "１"),
    "```csv\n" + typed(",") + "```\n",
    typed(",", "FALSE", "TRUE"),
    typed(" ", "false", "True"),
    *[typed("", ".", on) for on in "#XO*1●"],
    typed(" ", "-", "+"),
    *[
        heading + "\n" + typed(separator)
        for separator in ("", ",")
        for heading in (
            "Level 1",
            "PUZZLE #10",
            "# my board",
            "Lights Out,,,,\nExported 2024-01-01,,,,\n,,,,",
            "A,B,C,D,E",
            "sep=,",
            "Уровень 3",
            "4 5",
            "4x5",
            "4 × 5",
            "4,5,,,",
            "Level 2\n4 5",
            "4 5\nLevel 2",
        )
    ],
    "Level 1\n" + typed(",", "false", "true"),
    "# my board\n" + typed("", ".", "#"),
    *[title + "\n" + typed("", ".", "#") for title in ("Level ×÷×", "स्तर १२३।")],
    str(BOARD),
    str(BOARD).encode("utf-16"),
    [[str(value) for value in row] for row in BOARD],
    ROWS,
    {"grid": typed(" ", ".", "#").splitlines()},
    {"grid": "Level 1\r\n" + typed("\t")},
]


@pytest.mark.parametrize("body", SAME, ids=range(len(SAME)))
def test_same_as_the_clean_form(service, body):
    assert read(service, body).get("result") == BOARD, body


@pytest.mark.parametrize(
    "body, query, board",
    [
        (typed("", "O", "#"), "on=%23", BOARD),
        (typed("", "#", "O"), "on=O", BOARD),
        (typed("", "1", "0"), "on=0", BOARD),
        (typed(" ", "0", "x"), "on=xX", BOARD),
        (typed("", "⬛", "⬜️"), "on=%E2%AC%9C", BOARD),
        ("0.0\n0.0", "on=0", [[1, 0, 1]] * 2),
        (typed(end=""), "rows=4", BOARD),
        (typed(",", end=""), "rows=4", BOARD),
        ("010", "rows=1", [[0, 1, 0]]),
        ("id,a,b\n0,1,1\n1,0,1", "", [[1, 1], [0, 1]]),
        (
            "| Row | A | B |\n|---|---|---|\n| 1 | 1 | 1 |\n| 2 | 0 | 1 |",
            "states=3",
            [[1, 1], [0, 1]],
        ),
        ("first,a,b\n1,1,1\n1,0,1", "", [[1, 1, 1], [1, 0, 1]]),
        ("b = np.array(\n    [[1, 1], [0, 1]]\n)", "", [[1, 1], [0, 1]]),
        ('char b[2][3] = {"11", "01"};', "", [[1, 1], [0, 1]]),
        ("int b[][2] = {{1, 1}, {0, 1}};", "", [[1, 1], [0, 1]]),
        ("010\n", "", [[0, 1, 0]]),
        ("# Source: a game\n0,1,0,1\n", "", [[0, 1, 0, 1]]),
        ("1.0\nfalse\n", "", [[1], [0]]),
        ("1 1\n0 1\n", "", [[1, 1], [0, 1]]),
        ("2 2\n0 1\n1 0", "", [[0, 1], [1, 0]]),
        ("2 2\n0 1\n1 0", "states=3&rows=2", [[0, 1], [1, 0]]),
        ("2 2\n0 1\n1 0", "states=3&rows=3", [[2, 2], [0, 1], [1, 0]]),
        (".2.\n1..", "states=3", [[0, 2, 0], [1, 0, 0]]),
        ("10 255\n0 7", "states=256", [[10, 255], [0, 7]]),
        ("2.55e+02 1.0e+01", "states=256&rows=1", [[255, 10]]),
        ("10\n11", "states=12&cols=1", [[10], [11]]),
        ("10\n11", "states=12&cols=2", [[1, 0], [1, 1]]),
    ],
)
def test_with_fields(service, body, query, board):
    assert read(service, body, query).get("result") == board


# The caret marks what the error must point at.
REFUSED = [
    ("01^o01\n11100\n00010", "", "invalid_text"),
    ("o^IooI\n11100\n00010", "", "invalid_text"),
    ("0 1 ^l 0 1\n1 1 1 0 0", "", "invalid_text"),
    ("0 1 0 0 1 ^first row\n1 1 1 0 0", "", "invalid_text"),
    ("^01001 is the first row\n11100", "", "invalid_text"),
    ("0ab^c1\n11100\n00010", "", "invalid_text"),
    ("^about 0,1,0,0,1\n1,1,1,0,0", "", "invalid_text"),
    ("^none,none,none,0,1\n1,1,1,0,0", "", "invalid_text"),
    ("^ture,flase\ntrue,false", "", "invalid_text"),
    ("X X X ^wrong\n. . .", "", "invalid_text"),
    ("1^x1\n111\n010", "", "invalid_text"),
    ("Level 1\r\n\r\n010\r\n1^O1", "", "invalid_text"),
    ("●.●\n.●^○\n●..", "", "invalid_text"),
    ("XOX\nO^QO", "on=X", "invalid_text"),
    ("010\n111\n^Total 4", "", "invalid_text"),
    ("^3 4\n010\n111\n010", "", "invalid_text"),
    ("^4x2\n0 1 0\n1 1 1", "", "invalid_text"),
    ("1^,,1\n0,1,0", "", "invalid_text"),
    ("^,1\n1,", "", "invalid_text"),
    ("^\t1\n1\t", "", "invalid_text"),
    ("1,0^;0,0\n0,0;1,0", "", "invalid_text"),
    ("^010 111\n010 111", "", "invalid_text"),
    ("0 ^0.5\n1 1", "", "invalid_text"),
    ("0^\x001\x00", "", "invalid_text"),
    ("0 1\n1 ^2", "", "invalid_value"),
    ("0,1,^2\n1,1,1", "", "invalid_value"),
    ("010\n^11\n010", "", "ragged_rows"),
    ("^01\n111\n010", "", "ragged_rows"),
    ("^#O#\nO#O", "", "ambiguous_board"),
    ("^XXX\nXXX", "", "ambiguous_board"),
    ("00^.0\n.0..", "", "ambiguous_board"),
    ("^2 2\n0 1\n1 0", "states=3", "ambiguous_board"),
    ("^10\n11", "states=12", "ambiguous_board"),
    ("b = np.^transpose([[0, 1], [0, 0]])", "", "invalid_text"),
    ("b = np.^flipud(\n    np.array([[0, 1], [0, 0]])\n)", "", "invalid_text"),
    ("b = 1 ^- np.array([[0, 1], [0, 0]])", "", "invalid_text"),
    ("^~[0 1; 0 0]", "", "invalid_text"),
    ("int b^[3][3] = {{1}, {0}, {1}};", "", "invalid_text"),
    ("int b^[3][2] = {{1, 0}, {0, 1}};", "", "invalid_text"),
    ("# #\n###\n\n^###\n# #", "symbols=%20%23", "ambiguous_board"),
    ("^| 0 | 1 |\n|---|---|\n| 1 | 1 |\n| 0 | 0 |", "", "ambiguous_board"),
]


@pytest.mark.parametrize("marked, query, code", REFUSED)
def test_slips_are_errors_with_line_and_column(service, marked, query, code):
    lines = marked.partition("^")[0].split("\n")
    problem = read(service, marked.replace("^", ""), query)
    expected = (code, len(lines), len(lines[-1]) + 1)
    assert (problem.get("code"), problem.get("line"), problem.get("column")) == expected


@pytest.mark.parametrize("separator", ["", " ", ",", "\t"])
@pytest.mark.parametrize("symbols", ["01", ".#", "-+"])
def test_no_slip_turns_the_first_row_into_a_title(service, separator, symbols):
    first, rest = typed(separator, *symbols).split("\n", 1)
    for slip in [
        "o",
        "qwe",
        "about ",
        " oops ",
        "N/A",
        '"x y z"',
        "#VALUE!",
        ",,",
        "é",
        "first row: ",
    ]:
        for at in range(len(first) + 1):
            for replaced in 0, 1:
                body = f"{first[:at]}{slip}{first[at + replaced:]}\n{rest}"
                assert read(service, body).get("result", BOARD) == BOARD, body


@pytest.mark.parametrize("first", ["on,off,on", "Yes;No;No", '"OFF","OFF","ON"', "lit dark lit"])
@pytest.mark.parametrize("rest", ["1,1,1\n0,1,0", "111\n010", "###\n.#."])
def test_a_first_row_of_states_in_words_is_no_title(service, first, rest):
    problem = read(service, f"{first}\n{rest}")
    assert (problem["status"], problem["line"]) == (400, 1)
    assert read(service, f"Turn the lights off, please\n{rest}")["rows"] == 2


@pytest.mark.parametrize(
    "kind", [None, "application/x-www-form-urlencoded", "text/plain", "application/json"]
)
def test_a_board_that_lost_its_line_ends_is_refused(service, kind):
    headers = {"Content-Type": kind} if kind else None
    alone = read(service, typed(end=""), headers=headers)
    (among_many,) = read(service, typed(end=""), "many=true", headers)["results"]
    for problem in alone, among_many["body"]:
        assert problem["code"] == "ambiguous_board" and "--data-binary" in problem["detail"]
    assert read(service, typed(end=""), "rows=3", headers)["code"] == "conflicting_fields"


def test_one_row_in_a_string_needs_no_line_end(service):
    for body in '"010"', {"grid": "010"}:
        assert read(service, body)["result"] == [[0, 1, 0]]
    found = read(service, {"grid": "010", "many": True})["results"]
    assert found[0]["body"]["result"] == [[0, 1, 0]]


@pytest.mark.parametrize(
    "query, board",
    [
        ("grid=+-/-+", [[1, 0], [0, 1]]),
        ('grid=["+-","-+"]', [[1, 0], [0, 1]]),
        ("grid=+;-/-;+", [[1, 0], [0, 1]]),
        ("grid=+|-/-|+", [[1, 0], [0, 1]]),
        ("grid=+o/o+&on=+", [[1, 0], [0, 1]]),
        ("on=+&grid=+0%0A0+", [[1, 0], [0, 1]]),
        ("grid=%2B+-%0A-+%2B", [[1, 0], [0, 1]]),
        ("grid=%2b+o%0Ao+%2b&on=%2b", [[1, 0], [0, 1]]),
        ("grid=1+0/0+1", [[1, 0], [0, 1]]),
        ("grid=%23+.%0A.+%23", [[1, 0], [0, 1]]),
        ("grid=%5B%22..%22%2C+%22..%22%5D", [[0, 0], [0, 0]]),
        ("grid=%5B%0A++%22..%22%2C%0A++%22..%22%0A%5D", [[0, 0], [0, 0]]),
        ("grid=[%22..%22,+%22..%22]", [[0, 0], [0, 0]]),
    ],
)
def test_a_plus_in_a_query_is_a_light_or_a_space(service, query, board):
    assert read(service, "", query).get("result") == board


@pytest.mark.parametrize("grid", ["+-%0A-+", "+-%2F-+", "+%20-%20+", "[%22+-%22,%22-+%22]"])
def test_a_plus_that_could_be_either_is_refused(service, grid):
    problem = read(service, "", f"grid={grid}")
    assert (problem.get("code"), problem.get("pointer")) == ("ambiguous_board", "/grid")


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
def test_lines_in_one_row_string_are_not_run_together(service, end):
    problem = read(service, [typed(" ", end=end)])
    assert (problem.get("code"), problem.get("pointer")) == ("invalid_text", "/grid/0")
    assert read(service, typed(" ", end=end).splitlines(keepends=True))["result"] == BOARD


def test_on_leaves_digits_their_meaning(service):
    answer = service.ask("grid/verify", grid=["#O", "OO"], on="#", presses=["11", "11"])
    assert answer["result"] == [[0, 1], [1, 1]]


def test_blank_text_is_not_a_default_board(service):
    assert read(service, " \n", "rows=2&cols=2")["code"] == "invalid_value"


@pytest.mark.parametrize("seed", ["lemon=+", "on=+", "a%26on=+"])
def test_on_inside_another_value_is_not_the_field(service, seed):
    puzzle = service.get(f"/v1/grid/generate?rows=2&cols=2&target=1+0/0+1&seed={seed}").json
    assert puzzle["puzzle"]["target"] == [[1, 0], [0, 1]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("width", [2, 3, 5000])
@pytest.mark.parametrize("on", "¤é")
def test_the_last_character_counts_in_every_encoding(service, encoding, width, on):
    mark = "\ufeff" * encoding.startswith("utf-16")
    for off in 1, width - 1:
        body = (mark + "." * off + on * (width - off)).encode(encoding)
        assert read(service, body, "rows=1")["result"] == [[0] * off + [1] * (width - off)]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("lost", [1, 2, 3])
def test_utf16_that_is_cut_short_is_refused(service, encoding, lost):
    problem = read(service, "\ufeff.💡.💡".encode(encoding)[:-lost], "rows=1")
    assert problem["code"] == "invalid_text" and "UTF-16" in problem["detail"]


def test_one_latin1_byte_is_seen_wherever_it_stands(service):
    for at in range(19):
        body = ("." * at + "é" + "." * (18 - at)).encode("latin-1")
        board = [[int(col == at) for col in range(19)]]
        assert read(service, body, "rows=1&on=%C3%A9")["result"] == board


@pytest.mark.parametrize(
    "target",
    [
        "grid/solve?grid=.../.../",
        "grid/solve?grid=.+.+./.+.+./",
        "grid/solve?on=%23&grid=---/---/",
        "grid/solve?grid=010/111/",
        "grid/solve?grid=010|111|",
        "grid/solve?grid=..%0A.",
        "grid/solve?grid=01/11&target=../..",
        "ring/solve?k=2&state=...",
    ],
)
def test_a_url_that_may_have_been_cut_at_a_hash_is_refused(service, target):
    problem = service.get(f"/v1/{target}").json
    assert problem["code"] == "ambiguous_board" and "%23" in problem["detail"]


def test_a_last_slash_is_no_cut_if_more_of_the_url_follows(service):
    assert service.get("/v1/grid/solve?grid=010/111/&format=strings").json["rows"] == 2


def test_dots_alone_are_a_board_outside_a_url(service):
    assert "%23" in service.get("/v1/grid/solve?grid=").json["detail"]
    for body in "../..", "grid=../..", {"grid": "../.."}:
        assert service.post("/v1/grid/solve", body).json["press_count"] == 0
