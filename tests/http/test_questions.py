"""A level designer's questions, in sizes and forms that the core's brute force does not reach."""

import collections
import itertools
import math
import random
import re

import pytest

from rules import Puzzle, flat


def noise(rng, rows, cols):
    return ["".join(rng.choices("01", k=cols)) for _ in range(rows)]


@pytest.mark.parametrize("side", [19, 30, 1004])
def test_a_classic_board_is_repaired(service, side):
    grid = noise(random.Random(side), side, side)
    nearest = service.ask("grid/solve", grid=grid, nearest=True, format="strings")["nearest"]
    changed = sum(a != b for a, b in zip("".join(grid), "".join(nearest["repaired"])))
    assert changed == nearest["wrong_lights"] == "".join(nearest["result"]).count("1")
    assert nearest["minimality"]["verdict"] == "minimal"
    again = service.ask("grid/solve", grid=nearest["repaired"], nearest=True, format="packed")
    assert again["solvable"] and again["nearest"] is None


@pytest.mark.parametrize("rows, cols", [(9, 12), (12, 40)])
def test_row_and_column_switches(service, rows, cols):
    grid = noise(random.Random(rows), rows, cols)
    buttons = [list(range(r * cols, (r + 1) * cols)) for r in range(rows)]
    buttons += [list(range(c, rows * cols, cols)) for c in range(cols)]
    nearest = service.ask(
        "graph/solve", state="".join(grid), buttons=buttons, nearest=True, time_limit_ms=30000
    )["nearest"]
    columns = [int("".join(column), 2) for column in zip(*grid)]
    lit = ([(column ^ flips).bit_count() for column in columns] for flips in range(2**rows))
    fewest = min(sum(min(count, rows - count) for count in counts) for counts in lit)
    assert (nearest["wrong_lights"], nearest["minimality"]["verdict"]) == (fewest, "minimal")


def test_one_wrong_colour_among_rows_and_columns(service):
    grid = (
        "333303100/000033321/030112023/212310102/200003313/021301100/131133323/222201021/233300033"
    )
    rules = {"pattern": "row_column", "states": 4, "time_limit_ms": 300}
    nearest = service.ask("grid/solve", grid=grid, nearest=True, **rules)["nearest"]
    assert (nearest["wrong_lights"], nearest["minimality"]["verdict"]) == (1, "minimal")


@pytest.mark.parametrize("states, target", [(2, "off"), (210, "uniform"), (256, "off")])
def test_three_changed_lights_are_found(service, states, target):
    rng = random.Random(states)
    locked = [divmod(cell, 20) for cell in rng.sample(range(400), 40)]
    rules = {"states": states, "target": target, "locked": locked, "time_limit_ms": 20000}
    grid = service.ask("grid/generate", rows=20, cols=20, seed=1, **rules)["puzzle"]["grid"]
    for row, col in (3, 4), (11, 17), (18, 9):
        grid[row][col] = (grid[row][col] + rng.randrange(1, states)) % states
    nearest = service.ask("grid/solve", grid=grid, nearest=True, **rules)["nearest"]
    assert (nearest["wrong_lights"], nearest["minimality"]["verdict"]) == (3, "minimal")
    assert sum(a != b for a, b in zip(flat(grid), flat(nearest["repaired"]))) == 3


def test_ties_come_first_in_a_list(service):
    answer = service.ask("grid/solve", rows=19, cols=19, count_shortest=True, max_solutions=30)
    assert answer["shortest_solutions"] == {"decimal": "28", "power": "2^2*7^1"}
    assert [sum(flat(s)) for s in answer["all_solutions"]] == [141] * 28 + [143] * 2
    assert answer["all_solutions_proved"]
    ring = service.ask(
        "ring/solve", n=40, k=40, max_solutions=10000, count_shortest=True, format="strings"
    )
    lengths = collections.Counter(s.count("1") for s in set(ring["all_solutions"]))
    assert (
        lengths == {1: 40, 3: math.comb(40, 3), 5: 80}
        and ring["shortest_solutions"]["decimal"] == "40"
    )
    hasty = service.ask(
        "grid/solve", rows=19, cols=19, count_shortest=True, max_solutions=3, time_limit_ms=0
    )
    assert (hasty["shortest_solutions"], hasty["all_solutions_proved"]) == (None, False)


@pytest.mark.parametrize(
    "side, most", [(4, 7), (5, 15), (9, 37), (11, 65), (14, 123), (16, 124), (17, 199)]
)
def test_the_published_worst_cases(service, side, most):
    """William Boyles's values."""
    hardest = service.ask("grid/analyze", rows=side, cols=side, hardest=True, time_limit_ms=30000)[
        "hardest"
    ]
    assert hardest["press_count"] == most == hardest["upper_bound"]
    assert service.ask("grid/solve", **hardest["puzzle"])["press_count"] == most
    assert (
        service.ask("grid/generate", rows=side, cols=side, press_count=most, seed=1)["press_count"]
        == most
    )


def test_a_count_out_of_reach_names_the_hardest(service):
    problem = service.post("/v1/grid/generate", {"rows": 11, "cols": 11, "press_count": 66}).json
    assert (problem["code"], problem["hardest_found"], problem["upper_bound"]) == (
        "not_reached",
        65,
        65,
    )
    lit = service.ask("grid/analyze", rows=3, cols=4, play="lit_only", hardest=True, distances=True)
    assert (
        lit["hardest"]["press_count"] == lit["hardest"]["upper_bound"] == len(lit["distances"]) - 1
    )


def test_distances_are_exact_however_large(service):
    assert service.ask("grid/analyze", rows=20, cols=20, distances=True)["distances"] == [
        str(math.comb(400, d)) for d in range(401)
    ]
    ways = [1]
    for _ in range(50):
        ways = [sum(ways[max(0, d - 6) : d + 1]) for d in range(len(ways) + 6)]
    assert service.ask("ring/analyze", n=50, k=1, states=7, distances=True)["distances"] == list(
        map(str, ways)
    )
    counts = list(
        map(int, service.ask("grid/analyze", rows=17, cols=17, distances=True)["distances"])
    )
    assert (len(counts), sum(counts), counts[:20]) == (
        200,
        2**287,
        [math.comb(289, d) for d in range(20)],
    )
    problem = service.get("/v1/grid/analyze?rows=9&cols=9&distances=true").json
    assert problem["code"] == "too_large" and "received" not in problem


def images(grid):
    for _ in range(4):
        grid = ["".join(row) for row in zip(*grid[::-1])]
        yield tuple(grid)
        yield tuple(grid[::-1])


def test_a_pack(service):
    order = {
        "rows": 5,
        "cols": 5,
        "min_presses": 3,
        "max_presses": 20,
        "seed": "pack",
        "format": "strings",
    }
    levels = service.ask("grid/generate", **order, count=260)["levels"]
    assert len({min(images(level["puzzle"]["grid"])) for level in levels}) == 260
    assert collections.Counter(level["press_count"] for level in levels) == dict.fromkeys(
        range(3, 16), 20
    )
    assert service.ask("grid/generate", **order, count=7) == {"seed": "pack", "levels": levels[:7]}
    alone = {key: levels[9][key] for key in ("seed", "press_count")}
    assert service.ask("grid/generate", rows=5, cols=5, format="strings", **alone) == levels[9]
    counts = {
        service.ask("grid/generate", rows=5, cols=5, min_presses=4, max_presses=6, seed=s)[
            "press_count"
        ]
        for s in range(30)
    }
    assert counts == {4, 5, 6}


@pytest.mark.parametrize(
    "family, rules, distinct",
    [
        ("grid", {"rows": 5, "cols": 5, "press_count": 1}, 6),
        ("grid", {"rows": 2, "cols": 3, "press_count": 1}, 2),
        ("ring", {"n": 6, "k": 1}, 12),
        ("ring", {"n": 4, "k": 1, "wrap": False}, 9),
        ("graph", {"shape": {"kind": "hexagon", "side": 3}, "press_count": 1}, 4),
        ("graph", {"lights": 3, "edges": []}, 7),
    ],
)
def test_a_pack_has_every_level_once_and_no_more(service, family, rules, distinct):
    assert (
        len(service.ask(f"{family}/generate", **rules, count=distinct, seed=1)["levels"])
        == distinct
    )
    problem = service.post(
        f"/v1/{family}/generate", {**rules, "count": distinct + 1, "seed": 1}
    ).json
    assert (problem["code"], problem["pointer"], problem["limit"]) == (
        "not_reached",
        "/count",
        distinct,
    )


@pytest.mark.parametrize(
    "more", [{}, {"press_count": 8}, {"states": 3, "press_count": 12}, {"play": "lit_only"}]
)
@pytest.mark.parametrize("symmetry, image", [("mirror", 3), ("half_turn", 2), ("quarter_turn", 0)])
def test_symmetric_levels(service, symmetry, image, more):
    pack = service.ask(
        "grid/generate",
        rows=6,
        cols=6,
        symmetry=symmetry,
        count=3,
        seed=1,
        format="strings",
        **more,
    )
    for level in pack["levels"]:
        grid = level["puzzle"]["grid"]
        assert list(images(grid))[image] == tuple(grid)
        assert service.ask("grid/solve", **level["puzzle"])["press_count"] == more.get(
            "press_count", level["press_count"]
        )


@pytest.mark.parametrize(
    "route, fields, code, pointer",
    [
        ("grid/generate", {"count": 10001}, "too_large", "/count"),
        (
            "grid/generate",
            {"min_presses": 3, "press_count": 3},
            "conflicting_fields",
            "/min_presses",
        ),
        (
            "grid/generate",
            {"min_presses": 3, "max_presses": 2},
            "conflicting_fields",
            "/max_presses",
        ),
        ("grid/generate", {"symmetry": "quarter_turn"}, "invalid_value", "/symmetry"),
        ("grid/generate", {"symmetry": "mirror", "holes": [[0, 0]]}, "invalid_value", "/symmetry"),
        (
            "grid/generate",
            {"symmetry": "mirror", "pattern": [[0, 0], [0, 1]], "seed": 1},
            "invalid_value",
            "/symmetry",
        ),
        ("grid/solve", {"nearest": True, "play": "lit_only"}, "invalid_value", "/nearest"),
        ("grid/analyze", {"rows": 2000, "cols": 2000, "hardest": True}, "too_large", "/hardest"),
    ],
)
def test_refusals(service, route, fields, code, pointer):
    problem = service.post(f"/v1/{route}", {"rows": 4, "cols": 5, **fields}).json
    assert (problem.get("code"), problem.get("pointer")) == (code, pointer), problem


def claimed(text, pattern):
    assert not re.search(r"nullity|modul|certificate|gcd|_", text), text
    found = re.search(pattern, text)
    return found and tuple(map(int, found.groups()))


@pytest.mark.parametrize(
    "n, k, wrap",
    [(n, k, wrap) for n in (6, 8, 9) for k in range(2, n + 1) for wrap in (True, False)],
)
def test_what_is_said_of_a_ring_is_true(service, n, k, wrap):
    text = service.ask("ring/analyze", n=n, k=k, wrap=wrap, explain=True)["explanation"]
    puzzle = Puzzle("ring", {"n": n, "k": k, "wrap": wrap})
    reached = puzzle.distances()
    teams, each = claimed(text, r"make (\d+) teams: every press changes exactly (\d+) light") or (
        1,
        k,
    )
    assert (teams == 1) == ("share no factor" in text) and (not wrap or teams == math.gcd(n, k))
    for reach, team in itertools.product(filter(None, puzzle.buttons), range(teams)):
        assert sum(light % teams == team for light in reach) == each
    parities = {tuple(sum(state[team::teams]) % 2 for team in range(teams)) for state in reached}
    assert ("never changes" in text) == (len(parities) == 1)
    assert ("together, never alone" in text) == (teams > 1 and len(parities) == 2)
    assert ("flipped alone" in text) == ("every one can" in text) == (len(reached) == 2**n)
    assert (claimed(text, r"1 in (\d+)") or (1,)) == (2**n // len(reached),)
    assert (claimed(text, r"everything takes (\d+)") or (None,)) == (reached.get((1,) * n),)


@pytest.mark.parametrize("states", [2, 3, 6])
def test_what_is_said_of_a_puzzle_is_true(service, states):
    rng, unsolvable = random.Random(states), 0
    for _ in range(40):
        fields = {
            "rows": 2,
            "cols": 2 + (states < 6),
            "states": states,
            "pattern": rng.choice(["plus", "x"]),
        }
        fields["grid"] = [rng.choices(range(states), k=fields["cols"]) for _ in range(2)]
        puzzle = Puzzle("grid", fields)
        text = service.ask("grid/solve", **fields, explain=True)["explanation"]
        fewest = puzzle.distances().get(puzzle.targets[0])
        assert (claimed(text, r"solved in (\d+)") or (0 if "already" in text else None,)) == (
            fewest,
        )
        if fewest is not None:
            continue
        named = re.findall(r"row (\d), column (\d)(?: with weight (\d))?", text)
        weights = {int(r) * fields["cols"] + int(c): int(w or 1) for r, c, w in named}
        assert claimed(text, r"the (\d+) marked") == (len(weights),)
        assert all(
            sum(weights.get(light, 0) for light in reach) % states == 0 for reach in puzzle.buttons
        )
        total = sum(weight * puzzle.start[light] for light, weight in weights.items())
        assert claimed(text, r"(?:But|change by) (\d+) ") == (
            total if states == 2 else -total % states,
        )
        unsolvable += 1
    assert unsolvable > 5
