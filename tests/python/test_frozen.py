"""The package gives the answers and levels that past releases gave over HTTP."""

import json

import numpy
import pytest
from without_server import FILES, broken_promises, cases_in

import lightsout

SETS = {f"{path.parent.name}/{path.stem}": cases for path in FILES if (cases := cases_in(path))}


def send(route, body):
    try:
        return 200, lightsout.call(route, body)
    except lightsout.Problem as problem:
        return problem.status, problem.document


def send_as_keywords(route, body):
    """Where the request is a plain call, with its matrices as arrays. No other is sent."""
    family, question = route.split("/")
    fields = {name: as_array(value) for name, value in json.loads(body).items()}
    try:
        return 200, getattr(getattr(lightsout, family), question)(**fields, arrays=False)
    except lightsout.Problem as problem:
        return problem.status, problem.document


def as_array(value):
    is_list = isinstance(value, list) and value
    rows = value if is_list and isinstance(value[0], list) else [value]
    is_matrix = all(isinstance(row, list) and len(row) == len(rows[0]) > 0 for row in rows)
    is_whole = is_matrix and all(type(cell) is int for row in rows for cell in row)
    return numpy.array(value) if is_whole else value


def is_plain_call(request):
    route = request["target"].split("/")[2:]
    questions = {"solve", "verify", "analyze", "generate"}
    return isinstance(request.get("json"), dict) and route[-1] in questions


@pytest.mark.parametrize("name", SETS)
def test_replies(name):
    assert list(broken_promises(SETS[name], send)) == []


def test_replies_to_keywords_and_arrays():
    cases = [case for cases in SETS.values() for case in cases if is_plain_call(case["request"])]
    assert len(cases) > 500
    assert list(broken_promises(cases, send_as_keywords)) == []
