"""CORS, request ids and the other headers that the transport adds."""

import re

import pytest

from ops import SMALL, SOLVE, Wire, ask

ORIGIN = "https://game.example"
PREFLIGHT = [
    f"Origin: {ORIGIN}",
    "Access-Control-Request-Method: POST",
    "Access-Control-Request-Headers: content-type,authorization",
]


def cors_headers(reply):
    return [name for name in reply.headers if name.startswith("Access-Control")]


def test_preflight(service):
    reply = ask(service, "OPTIONS", SOLVE, headers=PREFLIGHT)
    assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (204, "*")
    assert "POST" in reply.headers["Access-Control-Allow-Methods"]
    assert reply.headers["Access-Control-Allow-Headers"] == "content-type,authorization"
    assert int(reply.headers["Access-Control-Max-Age"]) > 0


def test_a_page_gets_past_the_preflight_to_see_that_its_path_is_wrong(service):
    assert ask(service, "OPTIONS", "/nowhere", headers=PREFLIGHT).status == 204
    assert ask(service, "OPTIONS", "/nowhere").status == 404


@pytest.mark.parametrize(
    "method, target, body, status",
    [
        ("POST", SOLVE, SMALL, 200),
        ("POST", SOLVE, b"{", 400),
        ("GET", "/nowhere", b"", 404),
        ("DELETE", SOLVE, b"", 405),
        ("A" * 100, SOLVE, b"", 405),
    ],
)
def test_every_reply_can_be_read_by_a_page(service, method, target, body, status):
    reply = ask(service, method, target, body, [f"Origin: {ORIGIN}"])
    assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (status, "*")
    assert "X-Request-Id" in reply.headers["Access-Control-Expose-Headers"]
    assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert ("POST" in reply.headers.get("Allow", "")) == (status == 405)


def test_a_list_of_origins_admits_only_those(launch):
    service = launch("--cors-origin", f"http://localhost:3000, {ORIGIN}")
    reply = ask(service, "OPTIONS", SOLVE, headers=PREFLIGHT)
    assert reply.headers["Access-Control-Allow-Origin"] == ORIGIN
    for stranger in [ORIGIN + ".example", ORIGIN[:-1], "http://localhost", "null", ""]:
        reply = ask(service, "POST", SOLVE, SMALL, [f"Origin: {stranger}"])
        assert (cors_headers(reply), reply.headers["Vary"]) == ([], "Origin")


def test_cors_can_be_turned_off(launch):
    service = launch("--cors-origin", "none")
    assert cors_headers(ask(service, "OPTIONS", SOLVE, headers=PREFLIGHT)) == []
    assert cors_headers(ask(service, "GET", "/healthz", headers=["Origin: none"])) == []


@pytest.mark.parametrize("offered", ["a", "Root=1-5f.ab_c:d/e+f@g", "x" * 128])
def test_a_safe_request_id_is_echoed(service, offered):
    reply = ask(service, "GET", "/healthz", headers=[f"x-request-id: {offered}"])
    assert reply.headers["X-Request-Id"] == offered


def test_any_other_request_gets_a_new_id(service):
    offers = [[], []] + [[f"X-Request-Id: {bad}"] for bad in ["", "a b", 'a"', "\xe9", "x" * 129]]
    made = {ask(service, "GET", "/healthz", headers=h).headers["X-Request-Id"] for h in offers}
    assert len(made) == len(offers)
    assert all(re.fullmatch("[0-9a-f]{32}", id) for id in made)


@pytest.mark.parametrize("target", ["/healthz", "/", f"{SOLVE}?rows=1000&cols=1000&format=packed"])
def test_head_is_get_without_the_body_and_both_keep_the_connection(service, target):
    wire = Wire(service.port)
    length = wire.ask("HEAD", target).reply().headers["Content-Length"]
    assert len(wire.ask("GET", target).reply().body) == int(length) > 0
    assert wire.ask("GET", "/healthz").reply().status == 200


def test_the_page_may_run_only_its_own_code(service):
    policy = ask(service, "GET", "/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "script-src 'self';" in policy
    assert "unsafe" not in policy


def test_the_router_sees_the_target_as_it_was_sent(service):
    assert Wire(service.port).ask("GET", "/healthz%00more").status() in (400, 404)
    assert Wire(service.port).ask("GET", "/v1/ring/analyze?n=8%009&k=3").status() == 400
    assert ask(service, "GET", "http://localhost/v1/ring/analyze?n=8&k=3").status == 200
