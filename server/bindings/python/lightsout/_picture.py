"""The library's own picture of an answer that it has already given."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from ._library import Problem
from ._request import Request

LONGEST_REPEAT_MS = 250


class Answered(NamedTuple):
    request: Request
    reply: bytes
    elapsed_ms: float


def _svg(request: Request, **fields: Any) -> str:
    return request.with_fields(output="svg", **fields).send().decode()


def _is_repeatable(answered: Answered) -> bool:
    """Work that ended quickly, and far from its time limit, ends the same way again."""
    limit_ms = float(answered.request.fields.get("time_limit_ms", "inf").strip('"'))
    return answered.elapsed_ms < min(LONGEST_REPEAT_MS, limit_ms / 8)


def _draw_presses(solve: Request, reply: dict[str, Any]) -> str:
    """`merge` draws presses that it is given, so the reply is made the only part of a proof."""
    part = json.loads(solve.with_fields(part="1/1", time_limit_ms=0).send())["part"]
    part["done"] = reply["minimality"]["verdict"] == "minimal"
    return _svg(Request("merge", {}, json.dumps({**reply, "part": part}).encode()))


def _draw(answered: Answered) -> str | None:
    request, reply = answered.request, json.loads(answered.reply)
    family, _, question = request.route.rpartition("/")
    if "puzzle" in reply:
        request = Request(f"{family}/solve", {}, None).with_fields(**reply["puzzle"])
    elif question == "generate":
        return None
    # This searches nothing, and refuses at once what is too large to draw.
    unsearched = _svg(request, time_limit_ms=0)
    if question == "merge" or reply.get("solvable") is False:
        return unsearched
    if "presses" in reply:
        try:
            return _draw_presses(request, reply)
        except Problem:  # play in order has no parts
            pass
    seed = {"seed": reply["seed"]} if "seed" in reply else {}
    return _svg(answered.request, **seed) if _is_repeatable(answered) else None


def draw(answered: Answered) -> str | None:
    """None if the answer has no picture, or only a long search would bring it back."""
    try:
        return _draw(answered)
    except Problem:
        return None
