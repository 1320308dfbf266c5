"""The C function, with its problems as exceptions."""

from __future__ import annotations

import ctypes
import json
import pathlib
from typing import Any, Callable, Dict, Generator

OnProgress = Callable[[Dict[str, Any]], object]

CONTINUE, WRAP_UP, CANCEL = range(3)

_Listener = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_char_p)
_library = ctypes.CDLL(str(pathlib.Path(__file__).with_name("liblightsout-python.so")))
_library.lightsout_python_call.argtypes = [
    ctypes.c_char_p,
    ctypes.c_char_p,
    ctypes.c_size_t,
    ctypes.POINTER(ctypes.c_void_p),
    ctypes.POINTER(ctypes.c_size_t),
    _Listener,
]
_library.lightsout_free.argtypes = [ctypes.c_void_p]
_library.lightsout_free.restype = None


class Problem(Exception):
    """A request that got no answer. `document` is the API's problem document."""

    __module__ = "lightsout"

    def __init__(self, document: dict[str, Any]) -> None:
        super().__init__(document)
        self.document = document
        self.code: str = document["code"]
        self.status: int = document["status"]

    def __str__(self) -> str:
        place = f" at {self.document['pointer']}" if "pointer" in self.document else ""
        return f"{self.code}{place}: {self.document['detail']}"


def _listen(
    on_progress: OnProgress | None, raised: list[BaseException]
) -> Generator[int, bytes | None, None]:
    """Answers the library's calls, and keeps what is raised meanwhile, which ctypes would drop.

    Python runs signal handlers as soon as it is entered. In a function that is before any `try`,
    whereas a generator resumes inside one.
    """
    answer = CONTINUE
    try:
        while True:
            line = yield answer
            try:
                if line and on_progress:
                    on_progress(json.loads(line))
            except StopIteration:
                answer = WRAP_UP
    except GeneratorExit:
        return
    except BaseException as error:
        raised.append(error)
    yield CANCEL


def exchange(route: str, body: bytes, on_progress: OnProgress | None = None) -> bytes:
    """The reply's body. Other threads run meanwhile."""
    target = route.replace("\0", "%00").encode()  # C would stop reading at a NUL
    raised: list[BaseException] = []
    listener = _listen(on_progress, raised)
    next(listener)
    if raised:
        raise raised.pop()
    text, size = ctypes.c_void_p(), ctypes.c_size_t()
    try:
        status = _library.lightsout_python_call(
            target, body, len(body), text, size, _Listener(listener.send)
        )
        if raised:
            raise raised.pop()
        if not text:
            raise MemoryError
        reply = bytes((ctypes.c_char * size.value).from_address(text.value or 0))
    finally:
        _library.lightsout_free(text)
        listener.close()
    if status != 200:
        raise Problem(json.loads(reply))
    return reply
