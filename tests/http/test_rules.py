"""Costs, ignored lights, steps, tiles, twisted edges, named shapes and lit-only play, as sent.
tests/core/test_rules.c compares every mix of them with a search of all states."""

import collections
import json
import math
import random
import re
import urllib.parse

import pytest

import figures
from rules import Puzzle, flat
from service import ROOT

SHAPES = [
    *[
        {"kind": kind, "side": n}
        for kind in ("hexagon", "triangle", "cube_surface")
        for n in (1, 2, 4)
    ],
    *[
        {"kind": "box", "sides": s, "wrap": w}
        for s in ([4], [3, 1, 2], [2, 3, 4, 3])
        for w in (False, True)
    ],
    {"kind": "icosahedron"},
]
LIT = {"play": "lit_only"}


def buttons_of(service, family, **fields):
    return service.ask(f"{family}/analyze", **fields, layout=True)["layout"]["buttons"]


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_a_shape_is_wired_as_its_geometry_says(service, shape):
    around = figures.neighbours(shape)
    layout = service.ask("graph/analyze", shape=shape, self=False, layout=True)["layout"]
    assert list(map(set, layout["buttons"])) == around
    assert buttons_of(service, "graph", shape=shape) == [
        sorted({i, *a}) for i, a in enumerate(around)
    ]
    for i, here in enumerate(layout["positions"]):
        near = {j for j, there in enumerate(layout["positions"]) if math.dist(here, there) < 1.01}
        assert near - {i} <= around[i] and layout["positions"].count(here) == 1


def test_known_answers(service):
    line = {"k": 3, "anchor": "center", "wrap": False, "overhang": "clip", "target": "off"}
    assert service.ask("ring/solve", state="00111001101100000000", **line)["press_count"] == 3
    cube = service.ask("graph/analyze", shape={"kind": "cube_surface", "side": 3})
    assert cube["reachable_states"]["power"] == "2^48"
    assert service.ask("graph/analyze", shape={"kind": "icosahedron"}, self=False)["all_reachable"]
    triangles = [
        service.ask("graph/analyze", shape={"kind": "triangle", "side": n}) for n in range(1, 12)
    ]
    assert [n for n, t in enumerate(triangles, 1) if t["nullity"] == 0] == [1, 3, 4, 7, 8, 9, 11]
    board = "00111/10010/01000/01000/10000"
    assert [service.ask("grid/solve", grid=board, **play)["press_count"] for play in ({}, LIT)] == [
        3,
        5,
    ]
    assert (
        service.ask("graph/analyze", shape={"kind": "box", "sides": [22] * 3})["lights"] == 22**3
    )


@pytest.mark.parametrize(
    "wrap, reached",
    [("mobius", [0, 1, 4, 11]), ("klein", [0, 1, 4, 8, 11]), ("projective", [0, 1, 4, 11])],
)
def test_the_corner_of_a_twisted_grid(service, wrap, reached):
    assert buttons_of(service, "grid", rows=3, cols=4, wrap=wrap)[0] == reached


def test_steps_and_tiles_reach_what_they_say(service):
    twice = {
        "rows": 1,
        "cols": 2,
        "states": 5,
        "wrap": "torus",
        "pattern": [[0, 1, -1], [0, -1, 2]],
    }
    assert buttons_of(service, "grid", **twice) == [[[1, 4]], [[0, 4]]]
    legend = {"é": "row_column", "_": "hole", "#": "locked", "1": [[0, 0]]}
    expected = [[0, 1, 3], [1], [], [0, 3, 4], [], [4, 5]]
    assert buttons_of(service, "grid", tiles=["é1_", ".#."], legend=legend) == expected


RULES = [
    (
        "grid",
        {
            "tiles": ['"\\.', "/?é"],
            "legend": {'"': "x", "\\": "hole", ".": [[0, 1, -2]], "/": "locked"},
            "states": 5,
        },
    ),
    (
        "grid",
        {
            "rows": 3,
            "cols": 4,
            "wrap": "projective",
            "costs": [[9, 0, 1000000, 3]] * 3,
            "ignored": [[2, 3]],
            **LIT,
        },
    ),
    (
        "grid",
        {
            "rows": 2,
            "cols": 2,
            "target": [[None, 2], [1, 0]],
            "states": 3,
            "pattern": [[0, 0, 2], [1, 0]],
        },
    ),
    (
        "ring",
        {
            "n": 7,
            "k": 3,
            "wrap": False,
            "overhang": "clip",
            "costs": "1234567",
            "target": "?000000",
            **LIT,
        },
    ),
    (
        "graph",
        {"shape": {"kind": "box", "sides": [2, 3], "wrap": True}, "self": False, "ignored": [1]},
    ),
    (
        "graph",
        {"lights": 2, "states": 6, "buttons": [[[0, 2], 1], [[1, -3]], [0]], "costs": [5, 1, 2]},
    ),
]


@pytest.mark.parametrize("family, rules", RULES)
def test_a_level_carries_every_rule(service, family, rules):
    level = service.ask(f"{family}/generate", **rules, seed=1, press_count=2, moves=True)
    start = {key: level["puzzle"][key] for key in {"grid", "state"} & set(level["puzzle"])}
    answer = service.ask(f"{family}/solve", **level["puzzle"], moves=True)
    assert answer == service.ask(f"{family}/solve", **rules, **start, moves=True)
    assert (answer["press_count"], answer.get("cost")) == (2, level.get("cost"))
    assert ("cost" in answer) == ("costs" in rules)
    verdict = service.ask(f"{family}/verify", **level["puzzle"], moves=level["moves"])
    assert verdict["minimality"]["verdict"] == "minimal" and verdict.get("cost") == level.get(
        "cost"
    )
    texts = {k: v if isinstance(v, str) else json.dumps(v) for k, v in rules.items()}
    query = urllib.parse.urlencode({**texts, "moves": "true"})
    assert service.post(f"/v1/{family}/solve?{query}", start).json == answer


@pytest.mark.parametrize(
    "target, more",
    [
        ([[1, None], [0, None]], {}),
        (["1?", "0?"], {}),
        ("#?/.?", {}),
        ("+?/-?", {}),
        ("b?/a?", {"symbols": "ab"}),
        ("b?/a?", {"on": "b"}),
        ("1?/00", {"ignored": [[1, 1]]}),
    ],
)
def test_ways_to_ignore_lights_in_a_target(service, target, more):
    plain = service.ask("grid/solve", rows=2, cols=2, target="10/00", ignored=[[0, 1], [1, 1]])
    assert service.ask("grid/solve", rows=2, cols=2, target=target, **more) == plain
    assert plain["reachable_states"]["decimal"] == "4"


def test_a_question_mark_that_is_named_is_a_light(service):
    lit = service.ask("grid/solve", rows=2, cols=2, target="10/01")
    assert service.ask("grid/solve", rows=2, cols=2, target="?./.?", on="?") == lit


@pytest.mark.parametrize("costs", [["12", "34"], "12/34", "1 2\n3 4\n", ["1,2", [3, 4.0]]])
def test_ways_to_write_costs(service, costs):
    assert service.ask("grid/solve", rows=2, cols=2, costs=costs)["cost"] == 10


def test_large_costs_keep_a_classic_board_proved(service):
    rng = random.Random(39)
    costs = [[rng.randint(0, 10**6) for _ in range(39)] for _ in range(39)]
    plain = service.ask("grid/generate", rows=39, cols=39, seed=1)
    answer = service.ask("grid/solve", **plain["puzzle"], costs=costs, time_limit_ms=30000)
    paid, usual = (
        sum(map(math.prod, zip(flat(costs), flat(a["presses"])))) for a in (answer, plain)
    )
    assert answer["minimality"] == {"verdict": "minimal", "lower_bound": paid, "proof": "search"}
    assert paid == answer["cost"] < usual


def moves_to_off(puzzle):
    found, queue = {puzzle.targets[0]: 0}, collections.deque(puzzle.targets)
    while queue:
        state = queue.popleft()
        for button, reach in enumerate(puzzle.buttons):
            before = tuple(light ^ (i in reach) for i, light in enumerate(state))
            if before[button] and before not in found:
                found[before] = found[state] + 1
                queue.append(before)
    return found


def test_lit_only_proofs_hold_where_states_are_too_many_to_search(service):
    """A dark annex, walled off by holes, changes no answer."""
    truth = moves_to_off(Puzzle("grid", {"rows": 3, "cols": 4}))
    tally = collections.Counter(truth.values())
    analysis = service.ask("grid/analyze", rows=3, cols=4, distances=True, **LIT)
    assert analysis["distances"] == [str(tally[d]) for d in range(len(tally))]
    boards = sorted(truth, key=truth.get)[::-1][:: len(truth) // 300]
    grids = [[[*board[at : at + 4], *[0] * 7] for at in (0, 4, 8)] for board in boards]
    found = service.ask(
        "grid/solve", many=True, grid=grids, holes=[[r, 4] for r in range(3)], **LIT
    )
    answers = [
        (r["body"]["press_count"], r["body"]["minimality"]["verdict"]) for r in found["results"]
    ]
    assert answers == [(truth[board], "minimal") for board in boards]


def test_lit_only_verdicts(service):
    dark = service.ask("grid/solve", rows=9, cols=9, grid=["0" * 9] * 9, target="on", **LIT)
    assert (dark["solvable"], dark["certificate"], dark["moves"]) == (False, None, None)
    stopped = service.ask("grid/verify", grid="11/10", moves=[[0, 1], [0, 0], [1, 1]], **LIT)
    assert (stopped["solves"], stopped["illegal_move"], stopped["result"]) == (
        False,
        1,
        [[0, 0], [1, 1]],
    )
    large = service.ask("grid/analyze", rows=6, cols=6, **LIT)
    assert large["reachable_states"] is None and "too many lights" in large["uncounted"]
    most = service.ask("grid/analyze", rows=3, cols=3, target="100/000/000", **LIT)[
        "reachable_states"
    ]
    assert most == {"decimal": "511", "power": "7^1*73^1"}


TWO = {"rows": 2, "cols": 2}
ICOSAHEDRON = {"shape": {"kind": "icosahedron"}}


@pytest.mark.parametrize(
    "route, fields, code, pointer",
    [
        ("grid/solve", {**TWO, "costs": [[1, 1], [-1, 1]]}, "invalid_value", "/costs/1/0"),
        ("grid/solve", {**TWO, "costs": [[1, 1000001], [1, 1]]}, "invalid_value", "/costs/0/1"),
        ("grid/solve", {**TWO, "costs": ["1 -1", "1 1"]}, "invalid_value", "/costs/0/1"),
        ("grid/solve", {**TWO, "costs": [[1, 1], [1]]}, "conflicting_fields", "/costs/1"),
        (
            "grid/solve",
            {"rows": 16384, "cols": 16384, "format": "packed", "costs": [[1]]},
            "conflicting_fields",
            "/costs",
        ),
        ("ring/solve", {"n": 2, "k": 1, "costs": [1, 0.5]}, "invalid_value", "/costs/1"),
        (
            "grid/solve",
            {"grid": "11/11", "tiles": ["a"], "legend": {}},
            "conflicting_fields",
            "/tiles",
        ),
        ("grid/solve", {"tiles": ["aa", "a"], "legend": {}}, "conflicting_fields", "/tiles/1"),
        ("grid/solve", {"tiles": ["a"]}, "missing_field", "/legend"),
        ("grid/solve", {"tiles": ["a"], "legend": {"ab": "x"}}, "invalid_value", "/legend/ab"),
        (
            "grid/solve",
            {"tiles": ["a"], "legend": {"/": [[0, 0], [0, 0, 2]]}},
            "invalid_value",
            "/legend/~1/1",
        ),
        (
            "grid/solve",
            {"grid": "1", "tiles": ["a"], "legend": {"a": "hole"}},
            "invalid_value",
            "/grid/0/0",
        ),
        ("grid/solve", {**TWO, "pattern": [[0, 0, 1, 1]]}, "invalid_value", "/pattern/0"),
        (
            "grid/solve",
            {**TWO, "holes": [[1, 0]], "ignored": [[0, 0], [1, 0]]},
            "invalid_value",
            "/ignored/1",
        ),
        (
            "grid/solve",
            {**TWO, "holes": [[1, 0]], "target": "0?/?0"},
            "invalid_value",
            "/target/1/0",
        ),
        ("grid/solve", {**TWO, "target": ".?/?."}, "ambiguous_board", "/target/0/1"),
        ("grid/solve", {"grid": "0?/10"}, "invalid_text", "/grid/0/1"),
        ("ring/solve", {"n": 3, "k": 2, "ignored": [3]}, "invalid_value", "/ignored/0"),
        ("ring/solve", {"n": 3, "k": 2, "overhang": "clip"}, "conflicting_fields", "/overhang"),
        ("ring/solve", {"n": 10**6, "k": 10**5, "ignored": [0]}, "too_large", "/k"),
        ("ring/analyze", {"n": 10**6, "k": 10**5, "layout": True}, "too_large", "/layout"),
        ("graph/solve", {"shape": {"kind": "box", "sides": [2**40] * 3}}, "too_large", "/shape"),
        ("graph/solve", {"shape": {"kind": "hexagon", "side": 2**52}}, "too_large", "/shape"),
        ("graph/solve", {"shape": {"kind": "hexagon"}}, "missing_field", "/shape/side"),
        (
            "graph/solve",
            {"shape": {"kind": "hexagon", "side": 2, "wrap": True}},
            "unknown_field",
            "/shape/wrap",
        ),
        ("graph/solve", {**ICOSAHEDRON, "edges": []}, "conflicting_fields", "/shape"),
        ("graph/solve", {**ICOSAHEDRON, "state": "101"}, "conflicting_fields", "/state"),
        (
            "graph/solve",
            {"lights": 1, "buttons": [[0]], "self": False},
            "conflicting_fields",
            "/self",
        ),
        ("graph/solve", {"lights": 2, "buttons": [[0]], **LIT}, "invalid_value", "/play"),
        ("grid/solve", {**TWO, "states": 3, **LIT}, "invalid_value", "/play"),
        ("grid/solve", {"rows": 65, "cols": 65, **LIT}, "too_large", "/play"),
        ("grid/solve", {**TWO, "max_solutions": 2, **LIT}, "invalid_value", "/max_solutions"),
        ("grid/verify", {**TWO, "presses": "11/11", **LIT}, "invalid_value", "/presses"),
        (
            "grid/analyze",
            {"rows": 6, "cols": 6, "distances": True, **LIT},
            "too_large",
            "/distances",
        ),
    ],
)
def test_bad_rules_are_refused_with_their_pointer(service, route, fields, code, pointer):
    problem = service.post(f"/v1/{route}", fields).json
    assert (problem.get("code"), problem.get("pointer")) == (code, pointer), problem


GAMES = re.findall(
    r"^\| (.*?) \| `(\w+)` \| `(\{.*\})` \| (\S+) \|$", (ROOT / "docs/recipes.md").read_text(), re.M
)


def test_the_table_of_games(service):
    assert len(GAMES) >= 10
    for name, family, rules, reachable in GAMES:
        analysis = service.ask(f"{family}/analyze", **json.loads(rules))
        assert analysis["reachable_states"]["power"].replace("*", "·") == reachable, name
