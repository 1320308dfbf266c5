"""Long proofs beside release 1.1.0, and what it costs to cut one into parts: `make bench-long`.

Times are CPU seconds of the command line on one thread.
"""

import json
import random
import resource
import subprocess
import sys

from record import build

SYMMETRY_TARGET = 2.5
PARTS_TARGET = 1.2  # for the transform; the join's figure is only reported


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(executable, words, body):
    before = cpu_seconds()
    command = [executable, *words, "--json", "-"]
    done = subprocess.run(command, input=body, capture_output=True, text=True, check=True)
    return done.stdout, cpu_seconds() - before


def solve(executable, puzzle, *fields):
    words = ["grid", "solve", "threads=1", "time_limit_ms=3600000", *fields]
    return run(executable, words, json.dumps(puzzle))


def proved_presses(reply):
    answer = json.loads(reply)
    assert answer["minimality"]["verdict"] == "minimal"
    return answer["presses"]


def all_on(side, **rules):
    return {"rows": side, "cols": side, **rules}


def scrambled(side, **rules):
    draw = random.Random(side)
    cells = [[row, col] for row in range(side) for col in range(side)]
    moves = [cell for cell in cells if draw.random() < 0.5 and cell not in rules.get("locked", [])]
    return {**all_on(side, **rules), "scramble": moves}


def compare_releases(executable, released, side):
    before, then = solve(released, all_on(side))
    after, now = solve(executable, all_on(side))
    assert proved_presses(before) == proved_presses(after)
    verdict = "" if then / now >= SYMMETRY_TARGET else "  MISSED"
    print(f"all-on {side}×{side}: {now:.2f} s, 1.1.0 {then:.2f} s: {then / now:.1f}×{verdict}")


def compare_parts(executable, name, puzzle, target=float("inf")):
    reply, whole = solve(executable, puzzle)
    line = f"{name}: {whole:.2f} s whole"
    for count in (4, 16):
        parts = [solve(executable, puzzle, f"part={i + 1}/{count}") for i in range(count)]
        merged, _ = run(executable, ["merge"], "".join(part for part, _ in parts))
        assert proved_presses(merged) == proved_presses(reply)
        ratio = sum(seconds for _, seconds in parts) / whole
        line += f"; {count} parts {ratio:.2f}×{'' if ratio <= target else '  MISSED'}"
    print(line, flush=True)


def main(executable):
    released = build("1.1.0") / "build/lightsout"
    for side in (79, 95):
        compare_releases(executable, released, side)
    torus = {"wrap": "torus"}
    compare_parts(executable, "transform, all-on 31×31 torus", all_on(31, **torus), PARTS_TARGET)
    locked = scrambled(31, locked=[[0, col] for col in range(5)], **torus)
    compare_parts(executable, "transform, random, 5 buttons locked", locked, PARTS_TARGET)
    compare_parts(executable, "join, all-on 95×95", all_on(95))
    compare_parts(executable, "join, random 79×79", scrambled(79))


if __name__ == "__main__":
    main(sys.argv[1])
