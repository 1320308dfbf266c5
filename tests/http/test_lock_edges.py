"""Wiring from sheets, and targets in a game's own symbols."""

import pytest

ROWS = [[1, -1, 0], [0, 1, 1], [0, 1, 0]]
SHEET = "1,-1,\n,1,1\n,1,\n"


def solve(service, **fields):
    return service.ask("graph/solve", states=4, state=[1, 2, 3], **fields)


def refusal(service, **fields):
    reply = service.post("/v1/graph/solve", fields)
    assert reply.status == 400
    return reply.json


@pytest.mark.parametrize("divider", ",;\t")
def test_blank_fills_the_empty_cells_of_a_matrix(service, divider):
    sheet = SHEET.replace(",", divider)
    assert solve(service, matrix=sheet, blank=0) == solve(service, matrix=ROWS)


@pytest.mark.parametrize("divider", ",;\t")
@pytest.mark.parametrize("sheet, cell", [("1,1,\n,1,1\n", 2), (",1\n1,\n", 0)])
def test_steps_never_change_column(service, sheet, cell, divider):
    problem = refusal(service, matrix=sheet.replace(",", divider))
    assert problem["pointer"] == f"/matrix/0/{cell}"
    assert '"blank"' in problem["detail"]


@pytest.mark.parametrize(
    "text",
    [
        "\t1 -1 0\n\t0 1 1\n\t0 1 0\n",
        "| 1 | -1 | 0 |\n| 0 | 1 | 1 |\n| 0 | 1 | 0 |",
        '"1", "-1", "0"\r\n0, +1, 1.0\r\n0,1,0\r\n',
        "1 -1 0/011/010",
    ],
)
def test_a_full_matrix_needs_no_blank(service, text):
    assert solve(service, matrix=text) == solve(service, matrix=ROWS)


@pytest.mark.parametrize("heads", ["0,1,2", "1,2,3"])
def test_the_numbers_of_columns_are_no_button(service, heads):
    rows = [heads, "1,1,0", "0,1,1", "0,0,1"]
    problem = refusal(service, matrix="\n".join(rows))
    assert (problem["code"], problem["pointer"]) == ("ambiguous_board", "/matrix/0")
    assert len(solve(service, matrix=rows)["presses"]) == 4


def test_heads_are_found_over_a_matrix_of_any_shape(service):
    assert refusal(service, matrix="1,2,3\n1,1,0\n0,1,1")["code"] == "ambiguous_board"
    assert len(solve(service, matrix="012/110/011")["presses"]) == 3


def test_a_row_of_tabs_is_a_button(service):
    assert len(solve(service, matrix="1\t1\t\n\t\t\n\t1\t1\n\t\t1", blank=0)["presses"]) == 4


def test_row_strings_sent_as_buttons_name_matrix(service):
    assert '"matrix"' in refusal(service, buttons=["110", "011"], state="101")["detail"]


@pytest.mark.parametrize("symbols", ["NESW", "1234", "↑→↓←"])
def test_one_symbol_is_a_target_for_all(service, symbols):
    answer = service.ask(
        "graph/solve", matrix=ROWS, symbols=symbols, state=symbols[1:], target=symbols[2]
    )
    assert answer == solve(service, matrix=ROWS, target=2)
