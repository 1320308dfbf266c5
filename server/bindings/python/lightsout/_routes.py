"""The routes as functions, and their replies as results."""

from __future__ import annotations

import json
import time
from collections.abc import Iterable, Mapping
from typing import Any, Dict, Literal, overload

from ._boards import shorten_lists
from ._library import OnProgress
from ._picture import Answered, draw
from ._request import Encoder, Request, is_numpy


class Result(Dict[str, Any]):
    """A reply's body: a dict, which draws itself in a notebook."""

    __module__ = "lightsout"
    _answered: Answered | None = None

    def _repr_svg_(self) -> str | None:
        return draw(self._answered) if self._answered else None


def _ask(
    request: Request, on_progress: OnProgress | None, arrays: bool, drawable: bool = False
) -> Any:
    start = time.monotonic()
    reply = request.send(on_progress)
    elapsed_ms = (time.monotonic() - start) * 1000
    try:
        result = Result(json.loads(reply))
    except json.JSONDecodeError:  # text or a picture
        return reply.decode()
    if drawable:
        result._answered = Answered(request, reply, elapsed_ms)
    if arrays:
        from ._arrays import unpack

        unpack(result)
    return result


def call(
    route: str, body: Any = b"", /, *, on_progress: OnProgress | None = None, **fields: Any
) -> Any:
    """Any route after /v1/. Text and bytes are posted as they are, anything else as JSON.

    The fields go in the query. The reply is a Result, or a str if it is not JSON.
    """
    encoder = Encoder()
    body = body.encode() if isinstance(body, str) else body
    request = Request(route, encoder.members(fields), encoder.body(body))
    return _ask(request, on_progress, encoder.met_array, drawable=route == "merge")


class Question:
    """One of solve, verify, analyze and generate.

    The argument is a board, the bytes of a file, or a dict: a request, a level or a pack.
    The keywords are the API's fields, and two more:

    on_progress is called four times a second. If it raises StopIteration, the search gives its best
    so far. arrays says whether the reply's boards are numpy arrays; by default they are if the
    request holds one and names no format.
    """

    def __init__(self, route: str, start: str, dimensions: int) -> None:
        self._route, self._start, self._dimensions = route, start, dimensions

    @overload
    def __call__(
        self,
        board: Any = ...,
        /,
        *,
        output: Literal["text", "svg"],
        on_progress: OnProgress | None = ...,
        **fields: Any,
    ) -> str:
        ...

    @overload
    def __call__(
        self,
        board: Any = ...,
        /,
        *,
        output: Literal["json"] = ...,
        on_progress: OnProgress | None = ...,
        arrays: bool | None = ...,
        **fields: Any,
    ) -> Result:
        ...

    def __call__(
        self,
        board: Any = ...,
        /,
        *,
        on_progress: OnProgress | None = None,
        arrays: bool | None = None,
        **fields: Any,
    ) -> Any:
        encoder, body = Encoder(), None
        if _is_document(board):
            body = encoder.body(board)
        elif board is not ...:
            given = board if isinstance(board, Mapping) else {self._start: board}
            fields = dict(**given, **fields)
        wants_arrays = "format" not in fields if arrays is None else arrays
        has_array = any(is_numpy(value) and value.ndim > 0 for value in fields.values())
        if body is None and (has_array or arrays):
            from ._arrays import densify

            dense = densify(fields, self._dimensions)
            fields = dense if wants_arrays else {name: dense[name] for name in fields}
        if body is None:
            fields = shorten_lists(fields, self._dimensions)
        request = Request(self._route, encoder.members(fields), body)
        arrays = wants_arrays and bool(arrays or has_array or encoder.met_array)
        return _ask(request, on_progress, arrays, drawable=True)


def _is_document(value: Any) -> bool:
    """Whether it is a file, a level or a pack, which only the library can take apart."""
    if isinstance(value, Mapping):
        return "puzzle" in value or "levels" in value
    return isinstance(value, (bytes, bytearray))


class Family:
    def __init__(self, name: str, start: str, dimensions: int) -> None:
        self._name = name
        self.solve = Question(f"{name}/solve", start, dimensions)
        self.verify = Question(f"{name}/verify", start, dimensions)
        self.analyze = Question(f"{name}/analyze", start, dimensions)
        self.generate = Question(f"{name}/generate", start, dimensions)


class TabledFamily(Family):
    def table(self, **fields: Any) -> Result:
        """Facts about every size up to a limit."""
        result: Result = call(f"{self._name}/table", **fields)
        return result


grid = TabledFamily("grid", "grid", 2)
ring = TabledFamily("ring", "state", 1)
graph = Family("graph", "state", 1)


def batch(
    requests: Iterable[Mapping[str, Any]] | Mapping[str, Any],
    *,
    on_progress: OnProgress | None = None,
) -> Result:
    """Answers each {"path", "body"}. One that fails has a problem document, and raises nothing."""
    body = requests if isinstance(requests, Mapping) else {"requests": list(requests)}
    result: Result = call("batch", body, on_progress=on_progress)
    return result


def merge(replies: Iterable[Mapping[str, Any]] | str | bytes, **fields: Any) -> Any:
    """Joins the replies that solve gave with `part`, or the contents of a file of them."""
    body = replies if isinstance(replies, (str, bytes, bytearray)) else list(replies)
    return call("merge", body, **fields)


def info() -> Result:
    """The version and the limits."""
    result: Result = call("info")
    return result


class Judge:
    def poj1222(self, text: str | bytes) -> str:
        """Solves 5×6 boards in the text format of POJ 1222."""
        body = text.encode() if isinstance(text, str) else text
        return Request("judge/poj1222", {}, body).send().decode()


judge = Judge()
