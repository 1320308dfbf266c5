"""WebAssembly has a 32-bit size_t. Numbers and products past it get the native server's reply."""

import contextlib
import json

import pytest
from service import Service
from test_package import send  # noqa: F401

# Cut to 32 bits, these are negative, 0, 1 and 3: all but the first would pass for good input.
PAST_32_BITS = [2**31, 2**32, 2**32 + 1, 2**32 + 3]
ROUTES = ["solve", "verify", "analyze", "generate"]
NEEDS = {"verify": {"moves": []}, "generate": {"seed": "a"}}
GRID, RING = {"rows": 4, "cols": 4}, {"n": 8, "k": 2}
GRAPH = {"lights": 4, "edges": [[0, 1], [1, 2], [2, 3]]}


def shapes_with(n):
    for field in ["rows", "cols", "states"]:
        yield "grid", {**GRID, field: n}
    for field in ["holes", "locked", "ignored"]:
        yield "grid", {**GRID, field: [[n, 0]]}
        yield "grid", {**GRID, field: [[0, -n]]}
    for offset in [[n, 0], [0, n - 1], [1 - n, 0], [0, 1, n]]:
        yield "grid", {**GRID, "wrap": "torus", "states": 3, "pattern": [[0, 0], offset]}
    yield "grid", {"cols": n, "tiles": ["aa", "aa"], "legend": {"a": "plus"}}
    yield "ring", {**RING, "k": n}
    yield "ring", {**RING, "ignored": [n]}
    yield "ring", {**RING, "costs": [n] * 8}
    for rules in [{}, {"wrap": False}, {"states": 3}, {"play": "lit_only"}, {"ignored": [0]}]:
        for k in [1, 2, n - 1, n]:
            yield "ring", {"n": n, "k": k, **rules}
    yield "ring", {"n": 3 * n, "k": n}
    yield "graph", {**GRAPH, "lights": n}
    yield "graph", {**GRAPH, "edges": [[2, n]]}
    yield "graph", {"lights": 4, "buttons": [[n]]}
    yield "graph", {"lights": 4, "states": 3, "buttons": [[[0, n]]]}
    yield "graph", {"lights": n, "shape": {"kind": "triangle", "side": 2}}
    yield "graph", {"shape": {"kind": "box", "sides": [2, n]}}
    for kind in ["hexagon", "triangle", "cube_surface"]:
        yield "graph", {"shape": {"kind": kind, "side": n}}


def shapes_whose_cells_wrap():
    for rows, cols in [
        (2**16, 2**15),
        (2**16, 2**16),
        (2**16 + 1, 2**16),
        (641, 6700417),
    ]:
        for rules in [{}, {"wrap": "torus"}, {"states": 3}, {"play": "lit_only"}]:
            yield "grid", {"rows": rows, "cols": cols, **rules}
        yield "graph", {"shape": {"kind": "box", "sides": [rows, cols]}}
    yield "graph", {"shape": {"kind": "box", "sides": [2] * 32}}
    yield "ring", {"n": 2**16, "k": 2**16, "wrap": False, "overhang": "clip"}


def questions_about(shapes):
    for family, shape in shapes:
        for route in ROUTES:
            yield f"{family}/{route}", {**shape, **NEEDS.get(route, {})}
        for question in ["distances", "quiet_patterns", "hardest", "explain", "layout"]:
            yield f"{family}/analyze", {**shape, question: True}


def questions_with(n):
    for family, shape, cell in [("grid", GRID, [n, 0]), ("ring", RING, n), ("graph", GRAPH, n)]:
        yield f"{family}/verify", {**shape, "moves": [cell]}
        yield f"{family}/solve", {**shape, "lit": [cell]}
        yield f"{family}/solve", {**shape, "scramble": [cell]}
        yield f"{family}/solve", {**shape, "part": f"1/{n}"}
        yield f"{family}/solve", {**shape, "part": f"{n}/4"}
        for field in ["max_solutions", "threads", "count_from", "target"]:
            yield f"{family}/solve", {**shape, field: n}
        for field in ["count", "press_count", "min_presses", "max_presses"]:
            yield f"{family}/generate", {**shape, "seed": "a", field: n}
    yield "grid/solve", {"rows": 79, "cols": 79, "max_solutions": n}
    yield "grid/solve", {"grid": {"rows": n, "cols": 1, "bits": "AA=="}}
    yield "grid/solve", {"grid": {"rows": 1, "cols": n, "bits": "AA=="}}
    yield "grid/solve", {"rows": n, "grid": "101"}
    yield "grid/solve", {"cols": n, "grid": "101\n010\n"}
    yield "grid/solve", {"cols": n, "grid": "x x\n x\n", "on": "x", "hole": " "}
    yield "grid/solve", {"grid": f"int a[{n}][3] = {{{{1,0,1}},{{0,1,0}},{{1,1,1}}}};"}
    yield "grid/solve", {"grid": f"int a[3][{n}] = {{{{1,0,1}},{{0,1,0}},{{1,1,1}}}};"}
    yield f"grid/table?max_side={n}", None
    yield f"ring/table?max_n={n}", None


def large_puzzles():
    packed = {"format": "packed"}
    yield "grid/solve", {"rows": 79, "cols": 79, "time_limit_ms": 30000}
    yield "grid/solve", {"rows": 16384, "cols": 16384, **packed}
    yield "grid/solve", {"rows": 1000000, "cols": 3, **packed}
    yield "grid/solve", {"rows": 300, "cols": 301, "holes": [[7, 7]], **packed}
    yield "grid/analyze", {"rows": 999999, "cols": 999999}
    yield "grid/analyze", {"rows": 40, "cols": 40, "distances": True}
    yield "grid/generate", {"rows": 4100, "cols": 4100, "seed": "a", **packed}
    yield "ring/solve", {"n": 10**8, "k": 1001, "format": "strings"}
    yield "ring/analyze", {"n": 2**53 - 2, "k": 2**52 - 1, "explain": True}
    yield "ring/generate", {"n": 2**24 + 1, "k": 3, "seed": "a", "count": 2, "format": "strings"}


@pytest.fixture(scope="module")
def agreed_status(send):  # noqa: F811
    """Asks both, of which the server is given the module's own limits."""
    limits = json.loads(send("info", b"")[1])["limits"]
    flags = [f"--max-body={limits['max_body']}", f"--max-memory={limits['max_memory']}"]
    with Service("--log=off", "--workers=1", *flags) as server:

        def ask(route, fields):
            body = json.dumps(fields).encode() if fields else b""
            with contextlib.closing(server.connect()) as connection:
                connection.request("POST" if body else "GET", f"/v1/{route}", body or None)
                response = connection.getresponse()
                native = [response.status, response.read().decode()]
            agree = send(route, body) == native
            assert agree, (route, fields)  # comparing here would print huge boards
            return response.status

        yield ask


@pytest.mark.parametrize("n", PAST_32_BITS)
def test_numbers(agreed_status, n):
    requests = [*questions_about(shapes_with(n)), *questions_with(n)]
    assert {agreed_status(*request) for request in requests} == {200, 400, 422}


def test_products(agreed_status):
    requests = questions_about(shapes_whose_cells_wrap())
    assert {agreed_status(*request) for request in requests} == {200, 422}


@pytest.mark.parametrize("route, fields", large_puzzles())
def test_large_puzzles(agreed_status, route, fields):
    assert agreed_status(route, fields) == 200
