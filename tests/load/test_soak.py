"""Long runs under the default settings. `make soak` prints their figures."""

import random
import time

from mixture import mixture
from ops import await_rest, memory_mib
from service import Service
from traffic import Case, Grid, load


def resting_memory(server):
    """The delay is part of what is tested: freed memory must be returned within two seconds."""
    await_rest(server)
    time.sleep(2.5)
    return memory_mib(server, "VmRSS")


def test_a_million_mixed_requests():
    with Service() as server:
        cases, resting = mixture(server.port), []
        for connections in 2 * [32, 128, 512]:
            result = load(server.port, cases, connections, requests=170_000)
            resting.append(resting_memory(server))
            print(f"\n{connections} connections: {result}, then {resting[-1]:.1f} MiB", end="")
            assert result["requests"] == 170_000
            assert result["busy"] < result["requests"] / 20
            assert result["max_ms"] < 10_000
        print(f"\npeak {memory_mib(server, 'VmHWM'):.0f} MiB")
        assert resting[-1] < resting[2] + 4


def test_twenty_bodies_of_60_mib_at_once():
    with Service() as server:
        one = Grid(random.Random(1), 7920, 7920).case(server.port, "strings", time_limit_ms=0)
        case = Case(one.path, one.body.ljust(60 << 20), expected=one.expected)
        result = load(server.port, [case], connections=20, requests=20)
        peak, after = memory_mib(server, "VmHWM"), resting_memory(server)
        print(f"\n{result}, peak {peak:.0f} MiB, then {after:.1f} MiB")
        assert result["busy"] < 20
        assert peak < 1024 and after < 32
