"""An array means just what its nested lists do."""

import numpy
import pytest

import lightsout
from lightsout import Problem, graph, grid, ring

TYPES = ["bool", "int8", "uint8", ">i2", "uint16", "int32", "int64", "uint64", "float32"]


def plain(value):
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return value.tolist() if isinstance(value, (numpy.ndarray, numpy.generic)) else value


def assert_as_lists(question, **fields):
    result = question(**fields)
    assert plain(result) == question(**plain(fields))
    return result


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("states", [2, 3, 10, 11])
def test_types_orders_and_sizes(dtype, states):
    random = numpy.random.default_rng(states)
    for rows, cols in [(1, 1), (1, 2), (2, 1), (2, 2), (1, 9), (9, 1), (4, 4), (3, 8), (5, 17)]:
        start, target, presses = random.integers(states, size=(3, rows, cols)).astype(dtype)
        wide = numpy.repeat(start, 2, axis=1)
        for board in start, numpy.asfortranarray(start), start[::-1, ::-1], wide[:, ::2]:
            fields = {"states": numpy.int16(states), "presses": presses, "target": target}
            result = assert_as_lists(grid.verify, grid=board, **fields)["result"]
            assert result.dtype == numpy.uint8 and result.shape == (rows, cols)
        assert_as_lists(ring.solve, state=start[0], target=target[0], k=1, states=states)


@pytest.mark.parametrize("value", [2, -1, 256, 257, 2**32, 2**63, 0.5, 1.5, 1e-9, 1e300])
@pytest.mark.parametrize("field", ["grid", "target"])
def test_a_value_that_is_no_light_is_refused(field, value):
    board = numpy.zeros((4, 4), numpy.array(value).dtype)
    board[2, 1] = value
    with pytest.raises(Problem) as caught:
        grid.solve(rows=4, cols=4, **{field: board})
    assert caught.value.document["pointer"] == f"/{field}/2/1"


@pytest.mark.parametrize(
    "board",
    [
        numpy.full((2, 2), numpy.nan),
        numpy.ones((2, 2), complex),
        numpy.ones((2, 2), "timedelta64[ns]"),
        numpy.ones((2, 2, 2), int),
        numpy.ones((0, 3), int),
        numpy.ma.masked_array(numpy.ones((2, 2), int), numpy.eye(2)),
    ],
)
def test_what_is_no_board_is_refused(board):
    with pytest.raises((Problem, TypeError, ValueError)):
        grid.solve(board)


def test_fields_that_change_the_reading():
    board = numpy.array([[1, 2], [2, 1]])
    assert_as_lists(grid.solve, grid=board, symbols="12")
    assert_as_lists(grid.solve, grid=board - 1, symbols="10")
    assert_as_lists(grid.solve, grid=-board, states=3, reversible=True)
    assert_as_lists(grid.solve, grid=board[0], masks="rows", cols=2)
    assert_as_lists(grid.solve, grid=board.ravel() - 1, rows=2, cols=2)
    assert_as_lists(grid.solve, grid=board - 1, costs=board * 100, locked=numpy.array([[0, 1]]))
    assert_as_lists(grid.solve, grid=board - 1, target=numpy.ma.masked_equal(board, 2))
    many = assert_as_lists(ring.solve, state=board - 1, k=1, many=True)
    assert many["results"][1]["body"]["presses"].tolist() == [0, 1]


def test_every_board_of_a_reply_is_an_array():
    lone = numpy.zeros((4, 4), bool)
    lone[0, 0] = True
    unsolved = assert_as_lists(grid.solve, grid=lone, nearest=True)
    listed = assert_as_lists(grid.solve, grid=lone & False, max_solutions=2, moves=True)
    level = grid.generate(rows=4, cols=4, seed=1, count=1, target=lone)["levels"][0]
    merged = lightsout.merge([grid.solve(lone & False, part="1/1")])
    boards = [unsolved["certificate"], unsolved["nearest"]["repaired"], *listed["all_solutions"]]
    boards += [level["presses"], level["puzzle"]["grid"], level["puzzle"]["target"]]
    assert [board.shape for board in [*boards, merged["presses"]]] == [(4, 4)] * 8
    assert listed["moves"] == [] and grid.verify(level)["result"].tolist() == lone.tolist()


def test_names_are_not_taken_for_boards():
    buttons = {"presses": ["grid"], "state": ["grid", "result"]}
    assert_as_lists(graph.generate, buttons=buttons, seed=1, target=numpy.array([0, 1]))


def test_a_format_is_obeyed():
    assert grid.solve(numpy.ones((1, 2), int), format="strings")["presses"] in (["10"], ["01"])


def test_boards_too_large_for_lists():
    presses = numpy.random.default_rng(1).integers(2, size=(3000, 3001), dtype=numpy.uint8)
    around = numpy.pad(presses, 1)
    board = presses ^ around[2:, 1:-1] ^ around[:-2, 1:-1] ^ around[1:-1, 2:] ^ around[1:-1, :-2]
    assert grid.verify(board, presses=presses, time_limit_ms=0)["solves"]
    state = presses.ravel()
    assert (ring.solve(state, k=1, target="off")["presses"] == state).all()


@pytest.mark.parametrize("order", "CF")
def test_every_band_of_a_wide_type_is_checked_and_copied(order):
    board = numpy.random.default_rng(2).integers(2, size=(400, 500)).copy(order)
    assert (grid.verify(board, moves=[])["result"] == board).all()
    board[-1, -1] = 257
    with pytest.raises(Problem, match="at /grid/399/499"):
        grid.solve(board)


def test_long_doubles():
    boards = numpy.ones((1, 3, 3), numpy.longdouble)
    (result,) = grid.solve(boards, many=True, states=numpy.longdouble(2))["results"]
    assert result["body"]["press_count"] == 5
