"""The method by hand, against a player who follows it one press at a time."""

import itertools
import random

import pytest

SIZES = [(5, 5, 2), (4, 4, 2), (1, 5, 2), (5, 1, 3), (3, 3, 3), (2, 3, 4), (4, 4, 6), (9, 9, 2)]


def press(board, states, row, col):
    for r, c in [(row, col), (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:
        if 0 <= r < len(board) and 0 <= c < len(board[0]):
            board[r][c] = (board[r][c] + 1) % states


def chase(board, states, top_row):
    """Plays on the board, and returns the presses."""
    presses = [[0] * len(top_row) for _ in board]
    for row, col in itertools.product(range(len(board)), range(len(top_row))):
        while board[row - 1][col] if row else presses[0][col] < top_row[col]:
            press(board, states, row, col)
            presses[row][col] += 1
    return presses


def table_by_trial(rows, cols, states):
    table = {}
    for top in sorted(itertools.product(range(states), repeat=cols), key=sum):
        board = [[0] * cols for _ in range(rows)]
        chase(board, states, top)
        table.setdefault(tuple(-light % states for light in board[-1]), list(top))
    return [{"left_over": list(left), "top_row": table[left]} for left in sorted(table)]


@pytest.mark.parametrize("rows, cols, states", SIZES)
def test_the_table_has_the_first_of_the_shortest_top_rows(service, rows, cols, states):
    reply = service.ask("grid/analyze", rows=rows, cols=cols, states=states, chase=True)
    assert reply["chase_table"] == table_by_trial(rows, cols, states)


@pytest.mark.parametrize("rows, cols, states", SIZES)
def test_solve_follows_the_table(service, rows, cols, states):
    draw = random.Random(rows * cols * states)
    table = {tuple(e["left_over"]): e["top_row"] for e in table_by_trial(rows, cols, states)}
    for trial in range(12):
        board = [draw.choices(range(states), k=cols) for _ in range(rows)]
        if trial % 2:
            size = {"rows": rows, "cols": cols, "states": states}
            board = service.ask("grid/generate", **size, seed=trial)["puzzle"]["grid"]
        reply = service.ask("grid/solve", grid=board, states=states, chase=True)
        expected = {"first_pass": chase(board, states, [0] * cols), "left_over": board[-1][:]}
        top = expected["top_row"] = table.get(tuple(board[-1]))
        expected["second_pass"] = top and chase(board, states, top)
        assert reply["chase"] == expected
        assert reply["solvable"] == (top is not None) == (not any(map(any, board)))


@pytest.mark.parametrize("side, states", [(256, 2), (100, 3)])
def test_a_large_board_is_chased(service, side, states):
    board = [[1] * side for _ in range(side)]
    steps = service.ask("grid/solve", grid=board, states=states, chase=True, time_limit_ms=50)
    assert chase(board, states, [0] * side) == steps["chase"]["first_pass"]
    assert chase(board, states, steps["chase"]["top_row"]) == steps["chase"]["second_pass"]
    assert not any(map(any, board))


@pytest.mark.parametrize("question", ["solve", "analyze"])
@pytest.mark.parametrize(
    "field, value",
    [
        ("pattern", "x"),
        ("wrap", "torus"),
        ("holes", [[0, 0]]),
        ("locked", [[0, 0]]),
        ("ignored", [[0, 0]]),
        ("costs", "111/121/111"),
        ("play", "lit_only"),
        ("reversible", True),
        ("target", "on"),
    ],
)
def test_another_rule_is_named(service, question, field, value):
    body = {"rows": 3, "cols": 3, "chase": True, field: value}
    problem = service.post(f"/v1/grid/{question}", body).json
    assert problem["pointer"] == "/chase" and f'"{field}"' in problem["detail"]


def test_the_limits(service):
    assert len(service.ask("grid/analyze", rows=12, cols=12, chase=True)["chase_table"]) == 4096
    for question, side, limit in [("analyze", 13, 4096), ("solve", 257, 256)]:
        problem = service.get(f"/v1/grid/{question}?rows={side}&cols={side}&chase=true").json
        assert (problem["code"], problem["limit"]) == ("too_large", limit)
