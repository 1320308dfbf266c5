"""The CPU time of one 4000×4000 solve from Python, as numpy arrays and as nested lists."""

import statistics
import time

import numpy

import lightsout

SIDE, ROUNDS = 4000, 3


def solve(board):
    start = time.process_time()
    presses = lightsout.grid.solve(board, time_limit_ms=0)["presses"]
    return time.process_time() - start, presses


def main():
    board = lightsout.grid.generate(rows=SIDE, cols=SIDE, seed=1, time_limit_ms=0, arrays=True)
    board = board["puzzle"]["grid"]
    forms = {"lists": board.tolist(), "int64": board.astype("int64"), "uint8": board}
    times, answers = {name: [] for name in forms}, {}
    for _ in range(ROUNDS):
        for name, form in forms.items():
            seconds, answers[name] = solve(form)
            times[name].append(seconds)
    baseline = statistics.median(times["lists"])
    for name in forms:
        assert numpy.array_equal(answers[name], answers["uint8"])
        seconds = statistics.median(times[name])
        print(
            f"Python, {SIDE}×{SIDE} as {name}: {seconds * 1000:.0f} ms, {baseline / seconds:.0f}×"
        )


if __name__ == "__main__":
    main()
