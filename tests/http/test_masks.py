"""Boards written as numbers, and tables whose cells are drawn wide."""

import random
from urllib.parse import quote

import pytest
from command_line import reply

BOARD = [[1, 0, 1], [0, 1, 0], [0, 1, 1]]
OTHER = [[0, 0, 1], [1, 1, 1], [1, 0, 0]]
ROWS, WHOLE = "masks=rows&cols=3", "masks=board&cols=3"
TABLE = "|██|  |██|\n|  |██|  |\n|  |██|██|\n"


def read(service, body, query="", family="grid"):
    """Verifying no moves gives the board back as it was read."""
    return service.post(f"/v1/{family}/verify?moves=[]&{query}", body).json


def levels(service, body, query, family="grid"):
    results = read(service, body, query + "&many=true", family)["results"]
    return [(each["title"], each["body"].get("result")) for each in results]


FORMS = [
    (ROWS, "[5,2,3]"),
    (ROWS, '["0x5", 2, "0b11"]'),
    (ROWS, "[5, 2, 3,]"),
    (ROWS, "{5, 2, 3}"),
    (ROWS, "(5, 2, 3)"),
    (ROWS, "[0x5, 0X02, 0b0000_0011]"),
    (ROWS, "['5', '2', '3']"),
    (ROWS, "5,2,3"),
    (ROWS, "5 2 3\n"),
    (ROWS, "5/2/3"),
    (ROWS, "5\r\n2\r\n3\r\n"),
    (ROWS, "Level 1 (3x3)\n0x05,  // top\n0x02,\n0x03\nend\n"),
    (ROWS, "#1\n```\n5\n2\n3\n```\n"),
    (ROWS, "static const uint8_t level[3] = {\n  0x05u, /* 7, */\n  // 0x07,\n  2, 3,\n};\n"),
    (ROWS, "level = np.array([5, 2,  # top\n    3], dtype=np.uint8)\n"),
    (ROWS, "const level = [5n, 2n, 3n];"),
    (WHOLE, "405"),
    (WHOLE, "0x195\n"),
    (WHOLE, '"0b110010101"'),
    (WHOLE, "[405]"),
    (WHOLE, "uint64_t level = 0x195ULL; // easy\n"),
    ("", "{0b101, 0b010, 0b011}"),
    ("", "0b101, 0b010, 0b011"),
    ("", "0b101/0b010/0b011"),
    ("", '["0b101", "0b010", "0b011"]'),
    ("", "Level 1\n0b101,\n0b010, // middle\n0b011\n"),
    ("", "byte level[3] = {\n  0B101,\n  0b010, // middle\n  0b011,\n};\n"),
    ("blank=0", TABLE),
    ("blank=0", TABLE.replace("██", "XX").replace("\n", "\n+--+--+--+\n")),
    ("blank=0", "| A| B| C|\n|--|--|--|\n" + TABLE),
    ("blank=0", "┌──┬──┬──┐\n" + TABLE.replace("|", "│") + "└──┴──┴──┘\n"),
    ("blank=0", TABLE.replace("██", " ### ")),
    ("blank=0&on=" + quote("█"), TABLE.replace("  ", "░░")),
    ("rows=3&cols=3", "[1,0,1,0,1,0,0,1,1]"),
]


@pytest.mark.parametrize("query, text", FORMS)
def test_each_form_is_read_as_a_body_and_in_a_query(service, query, text):
    assert read(service, text, query).get("result") == BOARD
    assert read(service, "", f"{query}&grid={quote(text)}").get("result") == BOARD


@pytest.mark.parametrize(
    "fields",
    [
        {"grid": [5, 2, 3], "masks": "rows", "cols": 3},
        {"grid": "0x5 0x2 0x3", "masks": "rows", "cols": 3},
        {"grid": 405, "masks": "board", "cols": 3},
        {"grid": ["0b101", "0b010", "0b011"]},
        {"grid": TABLE.splitlines(), "blank": 0},
    ],
)
def test_a_request_object_takes_them(service, fields):
    assert read(service, fields).get("result") == BOARD
    assert service.post("/v1/grid/solve", fields).json["press_count"] == 4


def test_the_command_line_takes_them():
    assert reply("grid solve masks=rows cols=3 grid=[0x5,0x2,0x3]")["press_count"] == 4
    assert reply("grid solve masks=board cols=3", given="405\n")["press_count"] == 4


@pytest.mark.parametrize("spell", [str, hex, bin])
def test_numbers_of_any_width_give_their_bits(service, spell):
    rng = random.Random(1)
    for cols in [1, 2, 5, 31, 32, 33, 64, 65, 130]:
        height = rng.randint(2, 9)
        board = [[rng.getrandbits(1) for _ in range(cols)] for _ in range(height)]
        rows = [spell(int("".join(map(str, row)), 2)) for row in board]
        whole = sum(light << at for at, light in enumerate(sum(board, [])))
        assert read(service, "\n".join(rows), f"masks=rows&cols={cols}")["result"] == board
        query = f"masks=board&cols={cols}&rows={height}"
        assert read(service, spell(whole), query)["result"] == board


@pytest.mark.parametrize("first", ["0xAB", "0xface", "1", "4", "0b1"])
def test_a_number_is_never_a_title_or_a_size(service, first):
    result = read(service, f"{first}\n1\n1\n1\n1\n", "masks=rows&cols=16")["result"]
    assert [int("".join(map(str, row)), 2) for row in result] == [int(first, 0), 1, 1, 1, 1]


@pytest.mark.parametrize(
    "query, text, named",
    [
        ("", "[5,2,3]", '"masks"'),
        ("rows=3&cols=3", "[5,2,3]", '"masks"'),
        ("", '{"grid": 405}', '"masks"'),
        ("", "{5, 2, 3}", '"masks"'),
        ("", "int level[] = {\n5,\n2,\n3};", '"masks"'),
        ("", "21\n4\n17\n", '"masks"'),
        ("", "{0x5, 0x2, 0x3}", '"masks"'),
        ("", "0xAB\n0xCD\n0xEF\n", '"masks"'),
        ("", '["0x1F", "0x00"]', '"masks"'),
        ("", "{0b101, 0b10, 0b11}", '"masks"'),
        ("", TABLE, '"blank"'),
        ("masks=rows", "[5,2,3]", '"cols"'),
        (WHOLE, "21", '"rows"'),
        (WHOLE, "512", '"rows"'),
        (WHOLE + "&rows=3", "512", "10 bits"),
        (WHOLE, "[405, 124]", '"many"'),
        (ROWS, "[5,8,3]", "4 bits"),
        (ROWS, "5\n010\n3\n", "octal or binary"),
        (ROWS, "[5,-2,3]", "at least 0"),
        (ROWS, "[5,2.5,3]", "whole number"),
        (ROWS, "[[5,2,3],[1,7,4]]", '"many"'),
        (ROWS, "5 2 3\n1 7 4\n", '"many"'),
        (ROWS, "5\n2\n3\n\n1\n7\n4\n", '"many"'),
        (ROWS, "5,\n,\n3,\n", '"rows"'),
        (ROWS, "top: 5\n2\n3\n", "not a mask"),
        (WHOLE, "Easy,405\n124\n", '"many"'),
        (ROWS, "523", "--data-binary"),
        (ROWS, "5,,3\n", "not a mask"),
        (ROWS, "int level[4] = {5, 2, 3};", "fill any size"),
        (ROWS, "level = [5, 1 << 1, 3]", "source code"),
        (ROWS, '{"grid": [0x5]}', "in quotes"),
        (ROWS + "&states=3", "[5,2,3]", '"masks" have one bit for each light, so "states"'),
        (ROWS + "&on=x", "[5,2,3]", '"masks" or "on"'),
        (WHOLE + "&target=1", "405", '"0x1"'),
        ("masks=rows&cols=64", f"[{2**53 + 1}]", "in quotes"),
        ("masks=rows&cols=4000", "9" * 1001 + "\n", "0x"),
        *[
            (ROWS, f"{slip}\n2\n3\n", "not a mask")
            for slip in ["FF", "1F", "$05", "B101", "Ox5", "-5", "5 x", "row: 0x5", "NaN", "５"]
        ],
    ],
)
def test_an_error_names_its_cause(service, query, text, named):
    assert named in read(service, text, query).get("detail", "")


def test_an_error_gives_the_line_and_the_row(service):
    problem = read(service, "Easy\n{5,\n 2, 9}\n", ROWS)
    assert [problem[key] for key in ("pointer", "line", "column")] == ["/grid/2", 3, 5]


@pytest.mark.parametrize(
    "query, text",
    [
        (ROWS, "[[5,2,3],[1,7,4]]"),
        (ROWS, "[5,2,3]\n[1,7,4]\n"),
        (ROWS, "5 2 3\n1 7 4\n"),
        (ROWS, "5/2/3\n1/7/4\n"),
        (ROWS, "0x5\n0x2\n0x3\n\n0x1\n0x7\n0x4\n"),
        (ROWS, "int levels[2][3] = {\n  {0x5, 2, 3}, // easy\n  {1, 7, 4},\n};\n"),
        (ROWS, '{"grid": [5,2,3]}\n{"grid": [1,7,4]}\n'),
        (WHOLE, "[405, 124]"),
        (WHOLE, "405\n0x7C\n"),
        (WHOLE, "int levels[] = {0x195, /* easy */ 0x07C};"),
        ("", "{{0b101, 0b010, 0b011}, {0b001, 0b111, 0b100}}"),
        ("", "0b101\n0b010\n0b011\n\n0b001\n0b111\n0b100\n"),
        ("blank=0", TABLE + "\n|  |  |██|\n|██|██|██|\n|██|  |  |\n"),
        ("rows=3&cols=3", "[[1,0,1,0,1,0,0,1,1],[0,0,1,1,1,1,1,0,0]]"),
    ],
)
def test_many_levels(service, query, text):
    assert levels(service, text, query) == [(None, BOARD), (None, OTHER)]


@pytest.mark.parametrize("masks, grid", [("rows", [[5, 2, 3], [1, 7, 4]]), ("board", [405, "124"])])
def test_many_levels_in_a_request_object(service, masks, grid):
    results = read(service, {"grid": grid, "masks": masks, "cols": 3, "many": True})["results"]
    assert [each["body"].get("result") for each in results] == [BOARD, OTHER]


def test_levels_keep_their_titles(service):
    titled = [("L01", BOARD), ("#2", OTHER)]
    assert levels(service, "L01\n5\n2\n3\n#2\n1\n7\n4\n", ROWS) == titled
    assert levels(service, "L01\n405\n\n#2\n124\n", WHOLE) == titled
    numbered = "1\n0b101\n0b010\n0b011\n\n2\n0b001\n0b111\n0b100\n"
    assert levels(service, numbered, "") == [("1", BOARD), ("2", OTHER)]


@pytest.mark.parametrize(
    "masks, grid, target, presses",
    [("rows", [5, 2, 3], [3, 6, 3], [4, 0, 0]), ("board", 405, 414, "0x1")],
)
def test_the_target_and_the_presses_are_masks_too(service, masks, grid, target, presses):
    puzzle = {"grid": grid, "target": target, "masks": masks, "cols": 3}
    found = service.post("/v1/grid/solve", puzzle).json["presses"]
    assert found == [[1, 0, 0], [0, 0, 0], [0, 0, 0]]
    for attempt in presses, found:
        verdict = service.post("/v1/grid/verify", {**puzzle, "presses": attempt}).json
        assert verdict["result"] == [[0, 1, 1], [1, 1, 0], [0, 1, 1]]


def test_a_state_is_one_row(service):
    assert read(service, {"state": 3}, "masks=rows&n=4&k=2", "ring")["result"] == [0, 0, 1, 1]
    assert read(service, "0x3", "masks=board&n=4&k=2", "ring")["result"] == [1, 1, 0, 0]
    assert read(service, {"state": "0b0011"}, "k=2", "ring")["result"] == [0, 0, 1, 1]
    assert read(service, "1", "masks=board&lights=2&edges=[[0,1]]", "graph")["result"] == [1, 0]
    assert levels(service, "[1, 6]", "masks=rows&n=3&k=2", "ring") == [
        (None, [0, 0, 1]),
        (None, [1, 1, 0]),
    ]
    assert '"n"' in read(service, "3", "masks=rows&k=2", "ring")["detail"]


def test_a_table_of_one_row_keeps_its_cells(service):
    assert read(service, "|██|  |██|\n", "blank=0")["result"] == [[1, 0, 1]]


def test_named_characters_are_no_prefix(service):
    assert read(service, "0x0\n0x0\n", "on=x")["result"] == [[0, 1, 0]] * 2
    assert read(service, "0b1\n0b1\n", "hole=b")["cols"] == 3


@pytest.mark.parametrize("word, value", [("on", 1), ("off", 0)])
def test_on_and_off_need_no_drawing(service, word, value):
    for query in "rows=2&cols=3", "rows=2&" + ROWS:
        assert read(service, word + "\n", query)["result"] == [[value] * 3] * 2
    assert read(service, {"state": word}, "n=3&k=2", "ring")["result"] == [value] * 3


def test_a_repeated_row_is_not_taken_for_two(service):
    assert read(service, "let level = [5; 3];\n", ROWS)["code"] == "ambiguous_board"
    assert read(service, "level = [5; 2; 3];\n", ROWS)["result"] == BOARD
    assert read(service, "level = [5; 2];\n", ROWS + "&rows=2")["result"] == BOARD[:2]
