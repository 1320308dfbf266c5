"""The ways to ask: typed boards, query strings, batches, the other routes, and mistakes."""

ROWS = ["01001", "11100", "00010"]
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
GRID = {"rows": 2, "cols": 2}
RING = {"n": 5, "k": 3}
# Verifying no moves gives the board back as it was read.
READ = "/v1/grid/verify?moves=[]"


def typed(separator="", off="0", on="1", start="", end="\n"):
    return "".join(start + separator.join([off, on][int(v)] for v in row) + end for row in ROWS)


def raw(target, body, **more):
    data = body if isinstance(body, bytes) else body.encode()
    return {"target": target, "bytes": data.decode("latin-1"), **more}


def boards():
    titles = ["Level 1", "PUZZLE #10", "# my board", "A,B,C,D,E", "sep=,", "Уровень 3"]
    sizes = ["3 5", "3x5", "3 × 5", "3,5,,,", "Level 2\n3 5", "3 5\nLevel 2"]
    for body in [
        *[typed(separator) for separator in ("", " ", ",", ", ", ";", "\t", "|", "\xa0")],
        *[typed(",", end=end) for end in ("\r\n", "\r", "\n\n", " \n", ",\n", ",,\r\n")],
        *[typed(" ").encode(encoding) for encoding in ("utf-8-sig", "utf-16")],
        ("\ufeff" + typed("\t")).encode("utf-16-be"),
        ("Rätsel für Anfänger\n" + typed(";")).encode("latin-1"),
        typed("", ".", "×").encode("latin-1"),
        typed(end="/"),
        "\n\n" + typed(start="   ") + "\n\x1a",
        typed(" | ", start="| ", end=" |\n"),
        typed(",", start=",,"),
        typed(",", '"0"', '"1"'),
        typed(start='"', end='"\n'),
        typed(",", "0.0", "1.00"),
        typed(" ", "0.000e+00", "1.000e+00"),
        typed("，", "０", "１"),
        "```csv\n" + typed(",") + "```\n",
        typed(",", "FALSE", "True"),
        *[typed("", ".", on) for on in "#XO*●"],
        typed(" ", "-", "+"),
        *[f"{heading}\n{typed(',')}" for heading in titles + sizes],
        "[[0,1],[true,false]]",
        '[["0","1"],["1","1"]]',
        '["01","11"]',
        '["01","11"]'.encode("utf-16"),
        '{"grid":[". #","# #"]}',
        '{"grid":"Level 1\\r\\n0\\t1\\t0\\n1\\t1\\t0"}',
        '{"grid":{"rows":3,"cols":3,"bits":"QOBA"}}',
        '\ufeff {"gr\\u0069d" : [ [ 0 , 1.0 ,-0 ] ,\n[1e0,10E-1,true] ] }\r\n',
    ]:
        yield raw(READ, body)
    for body, query in [
        (typed("", "O", "#"), "on=%23"),
        (typed("", "1", "0"), "on=0"),
        (typed(" ", "0", "x"), "on=xX"),
        (typed("", "⬛", "⬜️"), "on=%E2%AC%9C"),
        ("# #\n# #\n# #", "on=%23"),
        (typed(end=""), "rows=3"),
        ("1 1\n0 1\n", "format=strings"),
        ("2 2\n0 1\n1 0", "states=3&rows=2"),
        ("2 2\n0 1\n1 0", "states=3&rows=3"),
        (".2.\n1..", "states=3"),
        ("10 255\n0 7", "states=256"),
        ("10\n11", "states=12&cols=1"),
        ("10\n11", "states=12&cols=2"),
    ]:
        yield raw(f"{READ}&{query}", body, headers=FORM)
    for query in [
        "grid=+-/-+",
        'grid=["+-","-+"]',
        "grid=+o/o+&on=+",
        "grid=%2B+-%0A-+%2B",
        "grid=1+0/0+1",
        "grid=%23+.%0A.+%23",
        "grid=[[0,1],[1,1]]&holes=[[0,0]]",
    ]:
        yield raw(f"{READ}&{query}", "")
    for query in "state=+--+-", "state=0,1,1,0,1", "n=4&target=0110", "n=4&states=3&target=2":
        yield {"target": f"/v1/ring/solve?k=3&{query}"}


def routes():
    for path in "/v1/info", "/healthz", "/readyz", "/metrics", "/openapi.yaml", "/":
        yield {"target": path}
        yield {"target": path, "method": "HEAD"}
    yield {"target": "/assets/icon.svg"}
    for path in "grid/solve?rows=2&cols=2", "ring/analyze?n=8&k=3", "graph/solve", "batch":
        for method in "HEAD", "OPTIONS", "DELETE":
            yield {"target": f"/v1/{path}", "method": method}
    lights = " ".join(str(i * i % 7 % 2) for i in range(30))
    yield raw("/v1/judge/poj1222", f"2\n{lights}\r\n\n{' 1' * 30}\n")
    yield {"target": "/v1/batch", "json": {"requests": []}}
    entries = [
        {"path": "/v1/grid/solve", "body": {"rows": 5, "cols": 5}},
        {"path": "/v1/grid/solve?format=strings", "body": [[0, 1, 0], [1, 1, 1]]},
        {"path": "/v1/grid/solve", "body": ".#.\n###\n.#."},
        {"path": "/v1/grid/solve", "body": {"grid": [[0, 1, 0], [1, 1]]}},
        {"path": "/v1/ring/verify", "body": {**RING, "presses": "11111"}},
        {"path": "/v1/graph/generate", "body": {"lights": 3, "buttons": [[0, 1, 2]], "seed": 1}},
        {"path": "/v1/grid/table?max_side=2"},
        {"path": "/v1/batch", "body": {"requests": []}},
        {"path": "/metrics"},
        {"path": "/v1/nothing"},
        {"path": 7},
        {"body": {}},
    ]
    yield {"target": "/v1/batch", "json": {"requests": entries}}


def mistakes():
    for route, document in [
        ("grid/solve", {"grid": [[0, 1, 0], [1, 2, 1]]}),
        ("grid/solve", {"grid": ["012", "013"], "states": 3}),
        ("grid/solve", {"grid": ["01", "11"], "holes": [[1, 0]]}),
        ("grid/solve", {"grid": {"rows": 3, "cols": 3, "bits": "QO*A"}}),
        ("grid/solve", {"grid": [[0, 1, 0], [1, 1, 1, 1]]}),
        ("grid/solve", {"grid": ["010", "11", "010"]}),
        ("grid/solve", {"grid": ["01"], "rows": 2}),
        ("grid/solve", {"rows": 0, "cols": 2}),
        ("grid/solve", {"rows": 2, "cols": 1.9}),
        ("grid/solve", {"Rows": 2, "cols": 2}),
        ("grid/solve", {}),
        ("grid/solve", {**GRID, "states": 257}),
        ("grid/solve", {**GRID, "pattern": "star"}),
        ("grid/solve", {**GRID, "holes": [[0, 0], [2, 0]]}),
        ("grid/solve", {**GRID, "target": ["010", "010"]}),
        ("grid/solve", {**GRID, "states": 11, "format": "strings"}),
        ("grid/solve", {**GRID, "time_limit_ms": -1}),
        ("grid/solve", {**GRID, "a/b~c": 1}),
        ("grid/solve?rows=2", GRID),
        ("grid/solve?holes=[[0,0]", GRID),
        ("grid/verify", GRID),
        ("grid/verify", {**GRID, "moves": [[0, 0], [0, 2]]}),
        ("grid/verify", {**GRID, "locked": [[1, 0]], "presses": ["00", "10"]}),
        ("grid/verify", {**GRID, "presses": ["00", "00"], "moves": []}),
        ("grid/generate", {**GRID, "seed": [1]}),
        ("ring/solve", {"n": 3, "k": 4}),
        ("ring/solve", {"n": 3}),
        ("ring/solve", {"state": "01o10", "k": 1}),
        ("ring/solve", {**RING, "format": "packed"}),
        ("ring/verify", {**RING, "wrap": False, "presses": "00010"}),
        ("ring/generate?seed=%ff", RING),
        ("graph/solve", {"lights": 3, "buttons": [[0], [0, 1, 3]]}),
        ("graph/solve", {"lights": 2, "buttons": [[0]], "edges": []}),
        ("graph/solve", {"edges": []}),
        ("batch", {}),
    ]:
        yield {"target": f"/v1/{route}", "json": document}
    for body in [
        '{"rows":2,"cols":2,"rows":3}',
        '{"rows":2,\n"cols":2',
        '{"rows":05,"cols":2}',
        '{"grid":' + "[" * 17 + "]" * 17 + "}",
        "01o01\n11100\n00010",
        "0 1\n1 2",
        "010\n11\n010",
        "#O#\nO#O",
    ]:
        yield raw("/v1/grid/solve", body)
    yield raw("/v1/grid/solve", typed(end=""), headers=FORM)
    yield raw("/v1/judge/poj1222", "2" + " 0" * 30)
    two_lengths = {"Content-Length": "5", "Transfer-Encoding": "chunked"}
    yield raw("/v1/grid/solve", "0\r\n\r\n", headers=two_lengths)
    for target in [
        "/v2",
        "/v1/grid/solve/",
        "/v1/graph/solve",
        "/v1/ring/solve?n=5&k=3&k=3",
        "/v1/grid/analyze?rows=1000001&cols=1",
        "/v1/grid/table?max_side=501",
        "/v1/ring/table?max_n=301",
        "/v1/grid/solve?rows=10000&cols=10000",
    ]:
        yield {"target": target}
    values = [['{"k":1,"state":[', 1], ["1,", 2000000], ["1]}", 1]]
    yield {"target": "/v1/ring/solve", "repeat": values}
    yield {"target": "/v1/grid/solve", "repeat": [["01\n", 400]], "flags": ["--max-body=1K"]}
    yield {"target": "/v1/grid/table?max_side=500", "flags": ["--max-time-ms=1"]}
    costly = "/v1/grid/solve?rows=1000&cols=1000&wrap=torus&format=packed"
    yield {"target": costly, "flags": ["--max-memory=1M"]}


TOPICS = {"boards": boards, "routes": routes, "mistakes": mistakes}
