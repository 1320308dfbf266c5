"""Every recorded request still gets the reply that its release gave."""

import pytest

from compare import differences
from exchange import FOLDER, Servers, compact, read_cases
from service import EXECUTABLE

FILES = sorted(FOLDER.glob("*/*.jsonl"))


@pytest.fixture(scope="module")
def servers():
    with Servers(EXECUTABLE) as running:
        yield running


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_replies(servers, path):
    cases, broken = read_cases(path), []
    for line, case in enumerate(cases, 1):
        if found := list(differences(case["reply"], servers.send(case["request"]))):
            broken.append("\n    ".join([f"line {line}: {compact(case['request'])[:300]}", *found]))
    assert cases
    if broken:
        pytest.fail("\n".join([f"{len(broken)} of {len(cases)} changed", *broken[:20]]), False)
