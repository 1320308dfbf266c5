"""Everything that threads share, at once. `make test-threads` runs it under ThreadSanitizer, which
makes the server's exit status 66 if it saw a race."""

from concurrent.futures import ThreadPoolExecutor, wait

from mixture import mixture
from ops import SOLVE, Wire, await_metrics, await_rest, search, start_searches
from service import Service
from traffic import load


def test_mixed_traffic_with_hang_ups_and_evictions_and_then_a_shutdown():
    with Service("--workers", "2", "--max-connections", "64") as server:
        cases = mixture(server.port)
        leavers = start_searches(server, 3)
        assert load(server.port, cases, connections=32, requests=4000)["busy"] == 0
        idlers = [Wire(server.port) for _ in range(100)]
        for wire in leavers + idlers:
            wire.close()
        await_rest(server)

        searches = start_searches(server, 6)
        await_metrics(server, workers_busy=2, queue_length=4)
        load(server.port, cases, connections=16, requests=1000)
        server.process.terminate()
        assert [wire.reply().status for wire in searches] == 6 * [200]
        assert server.process.wait(8) == 0
        assert "ThreadSanitizer" not in server.log


def test_searches_that_share_their_work_while_others_come_and_go():
    with Service("--workers", "3") as server:
        for shape in ({"rows": 71, "cols": 55}, {"rows": 31, "cols": 31, "wrap": "torus"}):
            with ThreadPoolExecutor() as pool:
                long = pool.submit(server.ask, "grid/solve", **shape, time_limit_ms=5000)
                while not long.done():
                    assert server.ask("grid/solve", rows=39, cols=39)["press_count"] == 561
                    wait([long], 0.2)
            assert long.result()["solvable"]
        with Wire(server.port).ask("POST", SOLVE, {**search(), "progress": True}) as leaver:
            assert leaver.recv(1)
        assert server.post(SOLVE, {**search(700), "progress": True}).text.count("\n") > 1
        server.process.terminate()
        assert server.process.wait(8) == 0
        assert "ThreadSanitizer" not in server.log
