"""Seeds. People store them in place of levels, so each must give its level for ever."""

import random

from shapes import AMPLE, board, graph, grid, post, ring, small_shapes

# From 2^20 solutions up. A level is climbed from one shortest solution to the next, so it depends
# on which of the ties is kept: the smallest, unless there are over 2^20 solutions and the count
# meets the counting bound. The graphs have many ties, on both sides of that threshold.
MANY_SOLUTIONS = [
    *[grid(side, side) for side in (30, 39, 61, 79, 123)],
    grid(15, 15, wrap="torus", pattern="square"),
    grid(12, 12, wrap="torus", pattern="square", states=3),
    grid(14, 14, pattern="square"),
    grid(13, 13, pattern="row_column"),
    grid(24, 4, wrap="horizontal", pattern=[[0, 0], [0, 1]]),
    grid(12, 4, wrap="horizontal", pattern=[[0, 0], [0, 1]], states=6),
    ring(60, 30),
    ring(30, 15, states=3),
    ring(20, 10, states=6),
    *[graph(10, buttons=[[i % 10] for i in range(count)]) for count in (30, 31)],
    *[graph(6, buttons=[[i % 6] for i in range(count)], states=3) for count in (18, 19)],
    *[graph(5, buttons=[[i % 5] for i in range(count)], states=4) for count in (15, 16)],
    graph(12, buttons=[[i % 12, (i + 1 + i // 12) % 12] for i in range(36)]),
    graph(8, buttons=[[i % 8, (i + 1 + i // 8) % 8] for i in range(20)], states=6),
]


def levels():
    draw = random.Random("levels")
    for seed, (family, fields) in enumerate(small_shapes("levels")):
        yield post(family, "generate", fields, seed=seed, **AMPLE)
        yield post(family, "generate", fields, seed=seed, press_count=draw.randint(2, 5))
        if seed % 3 == 0:
            count = {"press_count": draw.randint(1, 4)} if seed % 2 else AMPLE
            yield post(family, "generate", fields, seed=seed, target="uniform", **count)
        if seed % 10 == 1:
            target = board(draw, family, fields)
            yield post(family, "generate", fields, seed=seed, target=target, press_count=2)
    for side, counts in {5: (0, 1, 8, 13, 15, 16, 26), 4: (7, 8), 9: (30, 36, 37)}.items():
        for count in counts:
            yield {
                "target": f"/v1/grid/generate?rows={side}&cols={side}&seed=a&press_count={count}"
            }
    for seed in 42, "42", "", "Ünïcode ☀", "x" * 256, 2**53 - 1:
        yield post("grid", "generate", grid(5, 5)[1], seed=seed, format="strings", moves=True)
    for target in "on", "off", 2:
        yield {"target": f"/v1/ring/generate?n=9&k=3&states=3&seed=1&target={target}&moves=true"}
    yield post("grid", "generate", grid(1, 1, locked=[[0, 0]])[1], seed=1)


def large_levels():
    for seed, (family, fields) in enumerate(MANY_SOLUTIONS):
        yield post(family, "generate", fields, seed=seed, time_limit_ms=0)
        for count in 3, 6, 9:
            yield post(family, "generate", fields, seed=f"{seed}.{count}", press_count=count)
        yield post(family, "generate", fields, seed=seed, press_count=4, target="uniform")
    for side, count in (16, 100), (19, 120), (30, 60), (39, 40), (39, 200), (61, 30), (100, 4000):
        yield post("grid", "generate", grid(side, side)[1], seed=side, press_count=count)
    for family, fields in [
        grid(39, 39),
        grid(1000, 1000, format="packed"),
        grid(100, 130, wrap="vertical", holes=[[5, 64]], locked=[[99, 129]], format="strings"),
        grid(20, 20, states=7),
        ring(100000, 35, format="strings"),
        ring(500, 7, states=10, wrap=False),
    ]:
        yield post(family, "generate", fields, seed="large", **AMPLE)


TOPICS = {"generate": levels, "generate_large": large_levels}
