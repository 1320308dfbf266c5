"""Random boards in every accepted form: each reads back, and no slip changes its size."""

import json
import random

import pytest
from forms import OF_NUMBERS, OF_TWO_STATES

FORMS = {**OF_NUMBERS, **OF_TWO_STATES}
SLIPS = '012xoO.-+ ,;|\t\n[]{}()"'


def draw(rng, states, least):
    rows, cols = rng.randint(least, 7), rng.randint(least, 7)
    board = [[rng.randrange(states) for _ in range(cols)] for _ in range(rows)]
    board[rng.randrange(rows)][rng.randrange(cols)] = 0  # or nothing says which symbol is lit
    return board


def read_all(service, texts, states):
    requests = [
        {"path": "/v1/grid/verify", "body": {"grid": text, "states": states, "moves": []}}
        for text in texts
    ]
    connection = service.connect()
    connection.request("POST", "/v1/batch", json.dumps({"requests": requests}))
    return [each["body"] for each in json.load(connection.getresponse())["responses"]]


@pytest.mark.parametrize("name", FORMS)
def test_reads_back_as_a_body_and_as_a_string(service, name):
    rng = random.Random(name)
    for states in (2, 3) if name in OF_NUMBERS else (2,):
        boards = [draw(rng, states, 3) for _ in range(60)]
        texts = [FORMS[name](board) for board in boards]
        for board, text, read in zip(boards, texts, read_all(service, texts, states)):
            assert read.get("result") == board, (text, read)
        for board, text in zip(boards[:5], texts):
            read = service.post(f"/v1/grid/verify?moves=[]&states={states}", text).json
            assert read.get("result") == board, (text, read)


@pytest.mark.parametrize("name", FORMS)
def test_reads_back_among_many(service, name):
    rng = random.Random(name)
    boards = [draw(rng, 2, 3) for _ in range(20)]
    texts = [FORMS[name](board) for board in boards]
    body = texts if name == "double spaced" else "\n\n".join(texts)
    results = service.post("/v1/grid/verify?moves=[]&many=true", body).json["results"]
    assert [result["body"].get("result") for result in results] == boards


def slips_of(text):
    for at in range(len(text) + 1):
        # A row that joins a comment is out of the board in the source language too.
        if text[at:].startswith("\n") and text[:at].endswith(("# mine", "// row", "% row")):
            continue
        yield text[:at] + text[at + 1 :]
        for slip in SLIPS:
            yield text[:at] + slip + text[at:]
            yield text[:at] + slip + text[at + 1 :]


@pytest.mark.parametrize("name", FORMS)
def test_no_single_slip_gives_another_size(service, name):
    rng = random.Random(name)
    for rows, cols in (3, 3), (3, 4), (4, 3):
        board = [[rng.randrange(2) for _ in range(cols)] for _ in range(rows)]
        texts = list(slips_of(FORMS[name](board)))
        assert len(texts) <= 10000
        for text, read in zip(texts, read_all(service, texts, 2)):
            assert (read.get("rows", rows), read.get("cols", cols)) == (rows, cols), text
