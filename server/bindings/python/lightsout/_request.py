"""From Python's values to a request. What they mean is left to the library."""

from __future__ import annotations

import json
import sys
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from ._library import OnProgress, exchange


class Request(NamedTuple):
    """A snapshot, which later changes to the caller's boards do not reach."""

    route: str
    fields: dict[str, str]  # each value as JSON
    body: bytes | None  # with one, the fields go in the query; without, they are the body

    def with_fields(self, **fields: Any) -> Request:
        return self._replace(fields={**self.fields, **Encoder().members(fields)})

    def send(self, on_progress: OnProgress | None = None) -> bytes:
        if self.body is None:
            members = ",".join(f"{json.dumps(name)}:{text}" for name, text in self.fields.items())
            return exchange(self.route, f"{{{members}}}".encode(), on_progress)
        query = "&".join(_parameter(name, text) for name, text in self.fields.items())
        mark = "&" if "?" in self.route else "?"
        return exchange(self.route + mark + query, self.body, on_progress)


def _parameter(name: str, text: str) -> str:
    if text == "null":  # which a query would read as a word
        raise TypeError(f"{name} is None; leave it out, or give it a value")
    return quote(name) + "=" + quote(json.loads(text) if text.startswith('"') else text)


def is_numpy(value: object) -> bool:
    numpy = sys.modules.get("numpy")  # whoever has an array has imported it
    return numpy is not None and isinstance(value, (numpy.ndarray, numpy.generic))


class Encoder(json.JSONEncoder):
    """Also takes numpy's arrays and scalars, any sequence or mapping, and text as bytes."""

    def __init__(self) -> None:
        super().__init__(separators=(",", ":"), allow_nan=False)
        self.met_array = False

    def default(self, value: Any) -> Any:
        if is_numpy(value):
            if value.dtype.kind not in "biufUO":
                raise TypeError(f"numpy's {value.dtype} is neither a real number nor text")
            self.met_array |= value.ndim > 0
            plain = value.tolist()
            # tolist() leaves a long double as it is.
            return float(plain) if is_numpy(plain) else plain
        if isinstance(value, (bytes, bytearray, memoryview)):
            return bytes(value).decode("utf-8-sig")
        if isinstance(value, Mapping):
            return dict(value)
        return list(value) if isinstance(value, Sequence) else super().default(value)

    def members(self, fields: Mapping[str, Any]) -> dict[str, str]:
        return {name: self._member(name, value) for name, value in fields.items()}

    def _member(self, name: str, value: Any) -> str:
        try:
            return self.encode(value)
        except TypeError as error:
            raise TypeError(f"{name}: {error}") from None
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None

    def body(self, value: Any) -> bytes:
        is_file = isinstance(value, (bytes, bytearray))
        return bytes(value) if is_file else self.encode(value).encode()
