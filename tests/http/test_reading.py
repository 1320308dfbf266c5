"""Source code, tables, symbols and holes; and the texts that could be read in two ways."""

import random

import pytest

CROSS = [[0, 1, 0], [1, 1, 1], [0, 1, 0]]


def read(service, body, query="", family="grid"):
    """Verifying no moves gives the board back as it was read."""
    return service.post(f"/v1/{family}/verify?moves=[]&{query}", body).json


@pytest.mark.parametrize(
    "body",
    [
        "np.array([[0, 1, 0],\n [1, 1, 1],\n [0, 1, 0]])",
        "[[0 1 0]\n [1 1 1]\n [0 1 0]]",
        "int b[3][3] = {{0,1,0},{1,1,1},{0,1,0}};",
        "{{0,1,0},{1,1,1},{0,1,0}}",
        '{"010", "111", "010"}',
        "[0 1 0; 1 1 1; 0 1 0]",
        "board = [\n[False, True, False],\n[True, True, True],\n[False, True, False],\n]",
        "board=[[0,1,0],[1,1,1],[0,1,0]]",
        "[[0,1,0],[1,1,1],[0,1,0],]",
        "// 3 by 3\nlet b: [[u8; 3]; 3] = [[0,1,0], /* [1] */ [1,1,1], [0,1,0]]; // 1\n// end",
        "import numpy as np\n\nb = np.array(\n [[0,1,0],[1,1,1],[0,1,0]],\n dtype=np.uint8,\n)\n",
        "```python\n# old = [[1, 1], [1, 1]]\nb = [[0,1,0],[1,1,1],[0,1,0]]\n```",
        'b = """\n010\n111\n010\n"""',
        "| A | B | C |\n|---|---|---|\n| 0 | 1 | 0 |\n| 1 | 1 | 1 |\n| 0 | 1 | 0 |",
        "| | | |\n|-|-|-|\n|0|1|0|\n|1|1|1|\n|0|1|0|",
        "| 0 | 1 | 0 |\n|:-:|:-:|:-:|\n| 1 | 1 | 1 |\n| 0 | 1 | 0 |",
        "+---+\n|010|\n|111|\n|010|\n+---+",
        "╔═╤═╤═╗\n║0│1│0║\n║1│1│1║\n║0│1│0║\n╚═╧═╧═╝",
        "My board\n========\n010\n111\n010",
        ",A,B,C\n1,0,1,0\n2,1,1,1\n3,0,1,0",
        ",0,1,2\n0,0,1,0\n1,1,1,1\n2,0,1,0\n",
        ",left,middle,right\ntop,0,1,0\ncentre,1,1,1\nbottom,0,1,0",
        "  My board\n0 1 0\n1 1 1\n0 1 0",
        "Level (3; 4) of mine\n0 1 0\n1 1 1\n0 1 0",
        "3\n010\n111\n010",
        "010|111|010",
        "0 1 0 | 1 1 1 | 0 1 0",
        '"010/111/010"',
        '"010\\n111\\n010"',
        "010\n\n111\n010",
    ],
)
def test_the_cross(service, body):
    assert read(service, body).get("result") == CROSS


@pytest.mark.parametrize(
    "body, query, board",
    [
        ("3x2\n010\n111", "", CROSS[:2]),
        ("WAHR;FALSCH;WAHR\n1;0;1\n0;0;1", "", [[1, 0, 1], [1, 0, 1], [0, 0, 1]]),
        ("RGB\nGGB\nBBR", "symbols=BRG", [[1, 2, 0], [2, 2, 0], [0, 0, 1]]),
        ("Second green stage\nR G\nB B", "symbols=BRG&states=4", [[1, 2], [0, 0]]),
        ("10\n01", "symbols=10", [[0, 1], [1, 0]]),
        ("# #\n# #\n# #", "on=%23", [[1, 1]] * 3),
        ("# #\n# #\n# #", "symbols=%20%23", [[1, 0, 1]] * 3),
        ("Level 1\n #\n###\n #\n", "symbols=%20%23", CROSS),
        ("#\n\n  #", "symbols=%20%23", [[1, 0, 0], [0, 0, 0], [0, 0, 1]]),
        (" #\n#", "symbols=%20%23&cols=3", [[0, 1, 0], [1, 0, 0]]),
        ("|/|\n///", "symbols=|/", CROSS[:2]),
        ("...\n---\n...", "", [[0] * 3, [1] * 3, [0] * 3]),
        ("+---+\n-+++-", "", [[1, 0, 0, 0, 1], [0, 1, 1, 1, 0]]),
        ("Easy,,,\n+---+\n---++", "", [[1, 0, 0, 0, 1], [0, 0, 0, 1, 1]]),
        ("010\n111\n\n010\n111", "rows=4", CROSS[:2] * 2),
        ("4 3\n010\n111\n\n010\n111", "", CROSS[:2] * 2),
        ("1\t0\t1\n\t\t\n1\t1\t1", "rows=2", [[1, 0, 1], [1, 1, 1]]),
        ("0,1,2\n0,1,0\n1,1,1\n0,1,0\n", "rows=3", CROSS),
        ("0,1,2,3\n0,1,0,1\n", "", [[0, 1, 0, 1]]),
        ("[[10],\n [11],]", "states=12", [[10], [11]]),
        ("10|11", "states=12&rows=1", [[10, 11]]),
        ('"0" | "1" | "1"\n', "", [[0, 1, 1]]),
        ("'.'|'#'\n", "", [[0, 1]]),
        ('"10"|"11"\n', "states=12", [[10, 11]]),
        ('"01" | "11"', "", [[0, 1], [1, 1]]),
    ],
)
def test_with_fields(service, body, query, board):
    assert read(service, body, query).get("result") == board


# The caret marks what the error must point at, and the words are those that it must use.
@pytest.mark.parametrize(
    "marked, query, code, words",
    [
        ("010\n111\n010\n\n^100\n000\n001", "", "ambiguous_board", ["many", "rows"]),
        ("010\n111\n010\n\n^111\n111", "", "ambiguous_board", ["many", "rows"]),
        ("0,1,0\n,,\n^1,1,1\n0,1,0\n1,1,1", "", "ambiguous_board", ["many", "rows"]),
        ("```\n010\n111\n```\n```\n^100\n```", "", "ambiguous_board", ["many", "rows"]),
        ("Level 1\n010\n111\nLevel 2\n^100", "", "ambiguous_board", ["many"]),
        ("010\n111\n---\n^100", "", "ambiguous_board", ["many"]),
        ("010\n111\n\n^1001\n0000\n1111", "", "ragged_rows", ["many"]),
        ("[[0,1],[1,1]]\n[[^1,0],[0,0]]", "", "ambiguous_board", ["many"]),
        ("^NaN,NaN,null\n1,0,1\n0,0,1", "", "invalid_text", []),
        ("^IGAZ;HAMIS;IGAZ\n1;0;1\n0;0;1", "", "invalid_text", []),
        ("^on,off\n10\n01", "", "invalid_text", []),
        (
            "1\t0\t1\t0\t1\n^\t\t\t\t\n" + "1\t1\t0\t0\t1\n" * 3,
            "",
            "ambiguous_board",
            ["row 2", "rows"],
        ),
        ("^,,\n1,0,1\n0,1,1", "", "ambiguous_board", ["row 1"]),
        ("^,0,1\n0,1,1\n1,0,1", "", "ambiguous_board", ["rows"]),
        ("0,1,^2\n0,1,0\n1,1,1", "", "invalid_value", ["labels", "rows"]),
        ("^2\n12\n01", "states=3", "ambiguous_board", ["rows"]),
        ("# #\n^###\n# #", "on=%23", "ragged_rows", ["symbols"]),
        ("^RGB\nGGB\nBBR", "states=3", "invalid_text", ["symbols"]),
        ("RG\nG^Y", "symbols=.RG", "invalid_text", ["symbols"]),
        ("b = [[0,1],\n     [1,0]]^.T", "", "invalid_text", ["source code"]),
        ("b = [[0,1],\n     [1,0]^", "", "invalid_text", ["source code"]),
        ("b = [[0,1],\n     [1,^None]]", "", "invalid_text", ["row 2, cell 2"]),
        ("b = [[0,1],[1,0]]\n^b = flip(b)", "", "invalid_text", ["could change it"]),
        ("b = [[0, 1], # row 1 [1, 0]]^", "", "invalid_text", ["--data-binary"]),
        ('{"rows": 2, "cols": 2,\n^}', "", "invalid_json", ["trailing comma"]),
        ('{"grid": ["01", "10", ^]}', "", "invalid_json", ["trailing comma"]),
        ('{"rows": 2, ^// two\n"cols": 2}', "", "invalid_json", ["comment"]),
        ('^// mine\n{"rows": 2, "cols": 2}', "", "invalid_json", ["comment"]),
        ('^```json\n{"rows": 2, "cols": 2}\n```', "", "invalid_json", ["fence"]),
        ('{"rows": 2}\n^{"rows": 3}', "", "invalid_json", ["many"]),
    ],
)
def test_errors_say_where_and_what_to_do(service, marked, query, code, words):
    lines = marked.partition("^")[0].split("\n")
    problem = read(service, marked.replace("^", ""), query)
    expected = (code, len(lines), len(lines[-1]) + 1)
    assert (problem.get("code"), problem.get("line"), problem.get("column")) == expected, problem
    assert all(word in problem["detail"] for word in words), problem


@pytest.mark.parametrize(
    "query, code, pointer",
    [
        ("states=3&on=RG", "ambiguous_board", "/on"),
        ("symbols=RGB&on=R", "conflicting_fields", "/symbols"),
        ("symbols=RGB&states=2", "conflicting_fields", "/symbols"),
        ("symbols=RGB&hole=G", "conflicting_fields", "/hole"),
        ("symbols=RGR", "invalid_value", "/symbols"),
        ("symbols=R", "invalid_value", "/symbols"),
        ("hole=xy", "invalid_value", "/hole"),
    ],
)
def test_an_alphabet_must_make_sense(service, query, code, pointer):
    problem = read(service, "RGB\nGGB\nBBR", query)
    assert (problem.get("code"), problem.get("pointer")) == (code, pointer)
    assert pointer[1:] in problem["detail"] and ("symbols" in problem["detail"] or "hole" in query)


def test_an_error_counts_rows_and_cells_as_a_person_does(service):
    problem = read(service, "Level 1\n0,1,0,0\n1,1,1,x\n")
    assert [problem[name] for name in ("row", "cell", "line", "column")] == [2, 4, 3, 7]
    assert problem["pointer"] == "/grid/1/3"
    problem = read(service, "01x", "k=1", "ring")
    assert (problem.get("row"), problem["cell"]) == (None, 3)


@pytest.mark.parametrize("body", ["hello", "010|11", "0x0/111", "b = [[0,1],[1,0]].T", "row=1"])
def test_data_binary_is_advised_only_where_it_would_help(service, body):
    problem = read(service, body)
    assert problem["status"] == 400 and "--data-binary" not in problem["detail"]


@pytest.mark.parametrize(
    "drawing, fields",
    [
        ("x1x\n111\nx1.", {"hole": "x"}),
        ("212\n111\n210", {"hole": "2"}),
        (" #\n###\n #.", {"hole": " "}),
        (["_#_", "###", "_#o"], {"hole": "_", "symbols": "o#"}),
        ("x1x\n111\n010", {"hole": "x", "holes": [[2, 0]]}),
    ],
)
def test_drawn_holes_are_holes(service, drawing, fields):
    listed = service.ask("grid/solve", grid=CROSS, holes=[[0, 0], [0, 2], [2, 0]])
    assert service.ask("grid/solve", grid=drawing, **fields) == listed


def test_a_level_carries_the_holes_of_its_target(service):
    level = service.ask("grid/generate", rows=2, cols=2, target="1x/01", hole="x", seed=1)
    assert level["puzzle"]["holes"] == [[0, 1]]


def test_drawn_holes_have_the_limit_of_holes(service):
    problem = read(service, ("x" * 1001 + "\n") * 1000, "hole=x")
    assert (problem["code"], problem["limit"]) == ("too_large", 1000000)


@pytest.mark.parametrize(
    "body, query",
    [
        ("10010110", ""),
        ("[1,0,0,1,0,1,1,0]", ""),
        ('"10010110"', ""),
        ("My ring\n1 0 0 1 0 1 1 0\n", ""),
        ("s = np.array([1, 0, 0, 1,\n 0, 1, 1, 0])", ""),
        ("[True False False True False True True False]", ""),
        ("1001\n0110\n", "&n=8"),
        ("#..#.##.", ""),
    ],
)
def test_a_ring_takes_a_bare_state(service, body, query):
    assert read(service, body, "k=3" + query, "ring").get("result") == [1, 0, 0, 1, 0, 1, 1, 0]


def test_a_graph_takes_a_bare_state(service):
    assert read(service, "110", "edges=[[0,1]]", "graph")["result"] == [1, 1, 0]
    problem = read(service, "110\n011", "edges=[[0,1]]", "graph")
    assert problem["code"] == "ambiguous_board" and "lights" in problem["detail"]


def test_a_file_in_two_encodings_is_not_misread(service):
    for rows in ".█.\n███\n.█.\n", "██\n██\n", ".×\n×.\n":
        body = "Rätsel eins\n".encode("latin-1") + rows.encode()
        assert read(service, body)["status"] == 400


def declared(service, body, charset):
    headers = {"Content-Type": f"text/plain; charset={charset}"}
    return service.post("/v1/grid/solve?many=true", body, headers).json


@pytest.mark.parametrize("charset", ["windows-1252", '"ISO-8859-15"', "UTF-16BE", "utf-8"])
def test_a_declared_charset_is_honoured(service, charset):
    text = "Prize 5 €\n.€.\n€€€\n.€."
    (level,) = declared(service, text.encode(charset.strip('"')), charset)["results"]
    assert (level["title"], level["body"]["press_count"]) == ("Prize 5 €", 1)
    request = '{"id": "€", "grid": "1"}'.encode(charset.strip('"'))
    assert declared(service, request, charset)["results"][0]["id"] == "€"


def test_a_byte_order_mark_outranks_the_charset(service):
    for encoding in "utf-16", "utf-8-sig":
        found = declared(service, "Rätsel\n1\n".encode(encoding), "ISO-8859-1")
        assert found["results"][0]["title"] == "Rätsel"


def test_a_wrong_charset_and_a_missing_converter_are_named(service):
    problem = declared(service, "Rätsel\n1\n".encode("latin-1"), "utf-8")
    assert problem["code"] == "invalid_text" and "utf-8" in problem["detail"]
    problem = declared(service, "1\n", "klingon")
    assert problem["code"] == "unsupported_encoding"
    assert "no converter for klingon" in problem["detail"]


@pytest.mark.parametrize("title", ["Large", "Größer"])
def test_the_largest_body_fits_the_least_memory(launch, title):
    service = launch("--max-memory", "16M", "--max-body", "4M")
    body = (title + "\n" + ("01" * 1023 + "\n") * 2046).encode().ljust(4 << 20, b"\n")
    reply = service.post("/v1/grid/verify?moves=[]&format=packed", body)
    assert reply.json.get("rows") == 2046, reply.json


def test_bare_digits_are_read_as_the_sorted_lines_are(service):
    """A blank line on top sends the same rows through the whole reader."""
    rng = random.Random(5)
    for _ in range(300):
        states, cols = rng.choice([2, 3, 10]), rng.randint(1, 4)
        digits = "0123456789"[: states + (rng.random() < 0.2)]
        rows = ["".join(rng.choices(digits, k=cols)) for _ in range(rng.randint(2, 5))]
        end = rng.choice(["\n", "\r\n", "\r"])
        text = end.join(rows) + rng.choice(["", end])
        path = f"/v1/grid/solve?states={states}&time_limit_ms=0"
        bare, sorted_out = (service.post(path, body) for body in (text, end + text))
        assert bare.status == sorted_out.status, text
        assert bare.status != 200 or bare.body == sorted_out.body, text
