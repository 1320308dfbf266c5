"""Each mistake gets its own code, and a pointer to where it is."""

import pytest

from service import Service

GRID = {"rows": 2, "cols": 2}
RING = {"n": 5, "k": 3}
PACKED = {"rows": 3, "cols": 3, "bits": "QOBA"}

MISTAKES = {
    "invalid_value": [
        ("grid/solve", {"grid": [[0, 1, 0], [1, 2, 1]]}, "/grid/1/1"),
        ("grid/solve", {"grid": [[0, 1], [1, -1]]}, "/grid/1/1"),
        ("grid/solve", {"grid": [[0, None]]}, "/grid/0/1"),
        ("grid/solve", {"grid": [[0, [0, 1, 0]]]}, "/grid/0/1"),
        ("grid/solve", {"grid": [[0, 256]], "states": 256}, "/grid/0/1"),
        ("grid/solve", {"grid": ["012", "013"], "states": 3}, "/grid/1/2"),
        ("grid/solve", {"grid": ["0" * 99 + "2"]}, "/grid/0/99"),
        ("grid/solve", {"grid": ["010", [0, 1, 0]]}, "/grid/1"),
        ("grid/solve", {"grid": [[0, 1, 0], "0" * 40]}, "/grid/1"),
        ("grid/solve", {"grid": [0, 1, 0]}, "/grid/0"),
        ("grid/solve", {"grid": []}, "/grid"),
        ("grid/solve", {"grid": [[]]}, "/grid"),
        ("grid/solve", {"grid": [""]}, "/grid"),
        ("grid/solve", {**GRID, "grid": None}, "/grid"),
        ("grid/solve", {"grid": ["01", "11"], "holes": [[1, 0]]}, "/grid/1/0"),
        ("grid/solve", {"grid": {**PACKED, "bits": "QOB"}}, "/grid/bits"),
        ("grid/solve", {"grid": {**PACKED, "bits": "QO*A"}}, "/grid/bits"),
        ("grid/solve", {"grid": {**PACKED, "bits": "AgcC"}}, "/grid/bits"),
        ("grid/solve", {"grid": {**PACKED, "rows": 0}}, "/grid/rows"),
        ("grid/solve", {"rows": 0, "cols": 2}, "/rows"),
        ("grid/solve", {"rows": "2", "cols": 2}, "/rows"),
        ("grid/solve", {"rows": 2, "cols": 1.9}, "/cols"),
        ("grid/solve", '{"rows":2,"cols":1e999}', "/cols"),
        ("grid/solve", {**GRID, "states": 1}, "/states"),
        ("grid/solve", {**GRID, "states": 257}, "/states"),
        ("grid/solve", {**GRID, "wrap": True}, "/wrap"),
        ("grid/solve", {**GRID, "pattern": "star"}, "/pattern"),
        ("grid/solve", {**GRID, "pattern": [[0, 0], [1, 0, 1, 1]]}, "/pattern/1"),
        ("grid/solve", {**GRID, "holes": [[0, 0], [2, 0]]}, "/holes/1"),
        ("grid/solve", {**GRID, "locked": [[0, 0.5]]}, "/locked/0/1"),
        ("grid/solve", {**GRID, "target": "of"}, "/target"),
        ("grid/solve", {**GRID, "target": 2**32}, "/target"),
        ("grid/solve", {**GRID, "format": "csv"}, "/format"),
        ("grid/solve", {**GRID, "time_limit_ms": -1}, "/time_limit_ms"),
        ("grid/solve", {**GRID, "moves": 1}, "/moves"),
        ("grid/solve", {**GRID, "on": ""}, "/on"),
        ("grid/verify", {**GRID, "moves": [[0, 0], [0, 2]]}, "/moves/1"),
        ("grid/verify", {**GRID, "locked": [[1, 0]], "presses": ["00", "10"]}, "/presses/1/0"),
        ("grid/generate", {**GRID, "seed": 2**53}, "/seed"),
        ("grid/generate", {**GRID, "seed": [1, 2, 3]}, "/seed"),
        ("grid/generate", {**GRID, "seed": "x" * 257}, "/seed"),
        ("ring/solve", {"n": 3, "k": 4}, "/k"),
        ("ring/solve", {"state": [0, 1, 2], "k": 1}, "/state/2"),
        ("ring/solve", {**RING, "wrap": "torus"}, "/wrap"),
        ("ring/solve?k=1", [RING], "/state/0"),
        ("batch", [RING], None),
        ("ring/verify", {**RING, "moves": [0, 1, 5]}, "/moves/2"),
        ("ring/verify", {**RING, "wrap": False, "presses": "00010"}, "/presses/3"),
        ("graph/solve", {"lights": 3, "buttons": [[0], [0, 1, 3]]}, "/buttons/1/2"),
        ("graph/solve", {"lights": 3, "buttons": [[1, 1]]}, "/buttons/0/1"),
        ("graph/solve", {"lights": 3, "buttons": [[-1]]}, "/buttons/0/0"),
        ("graph/solve", {"lights": 3, "buttons": [0, 1, 2]}, "/buttons/0"),
        ("batch", {"requests": {}}, "/requests"),
    ],
    "ragged_rows": [
        ("grid/solve", {"grid": [[0, 1, 0], [1, 1, 1, 1]]}, "/grid/1"),
        ("grid/solve", {"grid": ["010", "11", "010"]}, "/grid/1"),
        ("grid/solve", {"grid": ["010", ""]}, "/grid/1"),
    ],
    "missing_field": [
        ("grid/solve", {}, "/rows"),
        ("grid/analyze", {"rows": 2}, "/cols"),
        ("grid/solve", {"grid": {"rows": 1, "cols": 1}}, "/grid/bits"),
        ("grid/verify", GRID, "/presses"),
        ("ring/solve", {"n": 3}, "/k"),
        ("ring/solve", {"k": 3}, "/n"),
        ("graph/solve", {"lights": 3}, "/buttons"),
        ("graph/solve", {"edges": []}, "/lights"),
        ("batch", {}, "/requests"),
    ],
    "conflicting_fields": [
        ("grid/solve", {"grid": ["01"], "rows": 2}, "/grid"),
        ("grid/solve", {**GRID, "target": ["010", "010"]}, "/target"),
        ("grid/solve", {"grid": PACKED, "states": 3}, "/grid"),
        ("grid/solve", {**GRID, "states": 11, "format": "strings"}, "/format"),
        ("grid/verify", {**GRID, "presses": ["00", "00"], "moves": []}, "/moves"),
        ("ring/solve", {**RING, "state": "0000"}, "/state"),
        ("ring/solve", {**RING, "format": "packed"}, "/format"),
        ("graph/solve", {"lights": 2, "buttons": [[0]], "edges": []}, "/edges"),
    ],
    "duplicate_field": [
        ("grid/solve", '{"rows":2,"cols":2,"rows":3}', "/rows"),
        ("grid/solve", '{"rows":2,"cols":2,"r\\u006fws":3}', "/rows"),
        ("grid/solve", '{"grid":{"rows":1,"rows":1}}', "/grid/rows"),
        ("grid/solve?rows=2", GRID, "/rows"),
        ("grid/solve?grid=01", "01\n10\n", "/grid"),
        ("ring/solve?n=5&k=3&k=3", "", "/k"),
    ],
    "unknown_field": [
        ("grid/solve", {"Rows": 2, "cols": 2}, "/Rows"),
        ("grid/solve", {**GRID, "a/b~c": 1}, "/a~1b~0c"),
        ("grid/solve", {**GRID, "": 1}, "/"),
        ("grid/solve", {**GRID, "a" + "é" * 99: 1}, "/a" + "é" * 29 + "\ufffd"),
        ("grid/solve", {**GRID, "k": 1}, "/k"),
        ("grid/generate", {"grid": ["01"]}, "/grid"),
        ("grid/solve?%22%0A=1", GRID, '/"\n'),
    ],
    "invalid_query": [
        ("ring/generate?seed=%00", RING, "/seed"),
        ("ring/generate?seed=%f", RING, "/seed"),
        ("ring/generate?seed=%ff", RING, "/seed"),
    ],
    "invalid_json": [("grid/solve?holes=[[0,0]", GRID, "/holes")],
    "invalid_text": [
        ("ring/solve", {"state": "01o10", "k": 1}, "/state/2"),
        ("judge/poj1222", "", None),
        ("judge/poj1222", "2" + " 0" * 30, None),
        ("judge/poj1222", "1" + " 0" * 31, None),
        ("judge/poj1222", "1" + " 0" * 29 + " 2", None),
    ],
}


@pytest.mark.parametrize(
    "code, route, body, pointer", [(code, *case) for code in MISTAKES for case in MISTAKES[code]]
)
def test_mistakes(service, code, route, body, pointer):
    problem = service.post(f"/v1/{route}", body).json
    assert (problem["status"], problem["code"], problem.get("pointer")) == (400, code, pointer)


@pytest.mark.parametrize(
    "typed, meant",
    [("GRID", "grid"), ("columns", "cols"), ("timeLimit", "time_limit_ms"), ("state", "states")],
)
def test_an_unknown_field_names_the_nearest(service, typed, meant):
    assert f'"{meant}"' in service.post("/v1/grid/solve", {typed: 1}).json["detail"]


# cJSON accepts or silently shortens most of these. The caret marks the fault.
MALFORMED = [
    b'{"n":5,"k":3}^x',
    b'{"n":5,"k":3}\n^{}',
    b'{"n":5,"k":3}^\0',
    b'{"n":5,^\x01"k":3}',
    b'{"n":5,"k":3,"seed":"a^\\u0000b"}',
    b'{"n":5,"k^\\u0000b":3}',
    b'{"n":5,"k":3,"seed":"a^\0b"}',
    b'{"n":5,"k":3,"seed":"a^\\u12zz"}',
    b'{"n":5,"k":3,"seed":"a^\\x"}',
    b'{"n":5,"k":3,"seed":"^\\ud83d"}',
    b'{"n":5,"k":3,"seed":"^\\ude00\\ude00"}',
    b'{"n":5,"k":3,"seed":"a^\nb"}',
    b'{"n":5,"k":3,"seed":"^\xc0\xaf"}',
    b'{"n":5,"k":3,"seed":"^\xed\xa0\x80"}',
    b'{"n":5,"k":3,"seed":"^\xff\x80\x80\x80\x80\x80\x80"}',
    b'{"n":5,"k":3,"seed":"\xc3\xa9' + b"a" * 99 + b'^\xe9"}',
    b'{"n":^05,"k":3}',
    b'{"n":5.^,"k":3}',
    b'{"n":-^.5,"k":3}',
    b'{"n":^5.' + b"0" * 70 + b',"k":3}',
    b'{"n":^NaN}',
    b'{\r\n"n":5,\r\n^}',
    b'{"target":[0,1,0,^]}',
    b'{"n":5,"k":3^',
    b"^hello",
]


@pytest.mark.parametrize("marked", MALFORMED)
def test_json_is_read_strictly(service, marked):
    lines = marked.partition(b"^")[0].decode().split("\n")
    problem = service.post("/v1/ring/generate", marked.replace(b"^", b"")).json
    assert problem["code"] == "invalid_json"
    assert (problem["line"], problem["column"]) == (len(lines), len(lines[-1]) + 1)


def test_json_that_is_unusual_but_right(service):
    body = '\ufeff {"gr\\u0069d" : [ [ 0 , 1.0 ,-0 ] ,\n[1e0,10E-1,true],[ 0,\t1, 0 ] ] }\r\n'
    assert service.post("/v1/grid/solve", body).json["press_count"] == 1
    escaped = '{"grid":{"rows":30,"cols":8,"bits":"%s"}}' % ("\\/" * 40)
    assert service.post("/v1/grid/solve", escaped).json == service.ask(
        "grid/solve", rows=30, cols=8
    )


def test_nesting(service):
    for depth, code in [(16, "invalid_value"), (17, "too_deep"), (100000, "too_deep")]:
        assert service.post("/v1/grid/solve", "[" * depth + "]" * depth).json["code"] == code


def test_number_of_values(service):
    fields = {"k": 1, "format": "strings"}
    assert service.ask("ring/solve", **fields, state=[1] * 1999996)["press_count"] == 0
    for value in 1, True:
        problem = service.post("/v1/ring/solve", {**fields, "state": [value] * 1999997}).json
        assert (problem["status"], problem["limit"]) == (413, 2000000)
        assert "packed" in problem["detail"]


@pytest.mark.parametrize(
    "target, limit",
    [
        ("grid/analyze?rows=1000001&cols=1", "max_classic_side"),
        ("grid/solve?rows=16385&cols=16384&format=packed", "max_classic_cells"),
        ("grid/solve?rows=1001&cols=1000&wrap=torus", "max_grid_cells"),
        ("grid/solve?rows=257&cols=256&states=3", "max_colour_grid_cells"),
        ("grid/solve?rows=101&cols=100&pattern=row_column", "max_row_column_cells"),
        (
            "grid/analyze?rows=9&cols=4&wrap=torus&pattern=square&states=4&distances=true",
            "max_distance_states",
        ),
        ("grid/solve?rows=10000&cols=10000", "max_reply"),
        ("grid/solve?rows=5000&cols=5000&moves=true&format=packed&time_limit_ms=0", "max_reply"),
        ("grid/table?max_side=501", "max_grid_table"),
        ("ring/solve?n=100000001&k=1", "max_ring"),
        ("ring/solve?n=2001&k=1&states=3", "max_colour_graph"),
        ("ring/analyze?n=9007199254740992&k=1", "max_ring_analysis"),
        ("ring/table?max_n=301", "max_ring_table"),
    ],
)
def test_past_a_limit(service, target, limit):
    problem = service.get(f"/v1/{target}").json
    assert problem["status"] == 422
    assert problem["limit"] == service.get("/v1/info").json["limits"][limit]


def test_lists_and_boards_too_large_to_build(service):
    huge = {"rows": 10**6, "cols": 10**6, "bits": ""}
    for route, fields in [
        ("grid/solve", {"grid": huge}),
        ("grid/solve", {"rows": 123, "cols": 123, "max_solutions": 10**15, "time_limit_ms": 0}),
        ("grid/analyze", {"rows": 4096, "cols": 4096, "quiet_patterns": True}),
        ("graph/solve", {"lights": 10001, "edges": []}),
    ]:
        problem = service.post(f"/v1/{route}", fields).json
        assert (problem["status"], problem["code"]) == (422, "too_large")


def test_the_time_ceiling():
    with Service("--max-time-ms", 1) as service:
        problem = service.get("/v1/grid/table?max_side=500").json
    assert (problem["status"], problem["code"], problem["limit"]) == (422, "timed_out", 1)


def test_methods_and_paths(service):
    for method, path, status, allow in [
        ("GET", "/v1/graph/solve", 405, "POST, OPTIONS"),
        ("DELETE", "/v1/grid/solve", 405, "GET, HEAD, POST, OPTIONS"),
        ("POST", "/healthz", 405, "GET, HEAD, OPTIONS"),
        ("OPTIONS", "/v1/batch", 204, "POST, OPTIONS"),
        ("HEAD", "/v1/ring/analyze?n=8&k=3", 200, None),
        ("GET", "/v1/grid/solve/", 404, None),
        ("GET", "/assets/../openapi.yaml", 404, None),
        ("OPTIONS", "/v2", 404, None),
    ]:
        reply = service.request(method, path)
        assert (reply.status, reply.headers["Allow"]) == (status, allow)


@pytest.mark.parametrize(
    "query, advice",
    [
        ("grid/solve?rows=16384&cols=16384&format=strings", '"packed" a sixth of that.'),
        ("ring/solve?n=100000000&k=3", '"strings" takes a byte a light.'),
        ("ring/solve?n=100000000&k=3&format=strings", "--max-body raised."),
        ("grid/generate?rows=16384&cols=16384&format=packed", "--max-body raised."),
    ],
)
def test_a_reply_too_large_is_pointed_only_to_a_denser_format(service, query, advice):
    problem = service.get(f"/v1/{query}").json
    assert problem["code"] == "reply_too_large" and problem["detail"].endswith(advice)
