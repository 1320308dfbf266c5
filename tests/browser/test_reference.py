"""The API reference."""

import json

import yaml

from proxy import PREFIX
from service import ROOT

OPENAPI = (ROOT / "openapi.yaml").read_text(encoding="utf-8")


def test_every_operation_is_listed_and_every_example_runs(page, request):
    page.open("#v1/api")
    page.wait(lambda: page.all(".operation"))
    listed = [summary.text.split()[:2] for summary in page.all(".operation > summary")]
    paths = yaml.safe_load(OPENAPI)["paths"]
    methods = [(method.upper(), path) for path in paths for method in paths[path]]
    assert sorted(map(tuple, listed)) == sorted(m for m in methods if m[0] != "PARAMETERS")

    page.run("for (const details of document.querySelectorAll('.operation')) details.open = true")
    page.wait(lambda: len(page.all(".operation > div")) == len(listed))
    assert not page.all(".operation:not(:has(.example))")
    page.run("for (const details of document.querySelectorAll('dd > details')) details.open = true")
    names = {"grid", "wrap", "certificate", "verdict", "BoardText"}
    page.wait(lambda: names <= set(page.contents(".field-list dt")))
    if page.url.endswith(PREFIX + "/"):  # the proxy keeps the metrics private
        page.run("arguments[0].remove()", page.all(".operation")[listed.index(["GET", "/metrics"])])
    page.run("for (const button of document.querySelectorAll('.example .primary')) button.click()")
    page.wait(lambda: not page.all(".reply:empty"))
    failures = [reply for reply in page.contents(".reply") if not reply.startswith("HTTP 200\n")]
    absent = ["/healthz", "/readyz", "/metrics"] if "[site]" in request.node.name else []
    assert len(failures) == len(absent), failures
    assert all(f"Only a server has {route}." in reply for route, reply in zip(absent, failures))


def test_an_example_is_edited_run_and_copied(page, run_curl):
    page.open("#v1/api")
    page.wait(lambda: page.all(".operation"))[0].find_element("tag name", "summary").click()
    page.wait(lambda: page.all(".example"))
    page.type(".example input", "/v1/grid/solve?wrap=none")
    page.type(".example textarea", '{"grid": ["010", "111", "010"]}')
    page.click(".example .primary")
    page.expect(".reply", '"presses": [\n    [0, 0, 0],\n    [0, 1, 0],\n    [0, 0, 0]\n  ],')
    assert run_curl(page.text(".curl")) == json.loads(page.text(".reply").removeprefix("HTTP 200"))


def test_every_error_has_its_meaning(direct_page):
    direct_page.open("#v1/api")
    code = yaml.safe_load(OPENAPI)["components"]["schemas"]["Problem"]["properties"]["code"]
    assert direct_page.wait(lambda: direct_page.contents("#errors dt")) == code["enum"]
