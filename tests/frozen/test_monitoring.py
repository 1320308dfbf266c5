"""What dashboards and log parsers read from release 1.0.0. Names here are only ever added."""

import json
import re

from ops import SMALL, SOLVE, ask, await_rest, metrics
from service import Service

TYPES = {
    "requests_total": "counter",
    "request_duration_seconds": "histogram",
    "verdicts_total": "counter",
    "workers": "gauge",
    "workers_busy": "gauge",
    "queue_length": "gauge",
    "requests_in_flight": "gauge",
    "memory_used_bytes": "gauge",
    "memory_limit_bytes": "gauge",
    "connections": "gauge",
    "connections_timed_out_total": "counter",
    "connections_evicted_total": "counter",
    "log_lines_dropped_total": "counter",
    "build_info": "gauge",
}
LABELLED = ["requests_total", "request_duration_seconds", "verdicts_total", "build_info"]
BUCKETS = "0.0001 0.0005 0.001 0.005 0.025 0.1 0.5 1 2.5 10 30 +Inf".split()
VERDICTS = ["minimal", "not_minimal", "unknown", "unsolvable"]


def test_metrics():
    with Service() as service:
        ask(service, "POST", SOLVE, SMALL)
        ask(service, "GET", "/made-up")
        ask(service, "GET", "/assets/icon.svg")
        await_rest(service)
        text, seen = service.get("/metrics").text, metrics(service)
    assert TYPES.items() <= set(re.findall(r"^# TYPE lightsout_(\w+) (\w+)$", text, re.M))
    route = f'route="{SOLVE}"'
    series = {
        *(name for name in TYPES if name not in LABELLED),
        f'requests_total{{{route},status="200"}}',
        'requests_total{route="unknown",status="404"}',
        'requests_total{route="/assets/{name}",status="200"}',
        *(f'request_duration_seconds_bucket{{{route},le="{bound}"}}' for bound in BUCKETS),
        f"request_duration_seconds_sum{{{route}}}",
        f"request_duration_seconds_count{{{route}}}",
        *(f'verdicts_total{{verdict="{verdict}"}}' for verdict in VERDICTS),
    }
    assert series - seen.keys() == set()
    assert re.search(r'^lightsout_build_info\{version="[^"]+",cpu="\w+".*\} 1$', text, re.M)


def log_of_one_request(form):
    """The first line, the request's line, and the sizes of the two bodies."""
    with Service("--log", form) as service:
        reply = ask(service, "POST", SOLVE, SMALL, ["X-Request-Id: mine"])
        assert reply.headers["X-Request-Id"] == "mine"
        line = service.await_log(r".*mine.*\n")[0].strip()
        return service.log.splitlines()[0], line, len(json.dumps(SMALL)), len(reply.body)


def test_text_log():
    greeting, line, bytes_in, bytes_out = log_of_one_request("text")
    assert re.fullmatch(r"lightsout \S+ listening on http://127\.0\.0\.1:\d+", greeting)
    time, *fields, duration = line.split()[:9]
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", time)
    assert fields == ["127.0.0.1", "mine", "POST", SOLVE, "200", str(bytes_in), str(bytes_out)]
    assert re.fullmatch(r"\d+\.\d{3}ms", duration)


def test_json_log():
    greeting, line, bytes_in, bytes_out = log_of_one_request("json")
    assert json.loads(greeting).keys() >= {"time", "message"}
    entry = json.loads(line)
    request = dict(client="127.0.0.1", request_id="mine", method="POST", target=SOLVE)
    assert (
        entry.items() >= dict(request, status=200, bytes_in=bytes_in, bytes_out=bytes_out).items()
    )
    assert (type(entry["time"]), type(entry["duration_ms"])) == (str, float)
