"""The API reference and its YAML reader."""

import json

import pytest
import yaml

from proxy import PREFIX
from service import ROOT

OPENAPI = (ROOT / "openapi.yaml").read_text(encoding="utf-8")
PARSE = """
return import("./assets/yaml.js")
  .then(({ parseYaml }) => JSON.stringify(parseYaml(arguments[0])))
  .catch((error) => error.message);
"""
CORNERS = """
# A comment
plain: a:b, c#d [e] # another
"quoted: key": 'it''s # text'
escapes: "a\\n\\"b\\" \\u00e9"
numbers: [0, -1, 2.5, 3.1.0, "4", true, null, ~]
flow: { a: [[], {}], "b c": two words, url: a://b, last: [x,] } # end
nothing:
flush:
- a: 1
  b:
    - - 2
      - 3
-
  c: 4
- "d: e"
literal: |
  one
    # two

  three

folded: >-
  one
  two

  three
    indented
  four


  five
list:
  - >
    last
    line
"""


@pytest.mark.parametrize("text", [OPENAPI, CORNERS], ids=["openapi.yaml", "corners"])
def test_yaml_reader_agrees_with_pyyaml(direct_page, text):
    direct_page.open()
    assert json.loads(direct_page.run(PARSE, text)) == yaml.safe_load(text)


def test_yaml_reader_refuses_what_it_does_not_know(direct_page):
    direct_page.open()
    for text in "a: &x 1", "a: *x", "a: [1,\n 2]", 'a: "b\n c"', "a: |+\n b", "a: [1] 2":
        assert direct_page.run(PARSE, text).startswith("YAML line 1: "), text
    assert direct_page.run(PARSE, "a: b\n  c").startswith("YAML line 2: ")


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
