"""A signal loses no request that had begun."""

import signal

import pytest

from ops import SMALL_PRESSES, SOLVE, Wire, assert_refused, await_metrics, padded
from ops import search, start_searches


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_running_and_queued_searches_give_their_best_so_far(launch, stop):
    service = launch("--workers", "1")
    idle = Wire(service.port)
    searches = start_searches(service, 4)
    await_metrics(service, workers_busy=1, queue_length=3)
    service.process.send_signal(stop)
    for wire in searches:
        reply = wire.reply()
        assert reply.json["minimality"]["verdict"] == "unknown"
        assert reply.headers["Connection"] == "close"
    assert service.process.wait(8) == 0
    assert idle.is_closed()


def test_readiness_fails_while_an_upload_is_finished(launch):
    service = launch()
    body = padded(100_000)
    uploader, probe, latecomer = (Wire(service.port) for _ in range(3))
    uploader.promise(len(body)).sendall(body[:50_000])
    await_metrics(service, requests_in_flight=2, connections=4)
    service.process.terminate()
    service.await_log("shutting down")
    assert_refused(probe.ask("GET", "/readyz").reply(), 503, "shutting_down")
    assert_refused(latecomer.ask("POST", SOLVE, search()).reply(), 503, "shutting_down")
    uploader.sendall(body[50_000:])
    assert uploader.reply().json["presses"] == SMALL_PRESSES
    assert service.process.wait(8) == 0


def test_stalled_clients_and_more_signals_cannot_hold_it_up(launch):
    service = launch("--client-timeout-ms", "600000")
    reader = Wire(service.port, receive_buffer=4096).ask(
        "POST", SOLVE, {"rows": 3000, "cols": 3000}
    )
    assert reader.status() == 200
    with Wire(service.port).promise(100):
        await_metrics(service, requests_in_flight=3)
        service.process.terminate()
        service.await_log("shutting down")
        service.process.terminate()
        assert service.process.wait(7.9) == 0
