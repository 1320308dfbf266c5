"""Solve, verify and analyze, on every kind of shape."""

import random

from rules import Puzzle
from shapes import AMPLE, board, grid, post, ring, small_shapes


def scramble(draw, family, fields):
    """A start that random presses take to all off, and those presses."""
    puzzle = Puzzle(family, fields)
    presses = [0 if reach is None else draw.randrange(puzzle.states) for reach in puzzle.buttons]
    lights = [-value % puzzle.states for value in puzzle.play(presses, puzzle.lights(0))]
    if family != "grid":
        return {**fields, "state": lights, "target": "off"}, presses

    def rows(values):
        return [values[at : at + fields["cols"]] for at in range(0, len(values), fields["cols"])]

    return {**fields, "grid": rows(lights)}, rows(presses)


def solutions():
    draw = random.Random("solve")
    for number, (family, fields) in enumerate(small_shapes("solve")):
        yield post(family, "solve", scramble(draw, family, fields)[0], **AMPLE)
        start = {"grid" if family == "grid" else "state": board(draw, family, fields)}
        if number % 2:
            target = draw.choice(["on", "off", "uniform", 1, board(draw, family, fields)])
            yield post(family, "solve", fields, **start, target=target, moves=True, **AMPLE)
    for family, fields in [
        *[grid(side, side) for side in (30, 39, 61)],
        grid(1000, 1001, format="packed"),
        grid(200, 200, pattern="x", holes=[[7, 7]], format="strings"),
        grid(10, 10, wrap="torus"),
        grid(11, 11, states=3, target="uniform"),
        ring(1000000, 1000, format="strings"),
    ]:
        yield post(family, "solve", fields, **AMPLE)
    for family, fields in grid(19, 19), grid(123, 123), grid(5, 5, states=3), ring(9, 3):
        yield post(family, "solve", fields, time_limit_ms=0)
    # Which solutions a partial list holds after the first is no promise.
    for family, fields in grid(4, 4), grid(5, 5), ring(9, 3), ring(4, 2, states=6):
        for most in 0, 1, 100:
            yield post(family, "solve", fields, max_solutions=most)
    for form in "numbers", "strings", "packed":
        yield {"target": f"/v1/grid/solve?rows=5&cols=5&format={form}&moves=true"}
        yield {"target": f"/v1/grid/solve?grid=1000/0000/0000/0000&format={form}"}
    yield {"target": "/v1/ring/solve?state=10010110&k=3&format=strings"}


def verifications():
    draw = random.Random("verify")
    for number, (family, fields) in enumerate(small_shapes("verify")[::3]):
        puzzle, presses = scramble(draw, family, fields)
        yield post(family, "verify", puzzle, presses=presses, **AMPLE)
        if number % 3 == 0:
            yield post(family, "verify", fields, presses=presses, **AMPLE)
    yield post("grid", "verify", {"grid": "010/111/010"}, moves=[[0, 0], [1, 1], [0, 0]])
    yield post("grid", "verify", {"grid": "010/111/010"}, moves=[[1, 1]], format="packed")
    yield post("ring", "verify", ring(9, 3)[1], moves=[0, 3, 6])
    yield post("ring", "verify", ring(9, 3)[1], presses="1" * 9, format="strings")
    yield post("graph", "verify", {"lights": 2, "edges": [[0, 1]]}, moves=[1])
    puzzle, presses = scramble(draw, *grid(9, 9))
    yield post("grid", "verify", puzzle, presses=presses, time_limit_ms=0)


def analyses():
    for family, fields in small_shapes("analyze")[::2]:
        yield post(family, "analyze", fields, quiet_patterns=True)
    for query in [
        "grid/analyze?rows=5&cols=5&distances=true&quiet_patterns=true&format=packed",
        "grid/analyze?rows=3&cols=3&states=4&wrap=torus&distances=true",
        "grid/analyze?rows=3&cols=4&holes=[[1,1]]&distances=true",
        "grid/analyze?rows=65535&cols=65535",
        "grid/analyze?grid=010/111",
        "ring/analyze?n=12&k=4&distances=true&quiet_patterns=true&format=strings",
        "ring/analyze?n=9007199254740991&k=6361",
        "grid/table",
        "grid/table?max_side=60",
        "ring/table?max_n=6",
    ]:
        yield {"target": f"/v1/{query}"}
    yield post("graph", "analyze", {"lights": 4, "edges": [[0, 1], [1, 2]]}, distances=True)


TOPICS = {"solve": solutions, "verify": verifications, "analyze": analyses}
