"""The frozen requests that a package can make, which has the API but neither HTTP nor settings."""

import json

from compare import differences
from exchange import FOLDER, body_of, compact, read_cases

FILES = sorted(FOLDER.glob("*/*.jsonl"))
# What only a server refuses: a method, and a size past its own limits.
OF_A_SERVER = {"method_not_allowed", "body_too_large", "reply_too_large"}
SETTINGS = {"max_body", "max_memory", "max_time_ms", "max_reply", "workers"}


def needs_no_server(case):
    request, body = case["request"], case["reply"].get("body")
    headers = request.get("headers", {})
    return (
        request.get("target", "").startswith("/v1/")
        and not request.keys() & {"flags", "method"}
        and all(name == "Content-Type" and "charset" not in headers[name] for name in headers)
        and not (isinstance(body, dict) and body.get("code") in OF_A_SERVER)
    )


def without_settings(value):
    if isinstance(value, dict):
        return {name: without_settings(value[name]) for name in value if name not in SETTINGS}
    return [without_settings(item) for item in value] if isinstance(value, list) else value


def cases_in(path):
    return [case for case in read_cases(path) if needs_no_server(case)]


def broken_promises(cases, send):
    """A line for each. send(route, body) gives the status and the body, parsed or as text."""
    for case in cases:
        request, old = case["request"], case["reply"]
        status, body = send(request["target"].removeprefix("/v1/"), body_of(request) or b"")
        if old["Content-Type"] == "application/x-ndjson":  # whose last line holds the reply
            old = old["body"]
        if isinstance(body, str) and not isinstance(old["body"], str):
            body = json.loads(body)
        promised = {"status": old["status"], "body": without_settings(old["body"])}
        for line in differences(promised, {"status": status, "body": body}):
            yield f"{compact(request)[:300]}\n    {line}"
