"""Which fields are boards, and when a denser format says the same as a list of numbers."""

from __future__ import annotations

import numbers
from collections.abc import Mapping
from typing import Any

BOARDS = {"grid", "state", "target", "presses", "certificate", "result", "shorter", "repaired"}
BOARDS |= {"first_pass", "left_over", "top_row", "second_pass"}
# With these, a string or a packed board may not mean what its list of numbers does.
READING = {"symbols", "on", "hole", "masks", "many"}
LONG_LIST = 1000
DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


def dense_states(fields: Mapping[str, Any]) -> int:
    """How many states there are; or 0, if a dense format may not suit the request."""
    states = fields.get("states", 2)
    suits = isinstance(states, numbers.Integral) and not READING & fields.keys()
    return int(states) if suits and 2 <= int(states) <= 10 else 0


def _as_strings(board: Any, states: int, dimensions: int) -> Any:
    """What is short or irregular stays as it is, for the library to read, or to refuse."""
    rows = [board] if dimensions == 1 else board
    if not isinstance(rows, (list, tuple)) or sum(map(_length, rows)) < LONG_LIST:
        return board
    if len(set(map(_length, rows))) > 1:
        return board
    try:
        cells = [bytes(row) for row in rows]
    except (TypeError, ValueError):
        return board
    if any(row.translate(None, bytes(range(states))) for row in cells):
        return board
    strings = [row.translate(DIGITS).decode() for row in cells]
    return strings[0] if dimensions == 1 else strings


def _length(row: Any) -> int:
    return len(row) if isinstance(row, (list, tuple)) else 0


def shorten_lists(fields: Mapping[str, Any], dimensions: int) -> dict[str, Any]:
    """The same request with its long boards as strings, since JSON may hold only so many values."""
    states = dense_states(fields)
    names = BOARDS & fields.keys() if states else ()
    return {**fields, **{name: _as_strings(fields[name], states, dimensions) for name in names}}
