"""A thousand requests of every size and family, with bad ones among them."""

import json
import random

from ops import SOLVE, padded, search
from traffic import Case, Grid, batch_case, compact, exchange, ring_case

BAD = [
    Case(SOLVE, b'{"grid":["010","11"]}', 400),
    Case(SOLVE, b'{"grid":[[0,1],[1,', 400),
    Case(SOLVE, b'{"gird":["010"]}', 400),
    Case(SOLVE, b"[" * 2000, 400),
    Case(SOLVE, bytes(range(256)), 400),
    Case(SOLVE, b'{"rows":1000000,"cols":1000000}', 422),
    Case("/v1/ring/analyze?n=3&k=%ff", status=400),
    Case("/nowhere", status=404),
    Case("/healthz", b"{}", 405),
]

REPEATABLE = [
    Case("/healthz"),
    Case("/readyz"),
    Case("/v1/info"),
    Case("/v1/ring/table?max_n=17"),
    Case("/v1/grid/analyze?rows=19&cols=19"),
    Case("/v1/grid/generate?rows=5&cols=5&seed=1&press_count=7"),
    Case(SOLVE, compact({"rows": 6, "cols": 6, "wrap": "torus"})),
    Case(SOLVE, compact({"rows": 5, "cols": 5, "states": 3})),
    Case("/v1/grid/verify", compact({"grid": ["010", "111", "010"], "moves": [[1, 1]]})),
    Case("/v1/graph/solve", compact({"lights": 4, "edges": [[0, 1], [1, 2], [2, 3]]})),
]


def as_when_idle(port, case):
    status, reply = exchange(port, case.path, case.body)
    assert status == case.status, (case, reply)
    json.loads(reply)
    return Case(case.path, case.body, status, reply)


def mixture(port):
    rng = random.Random(1)
    small = [Grid(rng, rng.randint(1, 12), rng.randint(1, 12)).case(port) for _ in range(600)]
    cases = small + [
        ring_case(port, rng, rng.randint(9, 999), rng.randint(1, 9)) for _ in range(90)
    ]
    cases += 15 * [as_when_idle(port, case) for case in BAD + REPEATABLE]
    cases += [Grid(rng, 200, 200).case(port, "strings", time_limit_ms=0) for _ in range(15)]
    cases += [Grid(rng, 30, 30).case(port, time_limit_ms=30000) for _ in range(3)]
    cases += [Grid(rng, 2000, 2000).case(port, "packed", time_limit_ms=0)]
    cases += [batch_case(port, small[:100]), Case(SOLVE, padded(1 << 20)), Case("/metrics")]
    cases += 3 * [Case(SOLVE, compact(search(5)))]
    rng.shuffle(cases)
    return cases
