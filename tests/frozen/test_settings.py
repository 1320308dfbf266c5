"""The flags, variables and exit statuses of release 1.0.0. Tests here are only ever added."""

import contextlib
import re
import socket
import subprocess

import pytest

from ops import PATIENCE, SOLVE, Wire, ask, assert_refused, await_metrics, eventually, metrics
from ops import search, start_searches
from proxy import reserved_port
from service import EXECUTABLE, Service

FORMS = ["apart", "joined", "variable"]


def spell(form, name, value):
    """The arguments and the variables that give a setting."""
    if form == "variable":
        return [], {"LIGHTSOUT_" + name.upper().replace("-", "_"): value}
    return ([f"--{name}", value] if form == "apart" else [f"--{name}={value}"]), {}


def run(arguments, variables=None):
    command = [EXECUTABLE, *arguments]
    return subprocess.run(command, env=variables or {}, capture_output=True, timeout=PATIENCE)


def has_limit(name, value):
    return lambda service: service.get("/v1/info").json["limits"][name] == value


def queues_one(service):
    workers = int(metrics(service)["workers"])
    with contextlib.ExitStack() as stack:
        for wire in start_searches(service, workers + 1):
            stack.enter_context(wire)
        await_metrics(service, workers_busy=workers, queue_length=1)
        return ask(service, "POST", SOLVE, search()).json["code"] == "queue_full"


def evicts(service):
    with contextlib.ExitStack() as stack:
        for _ in range(40):
            stack.enter_context(Wire(service.port))
        return eventually(lambda: metrics(service)["connections_evicted_total"] > 0)


def drops_a_silent_client(service):
    with Wire(service.port) as wire:
        wire.settimeout(9)  # less than the default
        return wire.recv(1) == b""


def allows(*origins):
    def allowed(service, origin):
        return service.get("/v1/info", {"Origin": origin}).headers["Access-Control-Allow-Origin"]

    return lambda service: all(
        allowed(service, origin) == (origin if origin in origins else None)
        for origin in ("https://a.example", "https://b.example", "https://c.example")
    )


def logs(pattern):
    def check(service):
        service.get("/v1/info")
        service.stop()
        lines = [line for line in service.log.splitlines() if "/v1/info" in line]
        return bool(lines and re.match(pattern, lines[0])) if pattern else not lines

    return check


EFFECTS = [
    ("host", "127.0.0.2", lambda s: s.host == "127.0.0.2" and s.get("/healthz").status == 200),
    ("workers", "3", has_limit("workers", 3)),
    ("max-body", "5000", has_limit("max_body", 5000)),
    ("max-body", "5K", has_limit("max_body", 5 << 10)),
    ("max-memory", "300M", has_limit("max_memory", 300 << 20)),
    ("max-memory", "2G", has_limit("max_memory", 2 << 30)),
    ("max-time-ms", "12345", has_limit("max_time_ms", 12345)),
    ("max-queue", "1", queues_one),
    ("max-connections", "16", evicts),
    ("client-timeout-ms", "100", drops_a_silent_client),
    ("cors-origin", "none", allows()),
    (
        "cors-origin",
        "https://a.example,https://b.example",
        allows("https://a.example", "https://b.example"),
    ),
    ("log", "text", logs(r"\d{4}-")),
    ("log", "json", logs(r"\{")),
    ("log", "off", logs(None)),
    ("cpu", "portable", lambda s: s.get("/v1/info").json["cpu"] == "portable"),
    ("cpu", "auto", lambda s: s.get("/v1/info").status == 200),
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name, value, holds", EFFECTS, ids=[row[0] for row in EFFECTS])
def test_a_setting_takes_effect(form, name, value, holds):
    flags, variables = spell(form, name, value)
    with Service(*flags, env=variables) as service:
        assert holds(service)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", sorted({row[0] for row in EFFECTS}))
def test_a_bad_value_exits_with_2(form, name):
    flags, variables = spell(form, name, "?")
    assert run(["--port=0", *flags], variables).returncode == 2


@pytest.mark.parametrize("form", [*FORMS, "PORT"])
def test_the_port_is_where_it_listens_and_where_it_probes(form):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        flags, variables = ([], {"PORT": port}) if form == "PORT" else spell(form, "port", port)
        refused = run(flags, variables)
        assert refused.returncode == 1 and port in refused.stderr.decode()
    with Service() as service, reserved_port() as closed:
        for port, status in (str(service.port), 0), (str(closed), 1):
            flags, variables = ([], {"PORT": port}) if form == "PORT" else spell(form, "port", port)
            assert run(["--healthcheck", *flags], variables).returncode == status


def test_avx2_can_be_named_where_the_cpu_has_it():
    with Service() as service:
        if service.get("/v1/info").json["cpu"] == "portable":
            pytest.skip("this CPU has no AVX2")
    with Service("--cpu", "avx2") as service:
        assert service.get("/v1/info").json["cpu"] == "avx2"


def test_a_flag_wins_over_its_variable():
    with Service("--workers", "3", env={"LIGHTSOUT_WORKERS": "5"}) as service:
        assert has_limit("workers", 3)(service)


def test_the_flags_that_only_print():
    version, usage = run(["--version"]), run(["--help"])
    assert version.returncode == usage.returncode == 0
    assert re.fullmatch(rb"lightsout \d+\.\d+\.\d+\S*\n", version.stdout)
    assert b"--port" in usage.stdout
    assert run(["--port=0", "--no-such-flag"]).returncode == 2


def test_a_stopping_server_refuses_and_exits_with_0():
    with Service() as service, Wire(service.port) as probe:
        with Wire(service.port).promise(100):
            await_metrics(service, requests_in_flight=2, connections=3)
            service.process.terminate()
            service.await_log("shutting down")
            assert_refused(probe.ask("GET", "/readyz").reply(), 503, "shutting_down")
        assert service.process.wait(PATIENCE) == 0


def test_a_full_budget_refuses_for_now():
    size = 1 << 20
    with Service("--max-memory=4M", "--max-body=1M") as service, contextlib.ExitStack() as stack:
        wires = [stack.enter_context(Wire(service.port)) for _ in range(8)]
        for wire in wires:
            wire.promise(size).sendall(b" " * (size - 1))
        await_metrics(service, requests_in_flight=9)
        wires[-1].sendall(b" ")
        assert_refused(wires[-1].reply(), 503, "memory_full")
