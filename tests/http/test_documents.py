"""Every example in openapi.yaml, and every curl line in the README and docs, is run."""

import json
import os
import re
import subprocess
import urllib.parse

import jsonschema
import pytest

import contract
from service import EXECUTABLE, PATIENCE, ROOT

OPERATIONS = [
    pytest.param(path, method, item, id=f"{method} {path}")
    for path, item in contract.DOCUMENT["paths"].items()
    for method in ("get", "post")
    if method in item
]


def example_target(path, item):
    query = {}
    for parameter in map(
        contract.resolve, item["get"].get("parameters", item.get("parameters", []))
    ):
        if parameter["in"] == "path":
            path = path.format(**{parameter["name"]: parameter["example"]})
        elif "example" in parameter:
            query[parameter["name"]] = parameter["example"]
    return f"{path}?{urllib.parse.urlencode(query)}"


@pytest.mark.parametrize("path, method, item", OPERATIONS)
def test_openapi_examples(service, path, method, item):
    if method == "get":
        assert service.get(example_target(path, item)).status == 200
        return
    shown, *_ = contract.resolve(item["post"]["responses"]["200"])["content"].values()
    contents = item["post"]["requestBody"]["content"]
    assert next(iter(contents.values()))["examples"]
    for media_type, content in contents.items():
        for name, example in content.get("examples", {}).items():
            contract.validate(example["value"], content["schema"])
            reply = service.post(path, example["value"], {"Content-Type": media_type})
            assert reply.status == 200, reply.text
            if name in shown.get("examples", {}):
                expected = shown["examples"][name]["value"]
                assert expected == (reply.text if isinstance(expected, str) else reply.json)


@pytest.mark.parametrize("path", [op.values[0] for op in OPERATIONS if op.values[1] == "get"])
def test_openapi_lists_304_where_it_is_sent(service, path):
    item = contract.DOCUMENT["paths"][path]
    target = example_target(path, item) + ("&seed=1" if path.endswith("/generate") else "")
    status = service.get(target, {"If-None-Match": "*"}).status
    assert status == (304 if "304" in item["get"]["responses"] else 200)


ROWS = [[0, 1, 0], [1, 1, 1], [0, 1, 0]]
GRIDS = [
    ROWS,
    [[bool(light) for light in row] for row in ROWS],
    [[str(light) for light in row] for row in ROWS],
    ["010", "111", "010"],
    "010/111/010",
    sum(ROWS, []),
]
FLATS = [[0, 1, 1], [False, True, True], ["0", "1", "1"], "011"]
FAMILIES = {
    "grid": ({"rows": 3, "cols": 3}, "grid", GRIDS),
    "ring": ({"n": 3, "k": 2}, "state", FLATS),
    "graph": ({"lights": 3, "edges": [[0, 1], [1, 2]]}, "state", FLATS),
}


def bodies(family, question):
    """Each way to ask: the fields for the query string, the body, and how many puzzles it has."""
    shape, start, boards = FAMILIES[family]
    fields = {**shape, "moves": []} if question == "verify" else shape
    many = {**fields, "many": True}
    yield {"many": True}, [{**fields, "id": "a"}, {**fields, "id": 2}], 2
    yield {"many": True}, f"{json.dumps(fields)}\n" * 2, 2
    yield many, [{"format": "strings"}, {}], 2
    yield many, [], 0
    if question == "generate":
        return
    for board in boards:
        yield fields, board, None
        yield many, [board, board], 2
        yield many, [{start: board}, board], 2
        yield many, f"{json.dumps(board)}\n" * 2, 2
        if board != boards[2]:  # cells in quotes are read only from a body of their own
            yield {}, {**many, start: [board, board]}, 2
            yield fields, {"many": True, start: [{start: board, "id": 1}, board]}, 2


@pytest.mark.parametrize("question", ["solve", "verify", "analyze", "generate"])
@pytest.mark.parametrize("family", FAMILIES)
def test_openapi_takes_the_bodies_that_the_server_takes(service, family, question):
    for fields, body, count in bodies(family, question):
        query = urllib.parse.urlencode({name: json.dumps(value) for name, value in fields.items()})
        target = f"/v1/{family}/{question}?{query}"
        reply = service.post(target, body)
        assert reply.status == 200, (target, body, reply.text)
        if count is not None:
            statuses = [result["status"] for result in reply.json["results"]]
            assert statuses == [200] * count, (target, body, reply.text)
        contract.check_request(target, body)


@pytest.mark.parametrize("question", ["solve", "verify", "analyze"])
@pytest.mark.parametrize("family", FAMILIES)
def test_openapi_takes_what_generate_replies(service, family, question):
    order = {**FAMILIES[family][0], "seed": 1}
    level = service.post(f"/v1/{family}/generate", order).json
    pack = service.post(f"/v1/{family}/generate", {**order, "count": 1}).json
    for query, body, count in ("", level, 0), ("", pack, 1), ("many=true", [level, pack], 2):
        target = f"/v1/{family}/{question}?{query}"
        reply = service.post(target, body)
        assert reply.status == 200, (target, body, reply.text)
        assert [result["status"] for result in reply.json.get("results", [])] == [200] * count
        contract.check_request(target, body)


@pytest.mark.parametrize("body", [[{"rows": "three"}], [{"colls": 3}], [None], [[[[0]]]], 7])
def test_openapi_does_not_take_just_any_body(body):
    with pytest.raises(jsonschema.ValidationError):
        contract.check_request("/v1/grid/solve", body)


@pytest.mark.parametrize("path, item", contract.DOCUMENT["paths"].items(), ids=lambda _: "")
def test_openapi_has_the_routes_methods(service, path, item):
    allowed = service.request("OPTIONS", path).headers["Allow"].lower().split(", ")
    assert set(allowed) - {"head", "options"} == set(item) - {"parameters"}


def test_openapi_is_the_one_served(service):
    assert service.get("/openapi.yaml").text == contract.TEXT
    assert service.get("/openapi.json").json == contract.DOCUMENT, "run `make openapi-json`"
    assert service.get("/v1/info").json["version"] == contract.DOCUMENT["info"]["version"]


def test_every_error_code_is_documented():
    codes = re.findall(r'X\(\w+, \d+, "(\w+)"', (ROOT / "server/api/call/problem.h").read_text())
    codes += re.findall(r'"code":"(\w+)"', (ROOT / "docs/deploy/nginx.conf").read_text())
    assert (
        codes == contract.DOCUMENT["components"]["schemas"]["Problem"]["properties"]["code"]["enum"]
    )
    manual = (ROOT / "docs/api.md").read_text()
    assert [code for code in codes if f"`{code}`" not in manual] == []


def curl_blocks():
    """Each fenced block that uses curl, and the JSON or text block after it, if there is one."""
    for page in sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/**/*.md")]):
        blocks = re.findall(r"^ *```(\w*)\n(.*?)^ *```", page.read_text(), re.M | re.S)
        for i, (block, after) in enumerate(zip(blocks, [*blocks[1:], ("", "")])):
            if re.search(r"\bcurl ", block[1]):
                shown = after if after[0] in ("json", "text") else None
                yield pytest.param(block[1], shown, id=f"{page.name} {i}")


def runnable(script):
    """Leaves out the commands that start a server, since the test has one."""
    lines = script.replace("\\\n", "").splitlines()
    starters = r"\s*(make|git|cd|docker|kubectl|sudo|(build/)?lightsout)\b"
    return "\n".join(line for line in lines if not re.match(starters, line))


def holds(actual, shown):
    """A reply in the docs may leave fields out, but no item of an array."""
    if isinstance(shown, dict) and isinstance(actual, dict):
        return all(key in actual and holds(actual[key], value) for key, value in shown.items())
    if isinstance(shown, list) and isinstance(actual, list):
        return len(actual) == len(shown) and all(map(holds, actual, shown))
    return type(actual) is type(shown) and actual == shown


@pytest.mark.parametrize("script, shown", list(curl_blocks()))
def test_curl_lines(service, tmp_path, script, shown):
    script = re.sub(r"(http://)?(localhost|127\.0\.0\.1):8080", service.url, runnable(script))
    assert set(re.findall(r"https?://[^/\s'\"]+", script)) == {service.url}
    # An error is a fault in the docs unless the page shows it.
    failing = "" if shown else "--fail-with-body"
    wrapper = f'curl() {{ command curl -q --noproxy "*" -sS {failing} "$@"; }}\n'
    command = ["bash", "-e", "-o", "pipefail", "-c", wrapper + script]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stdout + done.stderr
    if shown and shown[0] == "json":
        assert holds(json.loads(done.stdout), json.loads(shown[1])), done.stdout
    elif shown:
        assert done.stdout.split() == shown[1].split()


def game(name):
    """The rules in the recipes' table of real games."""
    row = re.search(rf"^\| {name}.*`(\{{.*\}})`", (ROOT / "docs/recipes.md").read_text(), re.M)
    return json.loads(row[1])


@pytest.mark.parametrize("name, side, goal, presses", [("XL-25", 5, 1, 17), ("Alien", 7, 2, 14)])
def test_real_games_have_their_published_answers(service, name, side, goal, presses):
    start = ["0" * side] * side
    answer = service.ask("grid/solve", grid=start, **game(name))
    assert (answer["press_count"], answer["minimality"]["verdict"]) == (presses, "minimal")
    played = service.ask("grid/verify", grid=start, presses=answer["presses"], **game(name))
    assert played["result"] == [[goal] * side] * side


MINIMA = (ROOT / "docs/minima.md").read_text()
SWEEP, REFEREE_EXAMPLE, REFEREE_SWEEP = re.findall(r"^```sh\n(.*?)^```", MINIMA, re.M | re.S)


def shell(script, folder):
    (folder / "lightsout").symlink_to(EXECUTABLE)
    (folder / "docs").symlink_to(ROOT / "docs")
    return subprocess.check_output(
        ["bash", "-e", "-c", script],
        cwd=folder,
        env={**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"},
        text=True,
        timeout=PATIENCE,
    )


def test_the_sweep_makes_the_table_of_minima_and_gives_no_unproved_value(tmp_path):
    table = {
        int(tens) + units: cell.strip()
        for tens, cells in re.findall(r"^\| \*\*(\d+)\*\* \|(.*)\|$", MINIMA, re.M)
        for units, cell in enumerate(cells.split("|"))
        if cell.strip()
    }
    hurried = re.sub(r"time_limit_ms=\d+", "time_limit_ms=200", SWEEP)
    lines = shell(hurried + "cat minima.txt", tmp_path).splitlines()
    assert len(lines) == len(table) and lines[4] == "5 15" and lines[122] == "# 123 open"
    for line, (side, presses) in zip(lines, table.items()):
        assert line in (f"{side} {presses}", f"# {side} open")
    assert sum(line.startswith("#") for line in lines) < 30


def test_the_referees_examples(tmp_path):
    sweep = re.sub(r"seq 1 \d+", "seq 1 20", SWEEP) + "echo '21 246' >> minima.txt\n"
    printed = shell(sweep + REFEREE_EXAMPLE + REFEREE_SWEEP, tmp_path)
    shown = re.search(r"^```text\n(.*?)^```", MINIMA, re.M | re.S)[1]
    confirmed = "".join(f"{side} confirmed\n" for side in range(1, 21))
    assert printed == shown + confirmed + "21 NOT confirmed\n"
