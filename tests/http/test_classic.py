"""The classic grid and the ring: known facts, large boards and proved minima."""

import base64
import math
import random
import re

import pytest

from rules import Puzzle, flat, lit_by, pack, unpack
from service import Service

AMPLE_MS = 30000


def scrambled(side, presses):
    return pack(lit_by(presses, side), side)


def random_rows(seed, rows, cols):
    rng = random.Random(seed)
    return [rng.getrandbits(cols) for _ in range(rows)]


def solve_packed(service, grid, **options):
    answer = service.ask("grid/solve", grid=grid, format="packed", **options)
    presses = unpack(answer["presses"])
    assert lit_by(presses, grid["cols"]) == unpack(grid)
    assert answer["press_count"] == sum(row.bit_count() for row in presses)
    return answer


@pytest.mark.parametrize("rows", [1, 3, 64, 65])
@pytest.mark.parametrize("cols", [1, 7, 8, 31, 33, 63, 64, 65, 128])
def test_every_form_of_board_means_the_same(service, rows, cols):
    lights = lit_by(random_rows(cols, rows, cols), cols)
    strings = [f"{row:0{cols}b}" for row in lights]
    numbers = [flat(row) for row in strings]
    booleans = [list(map(bool, row)) for row in numbers]
    expected = flat(solve_packed(service, pack(lights, cols), time_limit_ms=0)["presses"])
    for grid, form in [(strings, "numbers"), (numbers, "strings"), (booleans, "packed")]:
        answer = service.ask("grid/solve", grid=grid, format=form, time_limit_ms=0)
        assert flat(answer["presses"]) == expected


def test_get_and_post_agree(service):
    for route, query, fields in [
        ("grid/solve", "grid=010/111/010&moves=true", {"grid": "010\n111\n010", "moves": True}),
        (
            "grid/solve",
            "rows=2&cols=2&target=01/11",
            {"rows": 2, "cols": 2, "target": ["01", "11"]},
        ),
        ("grid/solve", "grid=01/11&holes=[[0,0]]", {"grid": ["01", "11"], "holes": [[0, 0]]}),
        ("ring/solve", "n=4&k=3&states=12&target=10", {"n": 4, "k": 3, "states": 12, "target": 10}),
        ("ring/solve", "n=2&k=1&target=10", {"n": 2, "k": 1, "target": [1, 0]}),
        ("ring/solve", "state=-+-+-&k=2&wrap=false", {"state": "01010", "k": 2, "wrap": False}),
        ("ring/analyze", "n=8&k=3", {"n": 8, "k": 3}),
        ("grid/generate", "rows=5&cols=5&seed=a+%C3%A9", {"rows": 5, "cols": 5, "seed": "a é"}),
    ]:
        expected = service.ask(route, **fields)
        assert service.get(f"/v1/{route}?{query}").json == expected
        assert service.post(f"/v1/{route}", query).json == expected


def test_ring_table(service):
    entries = service.get("/v1/ring/table?max_n=17").json["entries"]
    pairs = [(n, k) for n in range(1, 18) for k in range(1, n + 1)]
    assert [(entry["n"], entry["k"]) for entry in entries] == pairs
    complete = [(e["n"], e["k"]) for e in entries if e["all_reachable"] and e["n"] >= 2]
    assert complete == [(n, k) for n, k in pairs if n >= 2 and math.gcd(2 * n, k) == 1]
    assert len(complete) == 63
    assert entries[pairs.index((3, 2))]["all_on"] == {"solvable": False, "min_presses": None}
    assert entries[pairs.index((9, 3))] == service.ask("ring/analyze", n=9, k=3)


def test_pressing_everything_is_not_always_shortest(service):
    answer = service.ask("ring/verify", n=9, k=3, presses="1" * 9)
    assert answer["solves"] and answer["minimality"]["verdict"] == "not_minimal"
    assert sum(answer["shorter"]) == 3
    assert service.ask("ring/analyze", n=9, k=3)["press_all"] == {"solves": True, "minimal": False}


def test_grid_table(service):
    nullity = service.get("/v1/grid/table?max_side=20").json["nullity"]
    squares = {side + 1: row[side] for side, row in enumerate(nullity) if row[side]}
    assert squares == {4: 4, 5: 2, 9: 8, 11: 6, 14: 4, 16: 8, 17: 2, 19: 16}
    assert nullity[1][2] == nullity[2][1] == service.ask("grid/analyze", rows=2, cols=3)["nullity"]


def test_counts_keep_every_digit(service):
    n = 2**53 - 1
    answer = service.ask("ring/analyze", n=n, k=3)
    assert (answer["n"], answer["rank"], answer["all_on"]["min_presses"]) == (n, n, n)
    assert answer["total_states"] == {"decimal": None, "power": f"2^{n}"}
    assert service.ask("ring/analyze", n=3321, k=1)["total_states"]["decimal"] == str(2**3321)
    assert service.ask("ring/analyze", n=2, k=1, states=12)["total_states"]["power"] == "2^4*3^2"


def test_distances_on_5x5(service):
    distances = service.ask("grid/analyze", rows=5, cols=5, distances=True)["distances"]
    assert (len(distances) - 1, sum(map(int, distances))) == (15, 2**23)


def test_ties_go_to_the_first_in_reading_order(service):
    answer = service.ask("grid/solve", rows=4, cols=4, max_solutions=100)
    solutions = [flat(solution) for solution in answer["all_solutions"]]
    assert len(solutions) == 16
    assert flat(answer["presses"]) == min(solutions, key=lambda presses: (sum(presses), presses))


def test_judge(service):
    presses = [random_rows(seed, 5, 6) for seed in range(300)]

    def text(rows):
        return "".join(" ".join(f"{row:06b}") + "\n" for row in rows)

    asked = "300\n" + "".join(text(lit_by(rows, 6)) for rows in presses)
    expected = "".join(f"PUZZLE #{i + 1}\n{text(rows)}" for i, rows in enumerate(presses))
    for body in asked, asked.replace("\n", "\r\n\t").encode("utf-16"), asked.replace("\n", " "):
        assert service.post("/v1/judge/poj1222", body).text == expected
    assert service.post("/v1/judge/poj1222", "0\n").text == ""


@pytest.mark.parametrize("side, nullity", [(39, 32), (61, 40), (65, 42), (67, 32)])
def test_minimum_is_proved_far_past_enumeration(service, side, nullity):
    grid = scrambled(side, random_rows(side, side, side))
    answer = solve_packed(service, grid, time_limit_ms=AMPLE_MS)
    assert (answer["nullity"], answer["minimality"]["verdict"]) == (nullity, "minimal")


@pytest.mark.parametrize("side", [79, 123, 256])
def test_a_short_scramble_is_undone_and_proved(service, side):
    presses = [0] * side
    for cell in random.Random(side).sample(range(side * side), 100):
        presses[cell // side] |= 1 << cell % side
    answer = solve_packed(service, scrambled(side, presses), time_limit_ms=AMPLE_MS)
    assert answer["press_count"] <= 100 and answer["minimality"]["verdict"] == "minimal"


def test_a_search_that_meets_the_ceiling_still_answers():
    grid = scrambled(383, random_rows(1, 383, 383))
    with Service("--max-time-ms", 2500) as service:
        first = solve_packed(service, grid, time_limit_ms=0)
        later = solve_packed(service, grid, time_limit_ms=10**15)
    assert first["minimality"]["verdict"] == later["minimality"]["verdict"] == "unknown"
    assert later["minimality"]["lower_bound"] <= later["press_count"] <= first["press_count"]


def test_4096_with_a_large_nullity(service):
    answer = solve_packed(service, scrambled(4096, random_rows(1, 4096, 4096)), time_limit_ms=0)
    assert (answer["nullity"], answer["minimality"]["verdict"]) == (2072, "unknown")


def test_the_largest_grid_takes_under_400_mib():
    grid = scrambled(16384, random_rows(1, 16384, 16384))
    with Service() as service:
        solve_packed(service, grid, time_limit_ms=0)
        with open(f"/proc/{service.process.pid}/status") as status:
            assert int(re.search(r"VmHWM:\s*(\d+) kB", status.read())[1]) < 400 * 1024


def test_thin_and_huge_shapes(service):
    thin = service.ask("grid/solve", rows=1, cols=10**6, format="packed", time_limit_ms=0)
    assert lit_by(unpack(thin["presses"]), 10**6) == [2**10**6 - 1]
    tall = service.ask("grid/solve", rows=10**6, cols=1, format="packed", time_limit_ms=0)
    assert base64.b64decode(tall["presses"]["bits"]).count(128) == thin["press_count"]


def test_a_ring_of_fifty_million(service):
    answer = service.ask("ring/solve", state="0" * 50_000_000, k=5, format="strings")
    assert answer["presses"] == "00001" * 10_000_000


def test_a_long_string_and_a_long_array_agree(service):
    state = flat(f"{random.Random(1).getrandbits(5000):05000b}")
    fields = {"n": 5000, "k": 7, "state": state}
    presses = service.ask("ring/solve", **fields)["presses"]
    assert Puzzle("ring", fields).is_solved_by(presses)
    assert service.ask("ring/solve", k=7, state="".join(map(str, state)))["presses"] == presses
