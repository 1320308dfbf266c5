"""Every route, every kind of argument, and the manual."""

import doctest
import json
import pathlib
import pickle
import re

import pytest

import lightsout
from lightsout import Problem, graph, grid, ring

ROOT = pathlib.Path(__file__).resolve().parents[2]
CENTRE = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize(
    "board",
    [
        [[0, 1, 0], [1, 1, 1], [0, 1, 0]],
        ((False, True, False), (True, True, True), (False, True, False)),
        ["010", "111", "010"],
        ".#.\n###\n.#.",
        "0,1,0\r\n1,1,1\r\n0,1,0\r\n".encode("utf-16"),
        bytearray(b'{"grid": "010/111/010"}'),
        {"grid": ["010", "111", "010"]},
    ],
    ids=repr,
)
def test_boards(board):
    assert grid.solve(board, wrap="none", threads=1)["presses"] == CENTRE


def test_fields_beside_a_file_are_not_mangled():
    assert grid.solve(b"&+&\n+++\n&+&\n", on="+", ignored=[], moves=True)["moves"] == [[1, 1]]
    with pytest.raises(TypeError, match="symbols is None"):
        grid.solve(b"nu\nll\n", symbols=None)


def test_every_route_has_a_function():
    routes = re.findall(r"^  /v1/(\S+):$", (ROOT / "openapi.yaml").read_text(), re.M)
    assert len(routes) >= 18
    for route in routes:
        function = lightsout
        for word in route.split("/"):
            function = getattr(function, word)
        assert callable(function)


def test_the_other_routes():
    assert grid.table(max_side=5)["nullity"][4][4] == 2
    assert ring.table(max_n=3)["entries"][-1]["n"] == 3
    assert graph.solve([1, 1], edges=[[0, 1]])["press_count"] == 1
    assert lightsout.judge.poj1222("1 " + "0 " * 30).startswith("PUZZLE #1\n0 0 0 0 0 0\n")
    replies = lightsout.batch({"path": path} for path in ["/v1/info", "/v1/none"])["responses"]
    assert [reply["status"] for reply in replies] == [200, 404]
    parts = (grid.solve(rows=19, cols=19, part=f"{i}/3") for i in (1, 2, 3))
    assert lightsout.merge(parts)["presses"] == grid.solve(rows=19, cols=19)["presses"]


def test_levels_and_packs_are_requests():
    pack = grid.generate(rows=5, cols=5, seed=1, count=2, press_count=4)
    assert grid.verify(pack["levels"][0])["solves"]
    assert not grid.verify(pack["levels"][0], moves=[])["solves"]
    assert [each["body"]["press_count"] for each in grid.solve(pack)["results"]] == [4, 4]


def test_a_board_is_given_once_and_none_is_no_board():
    with pytest.raises(TypeError, match="grid"):
        grid.solve(CENTRE, grid=CENTRE)
    with pytest.raises(Problem, match="invalid_value at /grid"):
        grid.solve(None, rows=3, cols=3)


def test_problems_and_results_can_be_pickled():
    with pytest.raises(Problem, match='nearest is "wrap"') as caught:
        grid.solve(CENTRE, warp="torus")
    problem = pickle.loads(pickle.dumps(caught.value))
    assert (problem.code, problem.status) == ("unknown_field", 400)
    assert problem.document == caught.value.document
    result = grid.solve(CENTRE)
    copy = pickle.loads(pickle.dumps(result))
    assert copy == result and copy._repr_svg_() == result._repr_svg_()


def test_the_manuals_examples():
    examples = re.findall(
        r"^```pycon\n(.*?)^```", (ROOT / "docs/python.md").read_text(), re.S | re.M
    )
    test = doctest.DocTestParser().get_doctest("\n".join(examples), {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert failed == 0 and tried > 10


def test_lists_past_the_limit_on_json_values():
    board = [[0] * 1500 for _ in range(1500)]
    board[7][9] = True
    assert grid.verify(board, presses=board, format="strings")["result"][7][8:11] == "101"
    assert ring.solve([0, 1] * 1_100_000, k=1)["press_count"] == 1_100_000


@pytest.mark.parametrize("value", [2, 48, 49, 256, -1, 0.5, None, [1]], ids=repr)
def test_a_wrong_value_in_long_lists(value):
    board = [[0] * 40 for _ in range(40)]
    board[3][5] = value
    with pytest.raises(Problem, match="at /grid/3/5"):
        grid.solve(board)


def test_a_nul_does_not_cut_the_route_short():
    with pytest.raises(Problem):
        lightsout.call("grid/solve?rows=3&cols=3\0&wrap=torus")


def test_text_is_posted_as_it_is():
    assert lightsout.call("grid/solve", '{"rows": 3, "cols": 3}')["press_count"] == 5
    lines = "\n".join(json.dumps(grid.solve(rows=5, cols=5, part=f"{i}/2")) for i in (1, 2))
    for file in lines, lines.encode(), bytearray(lines.encode()):
        assert lightsout.merge(file)["press_count"] == 15


def test_a_batch_may_be_a_whole_request():
    entries = [{"path": "/v1/ring/analyze?n=8&k=3"}]
    assert lightsout.batch({"requests": entries}) == lightsout.batch(entries)


def test_a_value_that_json_cannot_hold_is_named():
    with pytest.raises(TypeError, match="^onprogress: "):
        grid.solve(CENTRE, onprogress=print)
    with pytest.raises(ValueError, match="^target: "):
        grid.solve(CENTRE, target=float("nan"))
