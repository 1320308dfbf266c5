"""Seeded shapes and boards for the frozen requests. A shape is a family and its fields."""

import itertools
import random

WRAPS = ["none", "horizontal", "vertical", "torus"]
KNIGHT = [[0, 0], [1, 2], [2, 1], [-1, 2], [-2, -1]]
PATTERNS = ["plus", "x", "square", "row_column", KNIGHT]
STATES = [2, 3, 4, 5, 6, 12]
# Far more than any recorded request takes, so that its proof does not depend on the load.
AMPLE = {"time_limit_ms": 30000}


def grid(rows, cols, **fields):
    return "grid", {"rows": rows, "cols": cols, **fields}


def ring(n, k, **fields):
    return "ring", {"n": n, "k": k, **fields}


def graph(lights, **fields):
    return "graph", {"lights": lights, **fields}


def post(family, question, fields, **more):
    return {"target": f"/v1/{family}/{question}", "json": {**fields, **more}}


def grids(draw):
    for wrap, pattern in itertools.product(WRAPS, PATTERNS):
        for states in 2, draw.choice(STATES[1:]):
            rows, cols = (draw.randint(3, 7 if states == 2 else 4) for _ in range(2))
            yield grid(rows, cols, wrap=wrap, pattern=pattern, states=states)
    for states, masks in itertools.product((2, 3, 6), (["holes"], ["locked"], ["holes", "locked"])):
        cells = draw.sample([[row, col] for row in range(4) for col in range(5)], 6)
        yield grid(4, 5, states=states, **dict(zip(masks, (cells[:3], cells[3:]))))
    for rows, cols in (1, 1), (2, 3), (4, 4), (5, 5), (8, 8), (9, 9), (19, 19), (3, 65), (70, 2):
        yield grid(rows, cols)
    yield grid(2, 2, wrap="torus", states=3)
    yield grid(3, 3, states=256)


def rings(draw):
    for states, wrap, anchor in itertools.product((2, 3, 6), (True, False), ("start", "center")):
        yield ring(draw.randint(6, 12), draw.randint(2, 6), states=states, wrap=wrap, anchor=anchor)
    yield from (ring(n, k) for n, k in [(8, 3), (9, 3), (12, 4), (7, 7), (130, 10)])


def graphs(draw):
    for states in 2, 3, 4, 6:
        pairs = [list(pair) for pair in itertools.combinations(range(7), 2)]
        yield graph(7, edges=draw.sample(pairs, 8), states=states)
        for count in 4, 9:
            buttons = [draw.sample(range(6), draw.randint(0, 4)) for _ in range(count)]
            yield graph(6, buttons=buttons, states=states)


def small_shapes(seed):
    draw = random.Random(seed)
    return [*grids(draw), *rings(draw), *graphs(draw)]


def board(draw, family, fields):
    """Random lights, with 0 at each hole."""
    states = fields.get("states", 2)
    if family == "grid":
        holes = fields.get("holes", [])
        return [
            [0 if [row, col] in holes else draw.randrange(states) for col in range(fields["cols"])]
            for row in range(fields["rows"])
        ]
    size = fields.get("n", fields.get("lights"))
    return [draw.randrange(states) for _ in range(size)]
