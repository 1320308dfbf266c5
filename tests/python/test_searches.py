"""Threads, signals and progress during a long search, and pictures after one."""

import signal
import subprocess
import sys
import threading

import pytest

import lightsout
from lightsout import _request, graph, grid, ring

ENDLESS = {"rows": 256, "cols": 256, "time_limit_ms": 600_000, "threads": 1}


def wrap_up(progress):
    raise StopIteration


def test_progress_can_end_a_search_with_its_best():
    seen = []

    def watch(progress):
        seen.append(progress)
        if progress["press_count"]:
            raise StopIteration

    result = grid.solve(**ENDLESS, on_progress=watch)
    assert result["minimality"]["verdict"] == "unknown"
    assert result["press_count"] <= seen[-1]["press_count"]


def test_an_error_in_the_callback_is_raised():
    with pytest.raises(ZeroDivisionError):
        grid.solve(**ENDLESS, on_progress=lambda progress: 1 / 0)


def test_other_threads_run():
    """With the interpreter's lock held, they would get one turn for each visit of the listener."""
    turns, done = [], threading.Event()

    def count():
        while not done.wait(0.001):
            turns.append(1)

    thread = threading.Thread(target=count)
    thread.start()
    try:
        grid.solve(**{**ENDLESS, "time_limit_ms": 1000})
    finally:
        done.set()
        thread.join()
    assert len(turns) > 60


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c(threads):
    fields = {**ENDLESS, "threads": threads}
    source = f"""if True:
        import lightsout, signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            lightsout.grid.solve(**{fields}, on_progress=lambda _: print("busy", flush=True))
        except KeyboardInterrupt:
            print("stopped", lightsout.grid.solve(rows=5, cols=5)["press_count"])
    """
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", source], **pipes) as child:
        try:
            assert child.stdout.readline() == "busy\n"
            threading.Event().wait(0.1)  # so that the signal finds it in C, not in the callback
            child.send_signal(signal.SIGINT)
            printed, complaints = child.communicate(timeout=10)
        finally:
            child.kill()
    assert printed.endswith("stopped 15\n") and complaints == ""


@pytest.mark.parametrize(
    "question, fields",
    [
        (grid.solve, {"rows": 19, "cols": 19}),
        (grid.solve, {"rows": 5, "cols": 5, "states": 3, "costs": [[1, 2, 3, 4, 5]] * 5}),
        (grid.solve, {"rows": 3, "cols": 3, "play": "lit_only"}),
        (grid.solve, {"grid": ["1000", "0000", "0000", "0000"]}),
        (grid.verify, {"rows": 3, "cols": 3, "moves": [[0, 0]]}),
        (grid.analyze, {"rows": 4, "cols": 4, "quiet_patterns": True}),
        (ring.solve, {"n": 8, "k": 3}),
        (graph.solve, {"edges": [["a", "b"], ["b", "c"]], "count_from": 1}),
    ],
)
def test_the_picture_is_the_librarys(question, fields, monkeypatch):
    monkeypatch.setattr("lightsout._picture.LONGEST_REPEAT_MS", 60_000)
    assert question(**fields)._repr_svg_() == question(**fields, output="svg")


def test_a_level_is_drawn_without_being_made_again():
    level = grid.generate(rows=5, cols=5)
    assert level._repr_svg_() == grid.solve(level, output="svg")


def test_a_picture_repeats_no_search(monkeypatch):
    fields = {"rows": 96, "cols": 96, "wrap": "torus"}
    cut_short = grid.solve(**fields, time_limit_ms=600_000, on_progress=wrap_up)
    assert cut_short["minimality"]["verdict"] == "unknown"
    proved, expected = grid.solve(rows=39, cols=39), grid.solve(rows=39, cols=39, output="svg")
    assert expected != grid.solve(rows=39, cols=39, output="svg", time_limit_ms=0)
    sent = []

    def exchange(route, body, on_progress):
        sent.append(route.startswith("merge") or b'"time_limit_ms":0' in body)
        return lightsout._library.exchange(route, body)

    monkeypatch.setattr(_request, "exchange", exchange)
    assert proved._repr_svg_() == expected
    assert f"in {cut_short['press_count']} presses" in cut_short._repr_svg_()
    assert sent and all(sent)


def test_what_has_no_picture_is_no_error():
    pack = grid.generate(rows=3, cols=3, count=2)
    for result in grid.solve(rows=200, cols=200), pack, grid.solve(pack), lightsout.info():
        assert result._repr_svg_() is None
