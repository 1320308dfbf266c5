"""The installed package, as Node and TypeScript see it."""

import json
import os
import re
import shutil
import subprocess

import pytest
from installed import ROOT, run
from service import PATIENCE
from without_server import FILES, broken_promises, cases_in

HERE = ROOT / "tests/npm"
EXAMPLES = re.findall(r"^```js\n(.*?)^```", (ROOT / "docs/javascript.md").read_text(), re.M | re.S)
SETS = {f"{path.parent.name}/{path.stem}": cases for path in FILES if (cases := cases_in(path))}


def test_it_is_small(tarball):
    assert os.path.getsize(tarball) <= 300_000


def test_it_carries_its_licences(project):
    notices = (project / "node_modules/lightsout/NOTICES").read_text()
    for words in "cJSON contributors", "wasi-libc", "GNU LESSER GENERAL PUBLIC LICENSE":
        assert words in notices


@pytest.mark.parametrize("script", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_prints_its_comments_and_exits(project, script):
    printed = run("node", "--input-type=module", "-e", script, cwd=project, timeout=PATIENCE)
    assert printed.splitlines() == re.findall(r"; // (.*)", script)


def test_calls_workers_and_limits(project):
    script = shutil.copy(HERE / "package.test.js", project)
    run("node", script, cwd=project, stdout=None, timeout=PATIENCE)


def test_a_typed_program_compiles_and_runs(project):
    shutil.copy(HERE / "user.ts", project)
    compiler = ROOT / "tests/node_modules/.bin/tsc"
    run(compiler, "--strict", "--module", "nodenext", "user.ts", cwd=project, stdout=None)
    assert run("node", "user.js", cwd=project) == "7 true 3 2 <svg 3 invalid_value\n"


@pytest.fixture(scope="module")
def send(project):
    command = ["node", shutil.copy(HERE / "relay.js", project)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as relay:

        def exchange(route, body):
            print(json.dumps([route, body.hex()]), file=relay.stdin, flush=True)
            return json.loads(relay.stdout.readline())

        yield exchange


@pytest.mark.parametrize("name", SETS)
def test_frozen_replies(send, name):
    assert list(broken_promises(SETS[name], send)) == []


@pytest.mark.parametrize(
    "encoding, lit, dark",
    [("latin-1", "×", "·"), *((f"utf-{form}", "💡", "·") for form in ("8", "16-le", "16-be"))],
)
def test_encodings(send, encoding, lit, dark):
    text = "Étage 1\n.#.\n###\n.#.\n".replace("#", lit).replace(".", dark)
    mark = "" if encoding == "latin-1" else "\ufeff"
    status, body = send(f"grid/solve?many=true&on={lit}", (mark + text).encode(encoding))
    assert status == 200, body
    (result,) = json.loads(body)["results"]
    assert result["title"] == "Étage 1"
    assert result["body"]["presses"] == [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize(
    "damaged",
    [
        b"\xff\xfe1\x000",
        b"\xff\xfe1\x00\x3d\xd8",
        b"\xfe\xff\xdc\xa1\x001",
        b"\xef\xbb\xbf10\n0\xe9",
    ],
)
def test_damaged_text_is_refused(send, damaged):
    problem = json.loads(send("grid/solve", damaged)[1])
    assert problem["code"] == "invalid_text" and "damaged" in problem["detail"]
