"""The API reference."""

import yaml

from proxy import PREFIX
from service import ROOT

OPENAPI = (ROOT / "openapi.yaml").read_text(encoding="utf-8")


def test_every_operation_is_listed_and_every_example_runs(page):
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
    page.run("for (const button of document.querySelectorAll('.example button')) button.click()")
    page.wait(lambda: not page.all(".reply:empty"))
    assert {reply.split("\n")[0] for reply in page.contents(".reply")} == {"HTTP 200"}
