"""Generates types from openapi.yaml, compiles client.ts against them, and runs it."""

import json
import shutil
import subprocess

from service import ROOT, Service

MODULES = ROOT / "tests/node_modules"
TOUR = """import("./client.mjs").then(async ({ tour }) => {
  console.log(JSON.stringify(await tour(process.argv[1])));
})"""


def test_typed_client(tmp_path):
    def run(*command):
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    (tmp_path / "node_modules").symlink_to(MODULES)
    shutil.copy(ROOT / "tests/client/client.ts", tmp_path / "client.mts")
    run(MODULES / ".bin/openapi-typescript", ROOT / "openapi.yaml", "-o", "schema.d.ts")
    run(MODULES / ".bin/tsc", "--strict", "--module", "nodenext", "client.mts")
    with Service("--log", "off") as service:
        assert json.loads(run("node", "-e", TOUR, service.url)) == {
            "presses": 7,
            "width": 5,
            "verdicts": ["minimal", "minimal"],
            "ringPresses": 3,
            "problems": ["invalid_value", "/wrap", "not_found"],
        }
