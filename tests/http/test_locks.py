"""Dials that turn both ways, and sliders that stop at their ends."""

import collections
import itertools
import random
import re

import pytest

DIALS = {"states": 8, "state": [1, 3, 1], "buttons": [[0, 1], [1, 2], [2]]}
SLIDING = {"reversible": True, "play": "stops"}
MATRIX = [[1, -1, 0], [0, 1, 1], [0, 0, 1]]
LOCK = {"states": 7, "state": [0, 0, 6], "target": 3, "matrix": MATRIX, **SLIDING}


def neighbours(lock, lights):
    """Each legal move, as a button and a turn, with the lights that it leaves."""
    for button, steps in enumerate(lock["matrix"]):
        for turn in (1, -1) if lock["reversible"] else (1,):
            after = tuple(light + turn * step for light, step in zip(lights, steps))
            wrapped = tuple(light % lock["states"] for light in after)
            if lock["play"] == "free" or after == wrapped:
                yield (button, turn), wrapped


def breadth_first(lock, start):
    """The fewest moves to the target, and the fewest runs of one button among those; or None."""
    layer, seen = {(tuple(start), None): 0}, set()
    for length in itertools.count():
        if runs := [n for (lights, _), n in layer.items() if list(lights) == lock["target"]]:
            return length, min(runs)
        if not layer:
            return None
        seen |= {lights for lights, _ in layer}
        earlier, layer = layer, {}
        for (lights, last), n in earlier.items():
            for (button, _), after in neighbours(lock, lights):
                if after not in seen:
                    changes = n + (button != last)
                    layer[after, button] = min(changes, layer.get((after, button), changes))


def play(lock, moves, turns):
    lights = tuple(lock["state"])
    for move in zip(moves, turns or [1] * len(moves), strict=True):
        lights = dict(neighbours(lock, lights))[move]
    return list(lights)


def count_runs(moves):
    return len(list(itertools.groupby(moves)))


def random_lock(rng, reversible, rule):
    lights, states = rng.randint(1, 3), rng.randint(3, 6)
    steps = [-2, -1, -1, 0, 0, 0, 1, 1, 1, 2]
    return {
        "states": states,
        "matrix": [rng.choices(steps, k=lights) for _ in range(rng.randint(lights, 4))],
        "state": rng.choices(range(states), k=lights),
        "target": rng.choices(range(states), k=lights),
        "reversible": reversible,
        "play": rule,
    }


def test_dials_turn_the_shorter_way(service):
    assert service.ask("graph/solve", **DIALS)["press_count"] == 14
    answer = service.ask("graph/solve", **DIALS, reversible=True, moves=True)
    assert (answer["presses"], answer["press_count"]) == ([7, 6, 1], 4)
    assert (answer["moves"], answer["turns"]) == ([0, 1, 1, 2], [-1, -1, -1, 1])


def test_turns_come_only_with_reversible_moves(service):
    assert "turns" not in service.ask("graph/solve", **DIALS, moves=True)
    assert "turns" not in service.ask("graph/solve", **DIALS, reversible=True)


@pytest.mark.parametrize(
    "family, puzzle, moves",
    [
        ("grid", {"grid": "010/111/010"}, [[1, 1]]),
        ("ring", {"state": "01100", "k": 2, "target": "off"}, [1]),
        ("graph", {"state": [-4, 1], "buttons": [[0, 1]]}, [0]),
    ],
)
def test_every_family_turns_backwards(service, family, puzzle, moves):
    puzzle = {**puzzle, "states": 5, "reversible": True}
    answer = service.ask(f"{family}/solve", **puzzle, moves=True)
    assert (answer["press_count"], answer["moves"], answer["turns"]) == (1, moves, [-1])
    assert service.ask(f"{family}/verify", **puzzle, presses=answer["presses"])["press_count"] == 1
    the_long_way = service.ask(f"{family}/verify", **puzzle, moves=moves * 4)
    assert the_long_way["solves"] and the_long_way["minimality"]["verdict"] == "not_minimal"


def test_a_scramble_has_turns_unless_there_are_moves(service):
    dial = {"states": 8, "matrix": [[1]], "reversible": True, "scramble": [0, 0]}
    assert service.ask("graph/solve", **dial, turns=[-1, -1])["presses"] == [2]
    assert service.ask("graph/verify", **dial, moves=[0, 0], turns=[-1, -1])["solves"]


def test_a_lock_takes_few_runs(service):
    answer = service.ask("graph/solve", **LOCK)
    assert (answer["press_count"], answer["minimality"]["verdict"]) == (18, "minimal")
    assert (count_runs(answer["moves"]), answer["blame"]) == (4, None)
    assert play(LOCK, answer["moves"], answer["turns"]) == [3, 3, 3]


@pytest.mark.parametrize(
    "notation, names",
    [
        ({}, ["button 0", "button 1", "button 2"]),
        ({"count_from": 1}, ["button 1", "button 2", "button 3"]),
        (
            {"matrix": {f"plate {i}": row for i, row in zip("abc", MATRIX)}},
            ["plate a", "plate b", "plate c"],
        ),
    ],
)
def test_text_lists_a_line_as_runs(service, notation, names):
    text = service.post("/v1/graph/solve?output=text", {**LOCK, **notation}).text
    runs = re.findall(r"((?:button|plate) \w) (left|right)(?: ×(\d+))?", text)
    line = [
        (names.index(name), 1 if way == "right" else -1)
        for name, way, n in runs
        for _ in range(int(n or 1))
    ]
    assert (len(runs), len(line)) == (4, 18)
    assert play(LOCK, *zip(*line)) == [3, 3, 3]


def test_verify_stops_at_an_illegal_move(service):
    checked = service.ask("graph/verify", **LOCK, moves=[2, 1, 1, 0], turns=[-1, 1, 1, 1])
    assert (checked["solves"], checked["illegal_move"], checked["result"]) == (False, 2, [0, 1, 6])


def test_verify_shortens_a_line(service):
    best = service.ask("graph/solve", **LOCK)
    detour = {"moves": best["moves"] + [2, 2], "turns": best["turns"] + [1, -1]}
    checked = service.ask("graph/verify", **LOCK, **detour)
    assert (checked["press_count"], checked["minimality"]["verdict"]) == (20, "not_minimal")
    assert len(checked["shorter_moves"]) == 18
    assert play(LOCK, checked["shorter_moves"], checked["shorter_turns"]) == [3, 3, 3]


@pytest.mark.parametrize(
    "matrix, state, target, blame",
    [
        ([[1, 1]], [0, 1], [1, 1], "counts"),
        ([[2]], [0], [1], "counts"),  # two presses would do, if the light could wrap
        ([[1, -1], [1, -2]], [0, 0], [0, 1], "stops"),
    ],
)
def test_an_unsolvable_lock_says_what_is_to_blame(service, matrix, state, target, blame):
    lock = {"states": 3, "matrix": matrix, "state": state, "target": target, **SLIDING}
    answer = service.ask("graph/solve", **lock)
    assert (answer["solvable"], answer["blame"], answer["moves"]) == (False, blame, None)


def test_only_stops_are_given_blame(service):
    for rule in "free", "lit_only":
        assert "blame" not in service.ask("grid/solve", grid="10", play=rule)


RULES = [(True, "free"), (True, "stops"), (False, "stops")]


@pytest.mark.parametrize("reversible, rule", RULES)
def test_solve_agrees_with_a_plain_search(service, reversible, rule):
    rng, outcomes = random.Random(1), set()
    for _ in range(120):
        lock = random_lock(rng, reversible, rule)
        best, answer = breadth_first(lock, lock["state"]), service.ask(
            "graph/solve", **lock, moves=True
        )
        outcomes.add(answer["solvable"])
        assert answer["solvable"] == (best is not None), lock
        if best:
            line = {k: v for k, v in answer.items() if k in ("moves", "turns")}
            assert (answer["press_count"], answer["minimality"]["verdict"]) == (
                best[0],
                "minimal",
            ), lock
            assert play(lock, line["moves"], line.get("turns")) == lock["target"], lock
            assert rule == "free" or count_runs(line["moves"]) == best[1], lock
            assert (
                service.ask("graph/verify", **lock, **line)["minimality"]["verdict"] == "minimal"
            ), lock
    assert outcomes == {True, False}


@pytest.mark.parametrize("reversible, rule", RULES)
def test_analyze_and_generate_agree_with_a_plain_search(service, reversible, rule):
    rng = random.Random(2)
    for _ in range(8):
        lock = random_lock(rng, reversible, rule)
        starts = itertools.product(range(lock["states"]), repeat=len(lock.pop("state")))
        found = collections.Counter(
            best[0] for start in starts if (best := breadth_first(lock, start))
        )
        analysis = service.ask("graph/analyze", **lock, distances=True)
        assert analysis["distances"] == [str(found[length]) for length in sorted(found)], lock
        level = service.ask("graph/generate", **lock, press_count=max(found), seed=1)
        assert breadth_first(lock, level["puzzle"]["state"])[0] == max(found), lock


def test_generate_refuses_more_states_than_it_can_chart(service):
    limits = service.get("/v1/info").json["limits"]
    assert (limits["max_charted_states"], limits["max_name_bytes"]) == (2**25, 100)
    problem = service.post("/v1/ring/generate", {"n": 9, "k": 2, "states": 7, **SLIDING}).json
    assert (problem["code"], problem["limit"]) == ("too_large", 2**25)


@pytest.mark.parametrize(
    "route, body, code, pointer",
    [
        ("solve", {**LOCK, "state": [0, -1, 0]}, "invalid_value", "/state/1"),
        ("solve", {**LOCK, "target": -1}, "invalid_value", "/target"),
        ("solve", {**DIALS, "reversible": "yes"}, "invalid_value", "/reversible"),
        ("solve", {**DIALS, "reversible": True, "turns": [1]}, "conflicting_fields", "/turns"),
        ("verify", {**LOCK, "moves": [2, 2], "turns": [-1, 0]}, "invalid_value", "/turns/1"),
        ("verify", {**LOCK, "moves": [2, 2], "turns": [-1]}, "conflicting_fields", "/turns"),
        ("verify", {**DIALS, "moves": [0], "turns": [-1]}, "invalid_value", "/turns/0"),
        ("verify", {**LOCK, "presses": [3, 6, 5]}, "invalid_value", "/presses"),
        (
            "solve",
            {"states": 3, "matrix": [[1]], "scramble": [0] * 3, **SLIDING},
            "invalid_value",
            "/scramble/2",
        ),
    ],
    ids=str,
)
def test_mistakes(service, route, body, code, pointer):
    problem = service.post(f"/v1/graph/{route}", body).json
    assert (problem.get("code"), problem.get("pointer")) == (code, pointer), problem
