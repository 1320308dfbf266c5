"""Wiring and boards as players write them: matrices, observations, names, and counting from 1."""

import json
import urllib.parse
import xml.etree.ElementTree as ElementTree

import pytest

import contract
from command_line import run

# Five levers and five gates. Only the first, second and fourth lever together open them all.
GATES = list("ABCDE")
LEVERS = {"red": "AB", "green": "BCD", "blue": "CE", "white": "DE", "black": "E"}
REACH = {lever: list(gates) for lever, gates in LEVERS.items()}
NUMBERED = [[GATES.index(gate) for gate in gates] for gates in LEVERS.values()]
FROM_ONE = [[light + 1 for light in lights] for lights in NUMBERED]
ROWS = ["11000", "01110", "00101", "00011", "00001"]
MATRIX = [[int(step) for step in row] for row in ROWS]
START = {"A": 0, "B": 1, "C": 0, "D": 1, "E": 0}
NAMED = {"state": START, "target": "on", "buttons": REACH}
GRID = {"rows": 2, "cols": 2}
PULLS, PULLED = [1, 1, 0, 1, 0], ["red", "green", "white"]


def as_words(fields):
    return {k: v if isinstance(v, str) else json.dumps(v) for k, v in fields.items()}


@pytest.fixture(params=["body", "query", "command line"])
def ask(request, service):
    """Asks in each of the three ways that a field can be given."""

    def in_body(route, **fields):
        contract.check_request(f"/v1/{route}", fields)
        return service.ask(route, **fields)

    def in_query(route, **fields):
        reply = service.post(f"/v1/{route}?{urllib.parse.urlencode(as_words(fields))}", "")
        assert reply.status == 200, reply.text
        return reply.json

    def in_words(route, **fields):
        words = [f"{name}={value}" for name, value in as_words(fields).items()]
        status, printed, complaints = run("--json", *route.split("/"), *words)
        assert status < 2 and complaints == ""
        return json.loads(printed)

    return {"body": in_body, "query": in_query, "command line": in_words}[request.param]


@pytest.mark.parametrize(
    "wiring, moves",
    [
        ({"buttons": NUMBERED}, [0, 1, 3]),
        ({"buttons": NUMBERED, "count_from": 0}, [0, 1, 3]),
        ({"buttons": FROM_ONE, "count_from": 1}, [1, 2, 4]),
        ({"matrix": MATRIX}, [0, 1, 3]),
        ({"matrix": ROWS, "count_from": 1}, [1, 2, 4]),
        ({"matrix": dict(zip(LEVERS, ROWS))}, PULLED),
        ({"buttons": dict(zip(LEVERS, NUMBERED))}, PULLED),
        ({"buttons": list(REACH.values()), "lights": GATES}, [0, 1, 3]),
        ({"buttons": REACH, "lights": GATES}, PULLED),
        ({"buttons": REACH}, PULLED),
        ({"buttons": REACH, "state": START}, PULLED),
        ({"buttons": {lever: dict.fromkeys(REACH[lever], 1) for lever in REACH}}, PULLED),
        ({"buttons": {lever: [[gate, 1] for gate in REACH[lever]] for lever in REACH}}, PULLED),
        ({"observed": ["00000", "11000", "10110", "10011", "10000", "10001"]}, [0, 1, 3]),
    ],
    ids=str,
)
def test_every_way_to_write_the_levers(ask, wiring, moves):
    puzzle = {"state": "01010", "target": "on", **wiring}
    answer = ask("graph/solve", **puzzle, moves=True)
    assert (answer["presses"], answer["moves"], answer["press_count"]) == (PULLS, moves, 3)
    checked = ask("graph/verify", **puzzle, moves=moves)
    assert checked["solves"] and checked["minimality"]["verdict"] == "minimal"
    assert ask("graph/analyze", **puzzle)["rank"] == 5


def test_a_matrix_has_steps(ask):
    answer = ask(
        "graph/solve", states=8, state=[3, 6, 1], matrix=[[1, -2, 0], [0, 1, 3], [-1, 0, 1]]
    )
    assert (answer["press_count"], answer["minimality"]["verdict"]) == (13, "minimal")


def test_a_matrix_has_a_row_for_each_button(ask):
    answer = ask("graph/solve", matrix=["110", "001"])
    assert (answer["lights"], answer["presses"]) == (3, [1, 1])


def test_play_goes_on_from_the_last_observation(ask):
    observed = ["0100", "1000", "1110", "1101", "1100"]
    assert ask("graph/solve", observed=observed, target="on")["presses"] == [0, 0, 1, 0]


def test_observed_dials_wrap(service):
    answer = service.ask("graph/analyze", states=4, observed=[[3, 0], [0, 3], [0, 1]], layout=True)
    assert answer["layout"]["buttons"] == [[0, [1, 3]], [[1, 2]]]


@pytest.mark.parametrize(
    "fields, names",
    [
        ({"lights": ["c", "b", "a"], "state": {"a": 1, "b": 0, "c": 0}}, ["c", "b", "a"]),
        ({"state": {"a": 1, "b": 0, "c": 0}}, ["a", "b", "c"]),
        ({"lit": ["a"]}, ["b", "a", "c"]),
    ],
)
def test_the_order_of_names(service, fields, names):
    checked = service.ask("graph/verify", buttons={"x": ["b", "a"], "y": ["c"]}, moves=[], **fields)
    assert (checked["light_names"], checked["button_names"]) == (names, ["x", "y"])
    assert checked["result"] == [int(name == "a") for name in names]


def test_a_reply_has_names_only_where_the_request_has(service):
    assert not {"light_names", "button_names"} & set(service.ask("graph/solve", matrix=ROWS))
    assert "light_names" not in service.ask("graph/solve", matrix=dict(zip(LEVERS, ROWS)))
    assert "button_names" not in service.ask("graph/solve", matrix=ROWS, lights=GATES)


def test_the_buttons_of_edges_share_their_lights_names(ask):
    answer = ask("graph/solve", edges=[["hall", "stairs"], ["stairs", "attic"]], moves=True)
    assert answer["moves"] == ["stairs"]
    assert answer["light_names"] == answer["button_names"] == ["hall", "stairs", "attic"]


def test_the_buttons_of_a_shape_share_their_lights_names(service):
    shape = {"kind": "box", "sides": [3]}
    assert service.ask("graph/solve", shape=shape, lights=list("xyz"), moves=True)["moves"] == ["y"]


def test_targets_costs_and_presses_by_name(ask):
    puzzle = {"state": {"A": 1, "B": 1}, "buttons": {"both": ["A", "B"], "a": ["A"], "b": ["B"]}}
    cheapest = ask("graph/solve", **puzzle, costs={"both": 5}, moves=True)
    assert (cheapest["moves"], cheapest["cost"]) == (["a", "b"], 2)
    assert ask("graph/solve", **puzzle, target={"B": 1, "A": 0}, moves=True)["moves"] == ["a"]
    assert ask("graph/solve", **puzzle, costs={"both": 5}, ignored=["A"])["presses"] == [0, 0, 1]
    checked = ask("graph/verify", **puzzle, presses={"b": 1, "a": 1})
    assert (checked["solves"], checked["shorter"]) == (True, [1, 0, 0])


def test_a_name_that_is_a_number_is_still_a_name(service):
    answer = service.ask(
        "graph/solve", state={"2": 1, "1": 0}, buttons={"1": ["1"], "0": ["2"]}, moves=True
    )
    assert answer["moves"] == ["0"]


@pytest.mark.parametrize("first", [0, 1])
def test_counting_on_a_ring(ask, first):
    line = {"k": 3, "wrap": False, "count_from": first}
    moves = [first, first + 4, first + 5]
    assert ask("ring/solve", state="00010110", moves=True, **line)["moves"] == moves
    assert ask("ring/verify", state="00010110", moves=moves, **line)["solves"]
    assert ask("ring/solve", state="0001", ignored=[first + 3], target="on", **line)["solvable"]


@pytest.mark.parametrize("first", [0, 1])
def test_counting_on_a_grid(ask, first):
    def at(*cells):
        return [[row + first, col + first] for row, col in cells]

    rules = {"holes": at((0, 0)), "locked": at((2, 2)), "ignored": at((2, 0))}
    puzzle = {"rows": 3, "cols": 3, "count_from": first, **rules}
    answer = ask("grid/solve", **puzzle, lit=at((0, 1), (0, 2), (1, 2), (2, 0)), moves=True)
    assert answer["moves"] == at((0, 2))
    assert ask("grid/verify", **puzzle, scramble=at((1, 2)), moves=at((1, 2)))["solves"]


@pytest.mark.parametrize("first", [0, 1])
def test_text_and_explanations_count_as_the_request_did(service, first):
    puzzle = {"matrix": ["1100", "0001"], "count_from": first}
    stuck = service.ask("graph/solve", **puzzle, state="0010", explain=True)["explanation"]
    assert f"light {first + 2}" in stuck.lower()
    text = service.post("/v1/graph/solve?output=text", {**puzzle, "state": "0001"}).text
    assert f"counting from {first}: {first + 1}\n" in text


@pytest.mark.parametrize(
    "board",
    [
        {"grid": "101/010/011"},
        {"rows": 3, "cols": 3, "lit": [[0, 0], [0, 2], [1, 1], [2, 1], [2, 2]]},
        {"rows": 3, "cols": 3, "lit": [[1, 1], [1, 3], [2, 2], [3, 2], [3, 3]], "count_from": 1},
    ],
    ids=str,
)
def test_a_board_as_its_lit_cells(ask, board):
    assert ask("grid/solve", **board)["press_count"] == 4
    assert ask("grid/verify", **board, moves=[], format="strings")["result"] == [
        "101",
        "010",
        "011",
    ]


@pytest.mark.parametrize(
    "family, fields, start",
    [
        ("grid", {**GRID, "lit": []}, [[0, 0], [0, 0]]),
        ("grid", {**GRID, "scramble": [[0, 0]]}, [[1, 1], [1, 0]]),
        ("grid", {**GRID, "scramble": [[0, 0]], "target": "on"}, [[0, 0], [0, 1]]),
        (
            "grid",
            {**GRID, "scramble": [[0, 0]] * 2, "target": "01/20", "states": 3},
            [[2, 0], [1, 0]],
        ),
        ("grid", {**GRID, "scramble": [[0, 0]], "target": "uniform"}, [[1, 1], [1, 0]]),
        ("ring", {"n": 4, "k": 2, "lit": [3]}, [0, 0, 0, 1]),
        ("ring", {"n": 4, "k": 2, "scramble": [4], "count_from": 1}, [0, 1, 1, 0]),
        ("graph", {"matrix": ROWS, "lit": [1, 3]}, [0, 1, 0, 1, 0]),
        ("graph", {"buttons": REACH, "lit": ["D", "B"]}, [0, 1, 0, 1, 0]),
        ("graph", {"buttons": REACH, "scramble": PULLED, "target": "on"}, [0, 1, 0, 1, 0]),
    ],
    ids=str,
)
def test_lit_and_scramble_stand_for_the_board(ask, family, fields, start):
    assert ask(f"{family}/verify", **fields, moves=[])["result"] == start


@pytest.mark.parametrize("state, target", [([4, 1, 2], 2), ("412", "222"), ([4, 1, 2], [2, 2, 2])])
def test_dials_valued_from_one(ask, state, target):
    answer = ask(
        "graph/solve", symbols="1234", state=state, target=target, matrix=["100", "010", "001"]
    )
    assert answer["presses"] == [2, 1, 0]


@pytest.mark.parametrize(
    "rules",
    [
        {"buttons": REACH},
        {"buttons": REACH, "ignored": ["E"], "costs": {"red": 2}},
        {"buttons": FROM_ONE, "lights": 5, "count_from": 1, "ignored": [5]},
        {"matrix": dict(zip(LEVERS, MATRIX)), "count_from": 1, "states": 5, "reversible": True},
        {
            "matrix": MATRIX,
            "lights": GATES,
            "states": 5,
            "target": 2,
            "reversible": True,
            "play": "stops",
        },
        {"edges": [["a", "b"], ["b", "c"], ["c", "d"]], "play": "lit_only"},
        {"edges": [[1, 2], [2, 3], [3, 4]], "lights": 4, "count_from": 1},
        {"n": 7, "k": 2, "states": 3, "count_from": 1, "ignored": [7], "reversible": True},
        {"rows": 3, "cols": 3, "count_from": 1, "holes": [[3, 3]], "locked": [[1, 1]]},
    ],
    ids=str,
)
def test_a_level_keeps_its_notation(service, rules):
    family = "grid" if "rows" in rules else "ring" if "k" in rules else "graph"
    level = service.ask(f"{family}/generate", **rules, press_count=2, seed=1, moves=True)
    for field in "count_from", "reversible", "play":
        assert level["puzzle"].get(field) == rules.get(field)
    answer = service.ask(f"{family}/solve", **level["puzzle"], moves=True)
    assert answer["press_count"] == 2
    original = service.ask(f"{family}/analyze", **rules)
    for field in "light_names", "button_names":
        assert answer.get(field) == original.get(field)
    start = {k: v for k, v in level["puzzle"].items() if k in ("grid", "state")}
    for reply in level, answer:
        line = {k: v for k, v in reply.items() if k in ("moves", "turns")}
        assert service.ask(f"{family}/verify", **rules, **start, **line)["solves"]
    assert service.ask(f"{family}/verify", **level)["solves"]


AWKWARD_NAMES = [
    'the "big" one\\',
    "<script>alert(1)</script>",
    "R&D &amp; ]]>",
    "%s%n",
    "a/b~c",
    "Drehrad Süd 北 🔒",
    "é" * 50,
]


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_stay_text(service, name):
    puzzle = {"state": {name: 1, "other": 0}, "buttons": {name: [name]}}
    answer = service.ask("graph/solve", **puzzle, moves=True)
    assert answer["moves"] == answer["button_names"] == answer["light_names"][:1] == [name]
    assert name in service.post("/v1/graph/solve?output=text", puzzle).text

    picture = ElementTree.fromstring(service.post("/v1/graph/solve?output=svg", puzzle).body)
    assert name in "".join(picture.itertext())
    assert not [part for part in picture.iter() if part.tag.endswith("script")]

    stuck = {**puzzle, "buttons": {name: ["other"]}, "explain": True}
    assert name in service.ask("graph/solve", **stuck)["explanation"]
    level = service.ask("graph/generate", buttons=puzzle["buttons"], seed=1)
    assert service.ask("graph/solve", **level["puzzle"])["light_names"] == [name]


@pytest.mark.parametrize("output", ["text", "svg"])
@pytest.mark.parametrize("mark", ["\u202e", "\u2067", "\uffff"], ids=ascii)
def test_a_name_cannot_reorder_or_break_the_page(service, output, mark):
    name = f"a{mark}b"
    for reach in name, "other":
        puzzle = {"state": {name: 1, "other": 0}, "buttons": {name: [reach]}, "explain": True}
        assert service.ask("graph/solve", **puzzle)["button_names"] == [name]
        reply = service.post(f"/v1/graph/solve?output={output}", puzzle)
        assert reply.status == 200
        if output == "svg":
            ElementTree.fromstring(reply.body)
        assert mark == "\uffff" or mark not in reply.text


TWO = {"matrix": ["10", "01"]}
DIALS = {**TWO, "states": 4}

# The route, the request, the pointer, and the fields or names that the detail must mention.
MISTAKES = {
    "invalid_value": [
        ("graph/solve", {**TWO, "lights": ["A", "A"]}, "/lights/1", "A"),
        ("graph/solve", {**TWO, "lights": ["A", ""]}, "/lights/1", ""),
        ("graph/solve", {**TWO, "lights": ["A", 2]}, "/lights/1", ""),
        ("graph/solve", {**TWO, "lights": ["A", "B\n"]}, "/lights/1", ""),
        ("graph/solve", {**TWO, "lights": ["A", "\x1b[2J"]}, "/lights/1", ""),
        ("graph/solve", {**TWO, "lights": ["A", "\x9b2J"]}, "/lights/1", ""),
        ("graph/solve", {**TWO, "lights": ["A", "é" * 50 + "e"]}, "/lights/1", "bytes"),
        ("graph/solve", {**NAMED, "buttons": {"red": ["A", "Z"]}}, "/buttons/red/1", "Z"),
        ("graph/solve", {**NAMED, "buttons": {"red": {"Z": 1}}}, "/buttons/red/Z", "Z"),
        ("graph/solve", {**NAMED, "buttons": {"a/b~": ["Z"]}}, "/buttons/a~1b~0/0", "Z"),
        ("graph/solve", {**NAMED, "buttons": {"red": ["A", "A"]}}, "/buttons/red/1", ""),
        ("graph/solve", {**NAMED, "lights": GATES, "state": {**START, "Z": 1}}, "/state/Z", "Z"),
        ("graph/solve", {**NAMED, "state": {**START, "C": 2}}, "/state/C", ""),
        ("graph/solve", {**NAMED, "target": {**START, "Z": 1}}, "/target/Z", "Z"),
        ("graph/solve", {**NAMED, "costs": {"pink": 1}}, "/costs/pink", "pink"),
        ("graph/solve", {**NAMED, "ignored": ["A", "Z"]}, "/ignored/1", "Z"),
        ("graph/solve", {"lights": GATES, "edges": [["A", "Z"]]}, "/edges/0/1", "Z"),
        ("graph/solve", {"buttons": REACH, "lit": ["Z"]}, "/lit/0", "Z"),
        ("graph/solve", {"buttons": REACH, "scramble": ["red", "A"]}, "/scramble/1", "A"),
        ("graph/verify", {**NAMED, "moves": ["red", "pink"]}, "/moves/1", "pink"),
        ("graph/verify", {**NAMED, "presses": {"pink": 1}}, "/presses/pink", "pink"),
        ("graph/solve", {"matrix": [[1, 0], [0, 0.5]]}, "/matrix/1/1", ""),
        ("graph/solve", {"matrix": []}, "/matrix", ""),
        ("graph/solve", {"observed": ["01"]}, "/observed", ""),
        ("graph/solve", {"observed": [[0, 1], [0, 2]]}, "/observed/1/1", ""),
        ("graph/solve", {**TWO, "count_from": 2}, "/count_from", ""),
        (
            "graph/solve",
            {"state": "010", "buttons": [[1, 1, 0], [0, 1, 1]]},
            "/buttons/0/1",
            "matrix",
        ),
        ("graph/solve", {"state": "01010", "buttons": FROM_ONE}, "/buttons/2/1", "count_from"),
        (
            "graph/solve",
            {"state": "01", "buttons": [[0, 1]], "count_from": 1},
            "/buttons/0/0",
            "count_from",
        ),
        ("graph/solve", {"state": "01", "edges": [[1, 2]]}, "/edges/0/1", "count_from"),
        ("graph/verify", {**TWO, "moves": [1, 2]}, "/moves/1", "count_from"),
        ("ring/verify", {"n": 4, "k": 2, "moves": [0], "count_from": 1}, "/moves/0", "count_from"),
        ("ring/solve", {"n": 4, "k": 2, "lit": [4]}, "/lit/0", "count_from"),
        ("grid/solve", {**GRID, "lit": [[1, 1], [2, 2]]}, "/lit/1", "count_from"),
        ("grid/solve", {**GRID, "holes": [[0, 1]], "count_from": 1}, "/holes/0", "count_from"),
        ("grid/solve", {**GRID, "lit": [[0, 1]], "holes": [[0, 1]]}, "/lit/0", ""),
        ("grid/solve", {**GRID, "scramble": [[0, 1]], "locked": [[0, 1]]}, "/scramble/0", ""),
        ("graph/solve", {**DIALS, "state": [1, 4]}, "/state/1", "symbols"),
        ("graph/solve", {**DIALS, "state": "14"}, "/state/1", "symbols"),
        ("graph/solve", {**DIALS, "target": 4}, "/target", "symbols"),
        ("graph/solve", {**TWO, "symbols": "1234", "state": [1, 0]}, "/state/1", ""),
        ("graph/solve", {**DIALS, "state": [1, -1]}, "/state/1", "reversible"),
        ("graph/solve", '{"buttons":{"red":["A"],"red":["B"]}}', "/buttons/red", "red"),
        ("graph/solve", '{"state":{"A":1,"A":0},"buttons":[["A"]]}', "/state/A", "A"),
        ("graph/solve", '{"buttons":{"red":["A"]},"costs":{"red":1,"red":2}}', "/costs/red", "red"),
    ],
    "ragged_rows": [
        ("graph/solve", {"matrix": [[1, 0, 0], [0, 1]]}, "/matrix/1", ""),
        ("graph/solve", {"matrix": ["10", "01", "011"]}, "/matrix/2", ""),
        ("graph/solve", {"matrix": {"red": "10", "blue": "1"}}, "/matrix/blue", ""),
    ],
    "missing_field": [
        ("graph/solve", {**NAMED, "lights": GATES, "state": {"A": 1}}, "/state/B", ""),
        ("graph/solve", {**NAMED, "target": {"A": 1}}, "/target/B", ""),
        ("grid/solve", {"lit": [[0, 0]]}, "/rows", ""),
    ],
    "conflicting_fields": [
        ("graph/solve", {"observed": ["010", "110", "11"]}, "/observed/2", ""),
        ("graph/solve", {**TWO, "buttons": [[0]]}, "/matrix", "matrix buttons"),
        ("graph/solve", {**TWO, "edges": [[0, 1]]}, "/edges", "matrix edges"),
        ("graph/solve", {**TWO, "observed": ["00", "01"]}, "/observed", "matrix observed"),
        ("graph/solve", {**TWO, "self": False}, "/self", "matrix"),
        ("graph/solve", {**TWO, "lights": 3}, "/matrix/0", ""),
        ("graph/solve", {**TWO, "lights": GATES}, "/matrix/0", ""),
        ("graph/solve", {**TWO, "state": "010"}, "/state", ""),
        ("graph/solve", {**TWO, "state": "01", "lit": [0]}, "/lit", "lit state"),
        ("graph/solve", {**TWO, "state": "01", "scramble": [0]}, "/scramble", "scramble state"),
        ("graph/solve", {**TWO, "lit": [0], "scramble": [0]}, "/scramble", "scramble lit"),
        ("grid/solve", {"grid": "01/10", "lit": [[0, 0]]}, "/lit", "lit grid"),
    ],
}


@pytest.mark.parametrize(
    "code, route, body, pointer, mentions",
    [(code, *mistake) for code, mistakes in MISTAKES.items() for mistake in mistakes],
    ids=ascii,
)
def test_mistakes(service, code, route, body, pointer, mentions):
    problem = service.post(f"/v1/{route}", body).json
    assert (problem.get("code"), problem.get("pointer")) == (code, pointer), problem
    assert [word for word in mentions.split() if word not in problem["detail"]] == [], problem


def test_an_unknown_name_cannot_drive_a_terminal():
    status, _, complaints = run(
        "graph", "solve", "-", given=json.dumps({**NAMED, "ignored": ["\x1b[2J"]})
    )
    assert status == 2 and complaints and "\x1b" not in complaints
