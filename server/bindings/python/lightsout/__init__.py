"""Exact solvers for Lights Out and its relatives: the lightsout API, with no server.

    >>> import lightsout
    >>> lightsout.grid.solve(["010", "111", "010"])["presses"]
    [[0, 0, 0], [0, 1, 0], [0, 0, 0]]

The words are a route after /v1/, the keywords are its fields, and the result is its reply.
"""

from ._library import Problem
from ._routes import Result, batch, call, graph, grid, info, judge, merge, ring

__all__ = ["Problem", "Result", "batch", "call", "graph", "grid", "info", "judge", "merge", "ring"]
__version__: str = info()["version"]
