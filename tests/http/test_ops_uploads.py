"""Bodies and connections are bounded in size, time and number."""

import concurrent.futures
import contextlib
import re
import socket
import time

import pytest

from ops import SMALL, SMALL_PRESSES, SOLVE, Wire, ask, assert_refused, assert_solves
from ops import await_metrics, await_rest, eventually, head, memory_mib, metrics, padded, paused

MIB = 1 << 20
CHUNKED = head("POST", SOLVE, ["Transfer-Encoding: chunked"])


def chunks(body, size):
    pieces = [body[start : start + size] for start in range(0, len(body), size)]
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in pieces)


@pytest.fixture
def service(launch):
    return launch("--max-body", "1M")


@pytest.mark.parametrize("size", [4095, 4096, 4097, 65536, 65537, MIB - 1, MIB])
def test_bodies_up_to_the_limit_arrive_whole(service, size):
    body = b"{" + padded(0)[1:].rjust(size - 1)
    wire = Wire(service.port)
    assert wire.ask("POST", SOLVE, body).reply().json["presses"] == SMALL_PRESSES
    wire.sendall(CHUNKED + chunks(body, 1000) + b"0\r\n\r\n")
    assert wire.reply().json["presses"] == SMALL_PRESSES


@pytest.mark.parametrize("size", [MIB + 1, 20 * MIB])
def test_an_oversized_body_is_drained_and_the_connection_kept(service, size):
    wire = Wire(service.port)
    reply = wire.ask("POST", SOLVE, padded(size)).reply()
    assert_refused(reply, 413, "body_too_large")
    assert (reply.json["limit"], reply.json["received"]) == (MIB, size)
    wire.sendall(CHUNKED + chunks(padded(size), 50_000) + b"0\r\n\r\n")
    assert_refused(wire.reply(), 413, "body_too_large")
    assert wire.ask("POST", SOLVE, SMALL).reply().status == 200
    await_rest(service)


@pytest.mark.parametrize("promise", [(MIB + 1, "Expect: 100-continue"), (1 << 40,), (1 << 63,)])
def test_some_are_refused_before_they_are_sent(service, promise):
    assert_refused(Wire(service.port).promise(*promise).reply(), 413, "body_too_large")


def test_an_endless_chunked_body_is_cut_off(service):
    wire = Wire(service.port)
    wire.sendall(CHUNKED)
    piece = chunks(bytes(MIB), MIB)
    with pytest.raises(ConnectionError):
        for _ in range(200):
            wire.sendall(piece)
    await_rest(service)


@pytest.mark.parametrize(
    "headers",
    [
        ["Content-Length: 5", "Transfer-Encoding: chunked"],
        ["Content-Length: 5", "Content-Length: 0"],
        ["Transfer-Encoding: gzip"],
        ["Transfer-Encoding: chunked", "Transfer-Encoding: identity"],
    ],
)
def test_a_body_whose_end_is_in_doubt_is_refused(service, headers):
    wire = Wire(service.port)
    wire.sendall(head("POST", SOLVE, headers))
    assert re.match(rb"HTTP/1.1 (400|501) ", wire.makefile("rb").read())  # and then it is closed


@pytest.mark.parametrize(
    "sent",
    [
        b"\xff\xfe\r\n\r\n",
        b"GET /healthz HTTP/9.9\r\n\r\n",
        b"GET  HTTP/1.1\r\n\r\n",
        b"GET /" + b"a" * 20_000 + b" HTTP/1.1\r\nno colon\r\n\r\n",
        head("GET", "/" + "a" * 80_000),
        head("GET", "/healthz", ["Long: " + "a" * 80_000]),
        head("POST", SOLVE, ["Content-Length: -1"]),
        CHUNKED + chunks(bytes(100_000), 1000) + b"not a size\r\n",
    ],
    ids=range(8),
)
def test_what_libmicrohttpd_refuses_itself_leaves_nothing_behind(service, sent):
    with Wire(service.port) as wire, contextlib.suppress(ConnectionError):
        wire.sendall(sent)
        assert b" 200 " not in wire.recv(20)
    await_rest(service)
    assert_solves(service)


def test_memory_follows_what_has_arrived_and_returns_when_the_client_leaves(launch):
    service = launch("--client-timeout-ms", "600000")
    wire = Wire(service.port).promise(60 * MIB)
    wire.sendall(bytes(100))
    await_metrics(service, requests_in_flight=2, memory_used_bytes=0)
    wire.sendall(bytes(5 * MIB))
    eventually(lambda: metrics(service)["memory_used_bytes"] > 5 * MIB)
    wire.close()
    await_rest(service)


def test_an_end_of_input_that_comes_with_the_last_bytes_is_noticed(launch):
    service = launch("--client-timeout-ms", "600000")
    with paused(service):
        whole, partial = Wire(service.port).ask("GET", "/healthz"), Wire(service.port).promise(9)
        whole.shutdown(socket.SHUT_WR)
        partial.shutdown(socket.SHUT_WR)
    assert whole.reply().status == 200
    eventually(lambda: whole.is_closed() and partial.is_closed())


@pytest.mark.parametrize(
    "opening",
    [b"", b"GET /healthz HTTP/1.1\r\nSlow: ", head("POST", SOLVE, ["Content-Length: 9999"])],
    ids=["line", "headers", "body"],
)
def test_a_trickling_client_is_cut_off(launch, opening):
    service = launch("--client-timeout-ms", "300")
    wire = Wire(service.port)
    with pytest.raises(ConnectionError):
        wire.sendall(opening)
        for _ in range(1000):
            wire.sendall(b"a")
            time.sleep(0.02)


def test_a_steady_upload_may_outlast_the_timeout(launch):
    wire = Wire(launch("--client-timeout-ms", "1500").port).promise(20 * 100_000)
    for piece in [padded(100_000)] + 19 * [b" " * 100_000]:
        wire.sendall(piece)
        time.sleep(0.1)
    assert wire.reply().status == 200


def test_a_client_that_stops_reading_loses_its_reply(launch):
    service = launch("--client-timeout-ms", "1000")
    wire = Wire(service.port, receive_buffer=4096).ask("POST", SOLVE, {"rows": 3000, "cols": 3000})
    assert wire.status() == 200
    await_rest(service)


def test_idle_connections_are_closed_in_the_end(launch):
    wire = Wire(launch("--client-timeout-ms", "100").port)
    with contextlib.suppress(ConnectionError):
        wire.ask("GET", "/healthz").reply()
    eventually(wire.is_closed)


@pytest.mark.parametrize("opening", [b"", b"GET /healthz HTTP/1.1\r\n"], ids=["idle", "begun"])
def test_idle_connections_make_room_for_new_ones(launch, opening):
    service = launch("--max-connections", "20", "--client-timeout-ms", "600000")
    idlers = []
    for _ in range(100):
        idlers.append(Wire(service.port))
        idlers[-1].sendall(opening)
    eventually(lambda: sum(wire.is_closed() for wire in idlers) >= 80)
    assert_solves(service)
    assert metrics(service)["connections_evicted_total"] >= 81


def test_a_full_budget_refuses_large_bodies_and_serves_small_ones(launch):
    service = launch("--max-memory", "16M", "--client-timeout-ms", "600000")
    holder = Wire(service.port).promise(4 * MIB)
    holder.sendall(padded(4 * MIB - 1))
    second = Wire(service.port).promise(3 * MIB)
    second.sendall(padded(3 * MIB - 1))
    eventually(lambda: metrics(service)["memory_used_bytes"] > 6.9 * MIB)
    assert_refused(ask(service, "POST", SOLVE, padded(2 * MIB)), 503, "memory_full")
    early = Wire(service.port).promise(2 * MIB, "Expect: 100-continue")
    assert_refused(early.reply(), 503, "memory_full")
    assert ask(service, "POST", SOLVE, padded(100_000)).status == 200
    second.close()
    holder.sendall(b" ")
    assert holder.reply().status == 200


def test_what_could_never_fit_is_not_worth_retrying(launch):
    service = launch("--max-memory", "4M")
    reply = ask(service, "POST", SOLVE, {"rows": 8000, "cols": 8000, "format": "packed"})
    assert reply.status == 422


def test_a_search_short_of_memory_still_answers(launch):
    service = launch("--max-memory", "4M")
    reply = ask(service, "POST", SOLVE, {"rows": 125, "cols": 125, "time_limit_ms": 200})
    assert reply.json["solvable"]


def test_many_large_bodies_stay_within_the_budget_and_memory_returns(launch):
    service = launch("--max-memory", "64M")
    body, before = padded(15 * MIB), memory_mib(service, "VmRSS")
    with concurrent.futures.ThreadPoolExecutor(12) as threads:
        statuses = set(threads.map(lambda _: ask(service, "POST", SOLVE, body).status, range(12)))
    assert {200} <= statuses <= {200, 503}
    assert memory_mib(service, "VmHWM") < before + 64 + 16
    eventually(lambda: memory_mib(service, "VmRSS") < before + 16)
