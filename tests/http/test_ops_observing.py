"""Logs and metrics."""

import json
import re
import subprocess

from ops import SMALL, SOLVE, Wire, ask, assert_solves, await_rest, metrics, search
from service import EXECUTABLE

FORGERY = '/a%0Ab\x1b[2J"\\\xff\x7f?c'
ESCAPED = "/a%0Ab%1B[2J%22%5C%FF%7F?c"


def logged(service):
    service.stop()
    return service.log.splitlines()


def test_text_log(launch):
    service = launch("--log", "text")
    reply = ask(service, "POST", SOLVE, SMALL, ["X-Request-Id: mine"])
    await_rest(service)
    greeting, *lines = logged(service)
    assert re.fullmatch(rf"lightsout \S+ listening on http://127\.0\.0\.1:{service.port}", greeting)
    sizes = f"{len(json.dumps(SMALL))} {len(reply.body)}"
    time = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z"
    pattern = rf"{time} 127\.0\.0\.1 mine POST {SOLVE} 200 {sizes} \d+\.\d{{3}}ms"
    assert sum(bool(re.fullmatch(pattern, line)) for line in lines) == 1


def test_json_log_cannot_be_forged(launch):
    service = launch("--log", "json")
    ask(service, 'G"ET', FORGERY, headers=['X-Request-Id: ","status":200'])
    ask(service, "GET", "/" + "\xff" * 5000)
    entries = [json.loads(line) for line in logged(service)]
    assert "listening on http://127.0.0.1:" in entries[0]["message"]
    forged, long = sorted((e for e in entries if "target" in e), key=lambda e: len(e["target"]))
    assert (forged["method"], forged["target"], forged["status"]) == ("G%22ET", ESCAPED, 404)
    assert long["target"] == "/" + "%FF" * 255 + "..."


def test_log_off_keeps_only_the_notices(launch):
    service = launch("--log", "off")
    assert_solves(service)
    assert [line.split()[0] for line in logged(service)] == ["lightsout", "lightsout"]


def test_a_blocked_stderr_loses_lines_and_no_requests():
    with subprocess.Popen([EXECUTABLE, "--port", "0"], stderr=subprocess.PIPE) as process:
        try:
            wire = Wire(int(process.stderr.readline().rsplit(b":", 1)[1]))
            for _ in range(3000):
                assert wire.ask("GET", "/" + '"' * 300).reply().status == 404
            text = wire.ask("GET", "/metrics").reply().body
            assert re.search(rb"^lightsout_log_lines_dropped_total [1-9]", text, re.M)
        finally:
            process.terminate()
        assert process.wait(8) == 0


def test_metrics_count_each_request_and_verdict_once(launch):
    service = launch()
    unsolvable = {"grid": ["10000"] + 4 * ["00000"]}
    for body in [SMALL, SMALL, search(50), unsolvable, b"{"]:
        ask(service, "POST", SOLVE, body)
    await_rest(service)
    seen, route = metrics(service), f'route="{SOLVE}"'
    assert seen[f'requests_total{{{route},status="200"}}'] == 4
    assert seen[f'requests_total{{{route},status="400"}}'] == 1
    verdicts = ["minimal", "not_minimal", "unknown", "unsolvable"]
    assert [seen[f'verdicts_total{{verdict="{name}"}}'] for name in verdicts] == [2, 0, 1, 1]
    buckets = [count for name, count in seen.items() if f"_bucket{{{route}" in name]
    assert buckets == sorted(buckets)
    assert buckets[-1] == seen[f"request_duration_seconds_count{{{route}}}"] == 5
    assert seen[f'request_duration_seconds_bucket{{{route},le="0.025"}}'] <= 4
    assert seen[f"request_duration_seconds_sum{{{route}}}"] > 0.04


def test_clients_cannot_add_labels(launch):
    service = launch()
    for number in range(20):
        ask(service, f"M{number}", f"/made-up/{number}")
    await_rest(service)
    assert [count for name, count in metrics(service).items() if '"404"' in name] == [20]
    text = ask(service, "GET", "/metrics").text
    assert "made-up" not in text
    described = set(re.findall(r"^# TYPE (\w+) (?:counter|gauge|histogram)$", text, re.M))
    for line in text.splitlines():
        if not line.startswith("#"):
            name = re.fullmatch(r'(\w+)(\{(\w+="[^"]*",?)+\})? [\d.]+', line)[1]
            assert re.sub("_(bucket|sum|count)$", "", name) in described
