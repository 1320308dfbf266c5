"""One proof in parts: merged, they give the reply of a single search."""

import json
import os
import pathlib
import random
import re
import subprocess
import time

import pytest
import yaml

import contract
from command_line import PROGRAM, reply, run
from service import PATIENCE, ROOT

AMPLE = {"time_limit_ms": 100_000}
CLASSIC = {"rows": 61, "cols": 61}
SMALL = {"rows": 5, "cols": 5}


def scrambled(rows, cols, **rules):
    rng = random.Random(rows * cols)
    cells = [[row, col] for row in range(rows) for col in range(cols) if rng.random() < 0.5]
    return {"rows": rows, "cols": cols, "scramble": cells, **rules}


SHARED = {
    "61x61": CLASSIC,
    "scrambled": scrambled(61, 61, format="packed", moves=True, explain=True),
    "torus": scrambled(30, 30, wrap="torus", format="strings"),
    "small torus": scrambled(20, 20, wrap="torus"),
}
WIRED = {"lights": ["a", "b", 'c"'], "buttons": {"z": ["a", "b"], "y": ['c"'], "x": ["b", 'c"']}}
OTHERS = {
    "small": ("grid", {**SMALL, "explain": True, "count_from": 1, "moves": True}),
    "one column": ("grid", {"grid": [[1], [2], [0]], "states": 3, "format": "strings"}),
    "drawn all on": ("grid", {"grid": ["1111"] * 4, "target": ["0000"] * 4, "explain": True}),
    "colours": ("grid", scrambled(5, 5, states=3)),
    "many colours": ("grid", scrambled(4, 4, states=12, reversible=True, moves=True, target=7)),
    "unsolvable": ("grid", {**SMALL, "lit": [[0, 0]], "nearest": True, "explain": True}),
    "lit only": ("grid", {"rows": 4, "cols": 4, "play": "lit_only"}),
    "costs": ("grid", {"rows": 4, "cols": 4, "costs": [[0, 2, 3, 9]] * 4}),
    "uniform": ("grid", scrambled(4, 4, states=3, target="uniform")),
    "lists": ("grid", {"rows": 9, "cols": 9, "max_solutions": 3, "count_shortest": True}),
    "empty list": ("grid", {**SMALL, "max_solutions": 0}),
    "cells": ("grid", {**SMALL, "holes": [[2, 2], [0, 1]], "target": ["000?0"] * 5, "states": 3}),
    "tiles": ("grid", {"tiles": ["x.h", "..x"], "legend": {"x": "x", "h": "hole"}}),
    "ring": ("ring", {"n": 12, "k": 3, "explain": True}),
    "drawn ring": ("ring", {"state": "0" * 12, "k": 3, "explain": True}),
    "stops": ("ring", {"state": "0120", "k": 2, "states": 4, "target": 2, "play": "stops"}),
    "names": ("graph", {**WIRED, "state": {"a": 1, "b": 0, 'c"': 0}, "moves": True}),
    "edges": ("graph", {"edges": [["p", "q"], ["q", "r"]], "costs": {"q": 5}, "ignored": ["r"]}),
    "matrix": ("graph", {"matrix": [[1, -1], [0, 2]], "states": 5, "reversible": True}),
    "figure": ("graph", {"shape": {"kind": "hexagon", "side": 3}}),
}


def parts_of(service, puzzle, count, family="grid"):
    fields = {**AMPLE, **puzzle}
    return [service.ask(f"{family}/solve", **fields, part=f"{i + 1}/{count}") for i in range(count)]


def merge(service, body, query=""):
    answer = service.post(f"/v1/merge?{query}", body)
    assert answer.status == 200, answer.text
    return answer.text if "output" in query else answer.json


def as_merged(single, count):
    facts = {"parts": count, "presses": "replayed", "bounds": "trusted"}
    return {**single, "missing_parts": [], "merged": facts}


def lines(parts):
    return "".join(json.dumps(part) + "\n" for part in parts)


def edited(answer, **members):
    return {**answer, "part": {**answer["part"], **members}}


@pytest.fixture(scope="module")
def three(service):
    return parts_of(service, SMALL, 3)


@pytest.mark.parametrize("count", [1, 3, 7])
@pytest.mark.parametrize("name", SHARED)
def test_a_shared_proof_merges_to_the_single_reply(service, name, count):
    single = service.ask("grid/solve", **SHARED[name], **AMPLE)
    parts = parts_of(service, SHARED[name], count)
    for index, part in enumerate(parts, 1):
        assert [part["part"][key] for key in ("index", "count", "done")] == [index, count, True]
        assert part["minimality"]["lower_bound"] <= single["press_count"] <= part["press_count"]
    assert single["minimality"]["verdict"] == "minimal"
    assert count == 1 or any(part["minimality"]["verdict"] == "unknown" for part in parts)
    assert merge(service, parts[::-1]) == as_merged(single, count)


@pytest.mark.parametrize("name", OTHERS)
def test_any_puzzle_merges_to_the_single_reply(service, name):
    family, puzzle = OTHERS[name]
    single = service.ask(f"{family}/solve", **puzzle, **AMPLE)
    parts = parts_of(service, puzzle, 2, family)
    assert merge(service, parts) == as_merged(single, 2)
    contract.check_request("/v1/merge", parts)
    assert service.ask(f"{family}/solve", **parts[0]["part"]["request"], **AMPLE) == single
    told = service.post(f"/v1/{family}/solve?output=text", {**puzzle, **AMPLE}).text
    trust, rest = merge(service, parts, "output=text").split("\n", 1)
    assert rest == told and "played again" in trust and "on trust" in trust


def test_ties_are_open_only_if_some_share_left_its_own_open(service):
    """Counting the lights proves the minimum, so each part knows that, but only its own ties."""
    puzzle = {"rows": 30, "cols": 30, "scramble": [[1, 2], [9, 9], [15, 4]]}
    single = service.ask("grid/solve", **puzzle, **AMPLE)
    parts = parts_of(service, puzzle, 3)
    assert "ties_open" not in single["minimality"]
    assert any(part["minimality"].get("ties_open") for part in parts)
    assert merge(service, parts) == as_merged(single, 3)
    hurried = [edited(parts[0], ties_open=True), *parts[1:]]
    assert merge(service, hurried)["minimality"]["ties_open"]


def test_machines_may_differ(service, launch):
    puzzle = SHARED["torus"]
    small = launch("--max-memory", "8M", "--max-body", "1M", "--workers", 1)
    parts = [
        service.ask("grid/solve", **puzzle, part="1/3", threads=2, time_limit_ms=90_000),
        small.ask("grid/solve", **puzzle, part="2/3", **AMPLE),
        reply("grid solve part=3/3 threads=1 time_limit_ms=80000", given=json.dumps(puzzle)),
    ]
    assert merge(small, parts) == as_merged(service.ask("grid/solve", **puzzle, **AMPLE), 3)


def test_notations_give_one_request(service):
    size = {"rows": 2, "cols": 3}
    ways = [
        {**size, "holes": [[1, 2], [0, 0]]},
        {**size, "holes": [[0, 0], [1, 2]], "grid": "on", "target": 0, "moves": False},
        {"grid": "x##/##x", "hole": "x", "on": "#", "target": ["000", "000"]},
        {**size, "holes": [[0, 0], [1, 2]], "lit": [[0, 1], [0, 2], [1, 0], [1, 1]]},
    ]
    requests = [service.ask("grid/solve", **way, part="1/2")["part"]["request"] for way in ways]
    assert requests == [requests[0]] * len(ways) and requests[0]["grid"] == "on"


def test_a_fault_is_named_where_it_was_sent(service):
    puzzle = {**SMALL, "locked": [[9, 9], [0, 0]]}
    alone = service.post("/v1/grid/solve", puzzle).json
    assert service.post("/v1/grid/solve?part=1/2", puzzle).json == alone and alone["status"] == 400


def test_missing_and_unfinished_parts(service):
    parts = parts_of(service, CLASSIC, 6)
    hasty = service.ask("grid/solve", **CLASSIC, part="3/6", time_limit_ms=0)
    assert hasty["part"]["done"] is False
    some = [parts[0], hasty, parts[4]]
    merged = merge(service, some)
    assert merged["missing_parts"] == [2, 3, 4, 6]
    assert merged["minimality"]["verdict"] == "unknown"
    assert merged["press_count"] == min(part["press_count"] for part in some)
    assert "\nParts missing or not done: 2-4, 6.\n" in merge(service, some, "output=text")
    assert merge(service, [hasty, *parts]) == merge(service, [*parts, hasty, parts[0]])
    assert merge(service, [hasty, *parts]) == merge(service, parts)


def test_a_part_without_presses_proves_nothing(service, three):
    merged = merge(service, [*three[:2], {**three[2], "presses": None}])
    assert (merged["missing_parts"], merged["minimality"]["verdict"]) == ([3], "unknown")


def test_text_says_how_a_part_stands(service):
    target = "/v1/grid/solve?rows=61&cols=61&output=text&part=2/3&time_limit_ms="
    assert service.get(target + "100000").text.startswith("Part 2 of 3 is done.")
    assert service.get(target + "0").text.startswith("Part 2 of 3 is not done")


def test_a_part_is_not_cached(service):
    assert "ETag" in service.get("/v1/grid/solve?rows=5&cols=5").headers
    assert "ETag" not in service.get("/v1/grid/solve?rows=5&cols=5&part=1/2").headers


@pytest.mark.parametrize(
    "part", ["0/4", "5/4", "1/0", "3", "1/", "/4", "-1/4", "1/4/5", "1.5/4", "9" * 30 + "/4", 3, []]
)
def test_a_wrong_part_is_refused(service, part):
    problem = service.post("/v1/grid/solve", {**SMALL, "part": part}).json
    assert (problem["code"], problem["pointer"]) == ("invalid_value", "/part")


def test_the_most_parts(service):
    most = service.get("/v1/info").json["limits"]["max_parts"]
    last = service.ask("grid/solve", **SMALL, part=f"{most}/{most}")
    assert merge(service, [last])["missing_parts"] == list(range(1, most))
    problem = service.post("/v1/grid/solve", {**SMALL, "part": f"1/{most + 1}"}).json
    assert (problem["code"], problem["limit"]) == ("too_large", most)


def test_each_of_many_puzzles_needs_its_own_part(service, three):
    problem = service.post("/v1/grid/solve?many=true&part=1/3", [SMALL]).json
    assert (problem["code"], problem["pointer"]) == ("conflicting_fields", "/part")
    puzzles = [{**SMALL, **AMPLE, "part": f"{i}/3"} for i in (1, 2, 3)]
    results = service.post("/v1/grid/solve?many=true", puzzles).json["results"]
    assert [result["body"] for result in results] == three


SAVED = {
    "lines": lambda parts: lines(parts).encode(),
    "windows": lambda parts: lines(parts).replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "utf-16": lambda parts: lines(parts).encode("utf-16"),
    "joined marks": lambda parts: b"".join(lines([part]).encode("utf-8-sig") for part in parts),
    "pretty": lambda parts: "".join(json.dumps(part, indent=2) for part in parts).encode(),
    "sorted array": lambda parts: json.dumps(parts, indent=1, sort_keys=True).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_replies_as_they_are_saved(service, three, tmp_path, way):
    expected = merge(service, three)
    assert merge(service, SAVED[way](three)) == expected
    assert reply("merge", given=SAVED[way](three)) == expected
    (tmp_path / "a").write_bytes(SAVED[way](three[:1]))
    (tmp_path / "b").write_text(json.dumps(three[1]))
    (tmp_path / "empty").touch()
    assert reply("merge empty a - b", cwd=tmp_path, given=SAVED[way](three[2:])) == expected
    assert reply("merge a empty b", cwd=tmp_path)["missing_parts"] == [3]


def test_progress_lines_may_stay(service):
    progress = '{"progress":{"elapsed_ms":250,"press_count":9,"lower_bound":1,"fraction":null}}\n'
    stream = progress + service.get("/v1/grid/solve?rows=5&cols=5&part=1/1&progress=true").text
    assert merge(service, stream) == as_merged(service.ask("grid/solve", **SMALL), 1)


def with_request(answer, **fields):
    return edited(answer, request={**answer["part"]["request"], **fields})


CONFLICT = "conflicting_fields"
FAULTS = {
    "puzzle": (lambda p: with_request(p, wrap="torus"), CONFLICT, "/part/request/wrap"),
    "option": (lambda p: with_request(p, moves=True), CONFLICT, "/part/request/moves"),
    "family": (lambda p: edited(p, family="ring"), CONFLICT, "/part/family"),
    "count": (lambda p: edited(p, count=4), CONFLICT, "/part/count"),
    "release": (lambda p: edited(p, release="1.0.9"), CONFLICT, "/part/release"),
    "index": (lambda p: edited(p, index=4), "invalid_value", "/part"),
    "done": (lambda p: edited(p, done="yes"), "invalid_value", "/part/done"),
    "gutted": (lambda p: {**p, "part": {"index": 2}}, "missing_field", "/part/count"),
    "whole": (lambda p: {k: v for k, v in p.items() if k != "part"}, "missing_field", "/part"),
    "presses": (lambda p: {**p, "presses": ["11111"] * 5}, "invalid_value", ""),
    "cell": (lambda p: {**p, "presses": ["11121"] * 5}, "invalid_value", "/presses/0/3"),
    "bound": (lambda p: {**p, "minimality": {"lower_bound": 99}}, "invalid_value", ""),
    "problem": (lambda p: {"status": 503, "detail": "Try again."}, "invalid_value", ""),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_reply_at_fault_is_named(service, three, tmp_path, fault):
    spoil, code, pointer = FAULTS[fault]
    parts = [three[2], three[0], spoil(three[1])]
    problem = service.post("/v1/merge", lines(parts)).json
    assert (problem["code"], problem["pointer"], problem["line"]) == (code, "/2" + pointer, 3)
    (tmp_path / "good").write_text(json.dumps(parts[:2], indent=1))
    (tmp_path / "bad").write_text("\n" + lines(parts[2:]))
    complaint = f"bad:2:1: {problem['detail']}\n"
    assert run("merge", "good", "bad", cwd=tmp_path) == (2, "", complaint)


def test_a_fault_in_the_first_request(service, three):
    for fields, pointer in ({"rows": 0}, "rows"), ({"locked": [[9, 9]]}, "locked/0"):
        problem = service.post("/v1/merge", [with_request(three[0], **fields)]).json
        assert problem["pointer"] == f"/0/part/request/{pointer}"


def test_a_reply_cut_short_anywhere(service, three):
    line = json.dumps(three[1], separators=(",", ":"))
    for size in range(1, len(line), 7):
        for rest in "", "\n" + lines(three[2:]), lines(three[2:]):
            problem = service.post("/v1/merge", lines(three[:1]) + line[:size] + rest).json
            assert (problem["code"], problem["line"]) == ("invalid_json", 2)
            assert "run that part again" in problem["detail"]


def test_what_is_no_reply(service):
    for body in "", "[]", " \n":
        assert service.post("/v1/merge", body).json["code"] == "missing_field"
    _, text, _ = run("grid", "solve", "rows=5", "cols=5", "part=1/2")
    status, _, complaint = run("merge", given=text)
    assert status == 2 and complaint.startswith("<stdin>:1:1:") and "--json" in complaint


def test_the_command_line_tells_the_answer(service, three):
    assert run("merge", given=lines(three)) == (0, merge(service, three, "output=text"), "")
    unsolvable = parts_of(service, OTHERS["unsolvable"][1], 2)
    assert run("merge", given=lines(unsolvable))[0] == 1


TORUS = "rows=31 cols=31 wrap=torus"


def test_the_parallel_recipe_is_killed_and_resumed(tmp_path):
    puzzle = "rows=61 cols=61"
    manual = (ROOT / "docs/proofs.md").read_text()
    recipe = re.search(r"```sh\n(mkdir.*?)```", manual, re.S)[1]
    assert TORUS in recipe
    recipe = recipe.replace(TORUS, puzzle)
    path = f"{pathlib.Path(PROGRAM).parent}:{os.environ['PATH']}"
    where = {"cwd": tmp_path, "env": {"PATH": path, "HOME": str(tmp_path), "PARALLEL": "-j2"}}
    log = tmp_path / "parts.log"

    def finished():
        rows = [row.split("\t") for row in log.read_text().split("\n")] if log.exists() else []
        return [int(row[0]) for row in rows if row[6:8] == ["0", "0"]]

    # A pipe that nobody reads holds two parts up, so the run cannot end before it is killed.
    (tmp_path / "parts").mkdir()
    held = [tmp_path / f"parts/{index}.json" for index in (9, 10)]
    for pipe in held:
        os.mkfifo(pipe)
    script = recipe.replace("\nparallel ", "\nexec parallel ")
    with subprocess.Popen(["sh", "-c", script], **where) as first:
        deadline = time.monotonic() + PATIENCE
        while len(finished()) < 7 and first.poll() is None and time.monotonic() < deadline:
            time.sleep(0.005)
        first.terminate()
    for pipe in held:
        # A job that outlived the kill would wait for a reader for ever.
        reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
        pipe.unlink()
        os.close(reader)
    held[0].write_text('{"rows":61,"co')
    kept = {index: (tmp_path / f"parts/{index}.json").stat().st_mtime_ns for index in finished()}
    assert 7 <= len(kept) <= 8

    done = subprocess.run(["sh", "-ec", recipe], **where, capture_output=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    assert sorted(finished()) == list(range(1, 17))
    assert kept == {index: (tmp_path / f"parts/{index}.json").stat().st_mtime_ns for index in kept}
    _, single, _ = run("grid", "solve", *puzzle.split(), "time_limit_ms=100000")
    assert ", proved the fewest" in single and done.stdout.decode().split("\n", 1)[1] == single


def test_the_jobs_commands_cover_every_part(tmp_path):
    manifest = (ROOT / "docs/deploy/proof-job.yaml").read_text()
    job = yaml.safe_load(manifest.replace("/share", str(tmp_path)).replace("=31", "=10"))["spec"]
    pod, logs = job["template"]["spec"], ""
    for index in range(job["completions"]):
        variables = {**os.environ, "JOB_COMPLETION_INDEX": str(index)}
        subprocess.run(pod["initContainers"][0]["command"], env=variables, check=True)
        logs += run(*pod["containers"][0]["args"])[1]
    single = reply("grid solve rows=10 cols=10 wrap=torus format=packed")
    assert reply("merge", given=logs) == as_merged(single, job["completions"])


def mirrored_blocks(rng, blocks=5, free=12, side=60):
    """Blocks of 2 × free generators that each look the same in a mirror, and one wide button."""
    wiring = []
    for block in range(blocks):
        cells = range(2 * side * block, 2 * side * (block + 1))
        for own in range(free, side):
            wired = [own] + [i for i in range(free) if rng.random() < 0.5]
            wired += [~i for i in range(free) if rng.random() < 0.5]
            wiring += [{cells[i] for i in wired}, {cells[~i] for i in wired}]
    state = [value for _ in wiring[::2] for value in [rng.randrange(2)] * 2]
    buttons = [
        [light for light, wired in enumerate(wiring) if button in wired]
        for button in range(2 * side * blocks)
    ]
    return buttons, [light for light in range(len(state)) if rng.random() < 0.5], state


def test_a_mirror_of_one_branch_is_not_assumed_of_another(service):
    def fewest(buttons, state):
        answer = service.ask("graph/solve", buttons=buttons, state=state, threads=1, **AMPLE)
        assert answer["minimality"]["verdict"] == "minimal"
        return answer["press_count"]

    buttons, wide, state = mirrored_blocks(random.Random(0))
    pressed = [value ^ (light in wide) for light, value in enumerate(state)]
    assert fewest(buttons + [wide], state) == fewest(buttons, pressed) + 1 < fewest(buttons, state)
