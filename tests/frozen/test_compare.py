"""The comparer and the recorder are what make the frozen set mean something."""

import types

import pytest

from compare import differences
from exchange import abridge, read_cases
from record import add_replies

LONG = list(range(100))
NOT_REACHED = {"status": 422, "body": {"code": "not_reached", "limit": 36, "received": 37}}


def answer(verdict, bound, count, **more):
    return {"press_count": count, "minimality": {"verdict": verdict, "lower_bound": bound}, **more}


def level(*facts):
    return {"status": 200, "body": answer(*facts)}


OPEN = answer("unknown", 10, 20, presses="a", puzzle="p")
ALLOWED = [
    ({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3}),
    ({"presses": LONG}, {"presses": LONG}),
    ({"detail": "old words"}, {"detail": "new words"}),
    ({"limits": {"max_graph": 5}}, {"limits": {"max_graph": 6}}),
    (OPEN, answer("minimal", 15, 15, presses="b", puzzle="p")),
    (OPEN, answer("unknown", 12, 18, presses="b", puzzle="p")),
    (NOT_REACHED, level("minimal", 37, 37)),
]
BROKEN = [
    ({"a": 1}, {"a": 2}),
    ({"a": 1}, {"a": True}),
    ({"a": None}, {}),
    ({"a": [1, 2]}, {"a": [1, 2, 3]}),
    ({"a": [{"b": 1}]}, {"a": [{"c": 1}]}),
    ({"a": {"b": 1}}, {"a": None}),
    ({"presses": LONG}, {"presses": LONG[::-1]}),
    ({"detail": "old words"}, {"detail": ""}),
    ({"limits": {"max_graph": 5}}, {"limits": {"max_graph": 4}}),
    (answer("minimal", 5, 5), answer("unknown", 5, 5)),
    (answer("minimal", 5, 5, presses="a"), answer("minimal", 5, 5, presses="b")),
    (OPEN, answer("minimal", 9, 9, presses="b", puzzle="p")),
    (OPEN, answer("minimal", 21, 21, presses="b", puzzle="p")),
    (OPEN, answer("minimal", 14, 15, presses="b", puzzle="p")),
    (OPEN, answer("not_minimal", 10, 20, presses="b", puzzle="p")),
    (OPEN, answer("minimal", 15, 15, presses="b", puzzle="q")),
    (OPEN, answer("minimal", 15, 15, puzzle="p")),
    (answer("unknown", 1, 9, solves=True), answer("minimal", 8, 8, solves=True)),
    (NOT_REACHED, level("minimal", 36, 36)),
    (NOT_REACHED, level("unknown", 37, 37)),
    (NOT_REACHED, {"status": 422, "body": {**NOT_REACHED["body"], "limit": 35}}),
]


@pytest.mark.parametrize("old, new", ALLOWED)
def test_allowed_changes(old, new):
    assert list(differences(abridge(old), new)) == []


@pytest.mark.parametrize("old, new", BROKEN)
def test_broken_promises(old, new):
    assert list(differences(abridge(old), new))


def test_the_recorder_only_adds(tmp_path):
    def answering(status):
        return types.SimpleNamespace(send=lambda request, patience: {"status": status})

    path = tmp_path / "1.0.0/topic.jsonl"
    path.parent.mkdir()
    add_replies(answering(200), [{"target": "/a"}, {"target": "/b"}], path)
    add_replies(answering(400), [{"target": "/b"}, {"target": "/c"}], path)
    kept = [(case["request"]["target"], case["reply"]["status"]) for case in read_cases(path)]
    assert kept == [("/a", 200), ("/b", 200), ("/c", 400)]
