"""Seeded random puzzles of every kind, against breadth-first search."""

import collections
import math
import random

import pytest

from rules import Puzzle, flat

FAMILIES = ["grid", "ring", "graph"]
MOST_LIGHTS = {2: 9, 3: 6, 4: 4, 6: 4, 8: 3, 9: 3, 12: 3}


def random_grid(rng, most):
    rows = rng.randint(1, 3)
    cols = rng.randint(1, most // rows)
    cells = [[row, col] for row in range(rows) for col in range(cols)]
    special = rng.sample(cells, rng.randint(0, len(cells) // 2))
    offsets = rng.sample([[down, right] for down in (-2, 0, 1) for right in (-1, 0, 3)], 3)
    return {
        "rows": rows,
        "cols": cols,
        "wrap": rng.choice(["none", "none", "horizontal", "vertical", "torus"]),
        "pattern": rng.choice(["plus", "plus", "x", "square", "row_column", offsets]),
        "holes": special[::2],
        "locked": special[1::2],
    }


def random_ring(rng, most):
    n = rng.randint(1, most)
    anchor = rng.choice(["start", "center"])
    return {"n": n, "k": rng.randint(1, n), "anchor": anchor, "wrap": rng.random() < 0.6}


def random_graph(rng, most):
    lights = rng.randint(1, most)
    if rng.random() < 0.5:
        edges = [[a, b] for a in range(lights) for b in range(a) if rng.random() < 0.5]
        return {"lights": lights, "edges": edges}
    count = rng.randint(1, most + 1)
    buttons = [rng.sample(range(lights), rng.randint(0, lights)) for _ in range(count)]
    return {"lights": lights, "buttons": buttons}


def shaped(values, fields):
    cols = fields.get("cols")
    return [values[at : at + cols] for at in range(0, len(values), cols)] if cols else values


def random_fields(rng, family, states):
    make = {"grid": random_grid, "ring": random_ring, "graph": random_graph}[family]
    fields = {**make(rng, MOST_LIGHTS[states]), "states": states}
    present = Puzzle(family, fields).present

    def board():
        return shaped([rng.randrange(states) * light for light in present], fields)

    fields["grid" if family == "grid" else "state"] = board()
    fields["target"] = rng.choice(["off", "on", "uniform", rng.randrange(states), board()])
    formats = ["numbers"] + ["strings"] * (states <= 10)
    fields["format"] = rng.choice(formats + ["packed"] * (family == "grid" and states == 2))
    return fields


def value_of(count):
    factors = [factor.partition("^") for factor in count["power"].split("*")]
    value = math.prod(int(base) ** int(exponent or 1) for base, _, exponent in factors)
    assert count["decimal"] == str(value)
    return value


def check_solve(service, family, fields, puzzle, fewest):
    answer = service.ask(f"{family}/solve", **fields, moves=True, max_solutions=5)
    assert answer["solvable"] == (fewest is not None)
    if fewest is None:
        assert answer["presses"] is answer["moves"] is answer["minimality"] is None
        assert (value_of(answer["solutions"]), answer["all_solutions"]) == (0, [])
        assert fields["target"] == "uniform" or puzzle.is_refuted_by(answer["certificate"])
        return
    presses = flat(answer["presses"])
    assert sum(presses) == answer["press_count"] == answer["minimality"]["lower_bound"] == fewest
    assert answer["minimality"]["verdict"] == "minimal" and answer["certificate"] is None
    moved = [m[0] * fields["cols"] + m[1] if family == "grid" else m for m in answer["moves"]]
    assert [moved.count(button) for button in range(len(presses))] == presses
    listed = [tuple(flat(solution)) for solution in answer["all_solutions"]]
    assert len(set(listed)) == len(listed) == min(5, value_of(answer["solutions"]))
    assert listed[0] == tuple(presses) and all(map(puzzle.is_solved_by, listed))

    longest = service.ask(f"{family}/verify", **fields, presses=answer["all_solutions"][-1])
    verdict = "minimal" if sum(listed[-1]) == fewest else "not_minimal"
    assert longest["solves"] and longest["minimality"]["verdict"] == verdict
    if verdict == "not_minimal":
        assert puzzle.is_solved_by(longest["shorter"])
        assert sum(flat(longest["shorter"])) < longest["press_count"] == sum(listed[-1])


def check_analyze(service, family, fields, puzzle, distances):
    answer = service.ask(f"{family}/analyze", **fields, quiet_patterns=True, distances=True)
    usable = sum(reach is not None for reach in puzzle.buttons)
    assert value_of(answer["total_states"]) == puzzle.states ** sum(puzzle.present)
    assert value_of(answer["reachable_states"]) == len(distances)
    assert value_of(answer["solutions_per_state"]) * len(distances) == puzzle.states**usable
    tally = collections.Counter(distances.values())
    assert answer["distances"] == [str(tally[d]) for d in range(len(tally))]
    assert all(puzzle.play(quiet) == puzzle.start for quiet in answer["quiet_patterns"])
    assert (answer["rank"] is None) == (puzzle.states > 3)


def check_verify(service, family, fields, puzzle, rng):
    usable = [button for button, reach in enumerate(puzzle.buttons) if reach is not None]
    pressed = rng.choices(usable, k=rng.randint(0, 6)) if usable else []
    moves = [divmod(button, fields["cols"]) if family == "grid" else button for button in pressed]
    answer = service.ask(f"{family}/verify", **fields, moves=moves)
    result = puzzle.play([pressed.count(button) for button in range(len(puzzle.buttons))])
    assert (tuple(flat(answer["result"])), answer["press_count"]) == (result, len(moves))
    assert answer["solves"] == (result in puzzle.targets) == (answer["minimality"] is not None)


@pytest.mark.parametrize("states", MOST_LIGHTS)
@pytest.mark.parametrize("family", FAMILIES)
def test_random_puzzles_agree_with_search(service, family, states):
    rng = random.Random(f"{family} {states}")
    for _ in range(40 if states == 2 else 15):
        fields = random_fields(rng, family, states)
        print(fields)
        puzzle = Puzzle(family, fields)
        distances = puzzle.distances()
        fewest = min((distances[t] for t in puzzle.targets if t in distances), default=None)
        check_solve(service, family, fields, puzzle, fewest)
        check_analyze(service, family, fields, puzzle, distances)
        check_verify(service, family, fields, puzzle, rng)


@pytest.mark.parametrize("family", FAMILIES)
def test_generated_puzzle_is_a_whole_body_for_solve(service, family):
    rng, made = random.Random(family), 0
    for seed in range(40):
        fields = random_fields(rng, family, rng.choice(list(MOST_LIGHTS)))
        del fields["grid" if family == "grid" else "state"]
        reply = service.post(f"/v1/{family}/generate", {**fields, "seed": seed})
        if reply.status != 200:
            assert reply.json["code"] == "not_reached", fields
            continue
        level, made = reply.json, made + 1
        asked, given = Puzzle(family, fields), Puzzle(family, level["puzzle"])
        assert (given.buttons, given.targets) == (asked.buttons, asked.targets)
        assert given.is_solved_by(level["presses"]) and given.start not in given.targets
        answer = service.ask(f"{family}/solve", **level["puzzle"])
        assert answer["press_count"] == level["press_count"]
    assert made >= 15
