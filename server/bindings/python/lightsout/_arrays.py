"""numpy boards to and from the API's dense formats. Only this module imports numpy."""

from __future__ import annotations

import base64
from collections.abc import Mapping
from typing import Any

import numpy

from ._boards import BOARDS, dense_states

ZERO = ord("0")
BAND = 1 << 16  # values, which stay in the cache between their check and their copy
BOARD_LISTS = {"all_solutions", "quiet_patterns"}
# Where a reply holds more of them. Elsewhere a key may be the name of a user's light.
HOLDERS = {
    "results",
    "responses",
    "body",
    "levels",
    "puzzle",
    "nearest",
    "hardest",
    "chase",
    "chase_table",
}


def _cells(board: Any, states: int) -> Any:
    """As bytes in reading order; or None, if that would change or hide any value."""
    if board.dtype.kind not in "biuf" or numpy.any(getattr(board, "mask", False)):
        return None
    board = numpy.asarray(board)
    if board.dtype.kind == "b":
        return numpy.ascontiguousarray(board)
    if board.dtype.kind == "f":
        is_whole = board.min() >= 0 and board.max() < states and not (board % 1).any()
        return board.astype(numpy.uint8, order="C") if is_whole else None
    order: Any = "F" if board.flags.f_contiguous else "C"
    # Read as unsigned, a negative number is large, so the maximum checks both ends.
    wide = board.view(board.dtype.str.replace("i", "u")).ravel(order)
    cells = wide if wide.itemsize == 1 else numpy.empty(wide.size, numpy.uint8)
    for start in range(0, wide.size, BAND):
        band = wide[start : start + BAND]
        if band.max() >= states:
            return None
        if cells is not wide:
            cells[start : start + BAND] = band
    return numpy.ascontiguousarray(cells.reshape(board.shape, order=order))


def _dense(board: Any, states: int, dimensions: int) -> Any:
    """What is irregular stays as it is, for the library to read as lists, or to refuse."""
    # A string of one digit could be taken for the value of every light.
    fits = isinstance(board, numpy.ndarray) and board.ndim == dimensions and board.size > 1
    cells = _cells(board, states) if fits else None
    if cells is None:
        return board
    if dimensions == 2 and states == 2:
        bits = base64.b64encode(numpy.packbits(cells, axis=1).tobytes()).decode()
        return {"rows": cells.shape[0], "cols": cells.shape[1], "bits": bits}
    digits = cells + numpy.uint8(ZERO)
    if dimensions == 1:
        return digits.tobytes().decode()
    return [row.tobytes().decode() for row in digits]


def densify(fields: Mapping[str, Any], dimensions: int) -> dict[str, Any]:
    """The same request, with its boards dense, and asking for a reply that is too."""
    states = dense_states(fields)
    if not states:
        return dict(fields)
    boards = {name: _dense(fields[name], states, dimensions) for name in BOARDS & fields.keys()}
    densest = "packed" if dimensions == 2 and states == 2 else "strings"
    return {"format": densest, **fields, **boards}


def _array(board: Any) -> Any:
    """What is no plain board stays as it is: None, "off", or a target with ignored lights."""
    if isinstance(board, dict) and isinstance(board.get("bits"), str):
        bits = numpy.frombuffer(base64.b64decode(board["bits"]), numpy.uint8)
        return numpy.unpackbits(bits.reshape(board["rows"], -1), axis=1, count=board["cols"])
    if isinstance(board, str) and board.isdigit():
        return numpy.frombuffer(board.encode(), numpy.uint8) - numpy.uint8(ZERO)
    if not isinstance(board, list) or not board:
        return board
    if isinstance(board[0], str):
        cells = _array("".join(board))
        return board if isinstance(cells, str) else cells.reshape(len(board), -1)
    try:
        return numpy.array(board, numpy.uint8)
    except TypeError:
        return board


def unpack(reply: Any) -> None:
    """Turns the boards of a reply into arrays."""
    for holder in reply if isinstance(reply, list) else [reply]:
        for name, value in holder.items() if isinstance(holder, dict) else ():
            if name in BOARDS:
                holder[name] = _array(value)
            elif name in BOARD_LISTS and value:
                holder[name] = [_array(board) for board in value]
            elif name in HOLDERS:
                unpack(value)
