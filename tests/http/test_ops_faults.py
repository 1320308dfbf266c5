"""Each allocation of the running server fails in turn (see faults.c). It is built with
AddressSanitizer, so a leak or a bad access changes its exit status."""

import ctypes
import itertools
import mmap
import pathlib
import subprocess

import pytest

from ops import SMALL, SOLVE, ask, await_rest, padded
from service import EXECUTABLE, Service

FAULTY = pathlib.Path(EXECUTABLE).parent / "asan/tests/http/faulty"


@pytest.fixture
def countdown(tmp_path, monkeypatch):
    path = tmp_path / "countdown"
    path.write_bytes(bytes(8))
    monkeypatch.setenv("FAULT_FILE", str(path))
    with path.open("r+b") as file:
        return ctypes.c_int64.from_buffer(mmap.mmap(file.fileno(), 8))


@pytest.mark.parametrize(
    "request_, status",
    [
        (("POST", SOLVE, SMALL), 200),
        (("POST", SOLVE, padded(300_000)), 200),
        (("POST", SOLVE, padded(2 << 20)), 413),
        (("GET", "/metrics"), 200),
        (("OPTIONS", SOLVE, b"", ["Origin: null", "Access-Control-Request-Method: POST"]), 204),
    ],
    ids=["inline", "queued", "refused", "metrics", "preflight"],
)
def test_a_request_is_answered_or_refused_or_dropped(countdown, request_, status):
    outcomes = set()
    with Service("--max-body", "1M", executable=FAULTY) as service:
        for position in itertools.count(1):
            countdown.value = position
            try:
                outcome = ask(service, *request_).status
            except ConnectionError:
                outcome = "dropped"
            if countdown.value > 0:
                break
            outcomes.add(outcome)
        countdown.value = 0
        await_rest(service)
    assert outcome == status
    assert {503, "dropped"} <= outcomes <= {status, 503, "dropped"}


def test_a_failure_to_start_is_one_line(countdown):
    for position in itertools.count(1):
        countdown.value = position
        with subprocess.Popen([FAULTY, "--port=0"], stderr=subprocess.PIPE, text=True) as process:
            first = process.stderr.readline()
            if "listening" in first:
                process.terminate()
                break
            assert first.startswith("lightsout: ")
            assert (process.stderr.read(), process.wait()) == ("", 1)
    assert position > 3
