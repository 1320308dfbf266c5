import contract
from service import Service

SMALL = {"path": "/v1/grid/solve", "body": {"rows": 5, "cols": 5}}
ENDLESS = {"rows": 383, "cols": 383, "format": "packed", "time_limit_ms": 10**9}


def run(service, *requests):
    responses = service.ask("batch", requests=requests)["responses"]
    contract.check_batch(requests, responses)
    return responses


def test_each_entry_is_answered_as_it_would_be_alone(service):
    requests = [
        SMALL,
        {"path": "/v1/grid/solve", "body": {"grid": [[0, 1, 0], [1, 1]]}},
        {"path": "/v1/grid/solve?format=strings", "body": [[0, 1, 0], [1, 1, 1]]},
        {"path": "/v1/ring/verify", "body": {"n": 40, "k": 3, "presses": "1" * 40}},
        {"path": "/v1/ring/analyze?n=8&k=3&distances=true&time_limit_ms=1000", "body": {}},
        {"path": "/v1/graph/generate", "body": {"lights": 3, "buttons": [[0, 1, 2]], "seed": 1}},
        {"path": "/v1/grid/solve", "body": {"rows": 10**7, "cols": 1}},
    ]
    alone = [service.post(request["path"], request["body"]) for request in requests]
    assert run(service, *requests) == [{"status": r.status, "body": r.json} for r in alone]


def test_an_entry_may_be_text_or_have_no_body(service):
    text = {"path": "/v1/grid/solve", "body": ".#.\n###\n.#."}
    solved, table = run(service, text, {"path": "/v1/grid/table?max_side=2"})
    assert (solved["body"]["press_count"], table["body"]) == (1, {"nullity": [[0, 1], [1, 0]]})


def test_bad_entries_fail_alone(service):
    cases = [
        ({"path": "/v1/batch", "body": {"requests": [SMALL]}}, "not_batchable"),
        ({"path": "/metrics"}, "not_batchable"),
        ({"path": "/v1/nothing"}, "not_found"),
        ({"body": {}}, "missing_field"),
        ({"path": 7}, "invalid_value"),
        ({"path": "/v1/ring/solve", "body": None}, "invalid_value"),
        ({**SMALL, "method": "POST"}, "unknown_field"),
        ([1, 2, 3], "invalid_value"),
    ]
    *failed, last = run(service, *[entry for entry, _ in cases], SMALL)
    assert [response["body"]["code"] for response in failed] == [code for _, code in cases]
    assert last["body"]["press_count"] == 15


def test_sizes(service):
    assert run(service) == []
    responses = service.ask("batch", requests=[SMALL] * 10000)["responses"]
    assert responses == run(service, SMALL) * 10000
    problem = service.post("/v1/batch", {"requests": [SMALL] * 10001}).json
    assert (problem["status"], problem["limit"], problem["received"]) == (422, 10000, 10001)


def test_slow_entries_leave_time_for_the_rest():
    slow = {"path": "/v1/grid/solve", "body": ENDLESS}
    with Service("--max-time-ms", 4000) as service:
        responses = run(service, slow, slow, SMALL)
    verdicts = [response["body"]["minimality"]["verdict"] for response in responses]
    assert verdicts == ["unknown", "unknown", "minimal"]


def test_each_time_limit_counts_from_its_entry(service):
    slow = {"path": "/v1/grid/solve", "body": {**ENDLESS, "time_limit_ms": 1500}}
    quick = {"path": "/v1/grid/solve", "body": {"rows": 19, "cols": 19, "time_limit_ms": 1400}}
    assert run(service, slow, quick)[1]["body"]["minimality"]["verdict"] == "minimal"


def test_entries_share_the_room_in_the_reply():
    large = {"path": "/v1/grid/solve", "body": {"rows": 200, "cols": 200}}
    with Service("--max-body", 100000) as service:
        first, second, third = run(service, large, large, SMALL)
    assert (first["status"], third["status"]) == (200, 200)
    assert second["body"]["code"] == "reply_too_large"
