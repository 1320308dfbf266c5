"""Generates types from openapi.yaml, compiles clients against them, and runs those."""

import json
import re
import subprocess

import pytest

from service import ROOT, Service

HERE = ROOT / "tests/client"
MODULES = ROOT / "tests/node_modules"
TOUR = """import("./client.js").then(async ({ tour }) => {
  console.log(JSON.stringify(await tour(process.argv[1])));
})"""

# A reply may gain names in its enums, such as error codes.
TYPE_CHECKS = """
import type { operations as Old } from "./old.js";
import type { operations as New } from "./schema.js";
type Widened<T> =
  T extends string ? string : T extends object ? { [K in keyof T]: Widened<T[K]> } : T;
type Content<T> = T extends { content: infer Media } ? Media[keyof Media] : never;
type Sent<T> = T extends { requestBody?: infer Body } ? Content<Body> : never;
type Got<T> = T extends { responses: { 200: infer Reply } } ? Content<Reply> : never;
type Fits<Part extends Whole, Whole> = Part;
"""


class Project:
    def __init__(self, folder):
        self.folder = folder
        (folder / "node_modules").symlink_to(MODULES)
        (folder / "package.json").write_text('{"type": "module"}')

    def run(self, *command):
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def generate_types(self, document=ROOT / "openapi.yaml", name="schema"):
        self.run(MODULES / ".bin/openapi-typescript", document, "-o", f"{name}.d.ts")

    def compile(self, source):
        (self.folder / "client.ts").write_text(source)
        self.run(MODULES / ".bin/tsc", "--strict", "--module", "nodenext", "client.ts")

    def tour(self, source):
        self.compile(source)
        with Service("--log", "off") as service:
            return json.loads(self.run("node", "-e", TOUR, service.url))


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_typed_client(project):
    project.generate_types()
    assert project.tour((HERE / "client.ts").read_text()) == {
        "presses": 7,
        "width": 5,
        "verdicts": ["minimal", "minimal"],
        "ringPresses": 3,
        "problems": ["invalid_value", "/wrap", "not_found"],
    }


def test_generated_functions(project):
    output = {"path": "sdk", "module": {"extension": ".js"}}
    config = json.dumps({"input": str(ROOT / "openapi.yaml"), "output": output})
    (project.folder / "openapi-ts.config.js").write_text(f"export default {config};")
    project.run(MODULES / ".bin/openapi-ts")
    assert project.tour((HERE / "sdk.ts").read_text()) == [[1, 0], [3]]


def test_a_client_of_1_0_0_needs_only_the_recipe(project):
    recipe = re.search(r"```ts\n(.*?)```", (ROOT / "docs/recipes.md").read_text(), re.S)[1]
    source = re.sub(r"unwrap\(await .*\)", r"single(\g<0>)", (HERE / "1.0.0/client.ts").read_text())
    source = source.replace("solution.presses === null", "!solution.solvable")
    source = source.replace('"klein"', '"knot"')  # its example of a bad wrap is now a good one
    project.generate_types()
    assert project.tour(source + recipe) == {
        "presses": 7,
        "verdict": "minimal",
        "ringPresses": 3,
        "problem": ["invalid_value", "/wrap"],
    }


def without_names(part):
    """Only a request with names gets them back, and 1.1.0 could send none."""
    if isinstance(part, dict):
        return {key: without_names(value) for key, value in part.items()}
    if isinstance(part, list):
        return [without_names(item) for item in part if not str(item).endswith("ByName'}")]
    return part


def test_the_types_of_1_1_0_still_fit(project):
    """Each body that a client could send is still taken, and no reply has a new form."""
    released = HERE / "1.1.0/openapi.json"
    names = re.findall(r'"operationId": "(\w+)"', released.read_text())
    assert names
    current = json.loads((ROOT / "server/web/openapi.json").read_text())
    (project.folder / "unnamed.json").write_text(json.dumps(without_names(current)))
    project.generate_types("unnamed.json")
    project.generate_types(released, "old")
    project.compile(
        TYPE_CHECKS
        + "".join(
            f'type {name}Body = Fits<Sent<Old["{name}"]>, Sent<New["{name}"]>>;\n'
            f'type {name}Reply = Fits<Got<New["{name}"]>, Widened<Got<Old["{name}"]>>>;\n'
            for name in names
        )
    )
