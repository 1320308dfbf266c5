"""Checked load, through the program built from load.c, and random puzzles to make it of."""

import base64
import dataclasses
import http.client
import json
import os
import subprocess


@dataclasses.dataclass
class Case:
    path: str
    body: bytes = b""
    status: int = 200
    expected: bytes = b""  # empty where only the status is compared

    def encode(self):
        method = "POST" if self.body else "GET"
        head = (
            f"{method} {self.path} HTTP/1.1\r\nHost: localhost\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(self.body)}\r\n\r\n"
        ).encode()
        sizes = f"{len(head) + len(self.body)} {self.status} {len(self.expected)}\n".encode()
        return sizes + head + self.body + self.expected


def compact(document):
    return json.dumps(document, separators=(",", ":")).encode()


def exchange(port, path, body=b""):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
    try:
        connection.request("POST" if body else "GET", path, body)
        reply = connection.getresponse()
        return reply.status, reply.read()
    finally:
        connection.close()


def checked_case(port, path, document, check):
    """Asks once and checks the answer. Under load the reply must then be that, byte for byte."""
    body = compact(document)
    status, reply = exchange(port, path, body)
    assert status == 200, reply[:300]
    assert check(json.loads(reply)), reply[:300]
    return Case(path, body, expected=reply)


def load(port, cases, connections, requests=5_000_000, seconds=600, pause_us=0):
    bounds = [port, connections, requests, int(seconds * 1000), pause_us]
    printed = subprocess.check_output(
        [os.environ["LOAD"], *map(str, bounds)], input=b"".join(case.encode() for case in cases)
    )
    result = json.loads(printed)
    assert result["wrong"] == 0, result
    return result


class Grid:
    """A random solvable board. Each row is an integer, whose highest bit is column 0."""

    def __init__(self, rng, rows, cols):
        self.cols = cols
        self.lights = self.lit_by([rng.getrandbits(cols) for _ in range(rows)])

    def lit_by(self, presses):
        mask, padded = (1 << self.cols) - 1, [0, *presses, 0]
        return [
            (above ^ row ^ row << 1 ^ row >> 1 ^ below) & mask
            for above, row, below in zip(padded, presses, padded[2:])
        ]

    def encode(self, form):
        if form == "packed":
            size, padding = (self.cols + 7) // 8, -self.cols % 8
            bits = b"".join((row << padding).to_bytes(size, "big") for row in self.lights)
            text = base64.b64encode(bits).decode()
            return {"rows": len(self.lights), "cols": self.cols, "bits": text}
        strings = [f"{row:0{self.cols}b}" for row in self.lights]
        return strings if form == "strings" else [[int(c) for c in row] for row in strings]

    def decode(self, board):
        if isinstance(board, list):
            return [int(r if isinstance(r, str) else "".join(map(str, r)), 2) for r in board]
        bits, size = base64.b64decode(board["bits"]), (self.cols + 7) // 8
        rows = (bits[start : start + size] for start in range(0, len(bits), size))
        return [int.from_bytes(row, "big") >> -self.cols % 8 for row in rows]

    def is_solved_by(self, answer):
        return self.lit_by(self.decode(answer["presses"])) == self.lights

    def case(self, port, form="numbers", **fields):
        document = {"grid": self.encode(form), **fields}
        if form != "numbers":
            document["format"] = form
        return checked_case(port, "/v1/grid/solve", document, self.is_solved_by)


def ring_case(port, rng, n, k):
    def lit_by(presses):
        lights = 0
        for step in range(k):
            lights ^= presses >> step | (presses & (1 << step) - 1) << n - step
        return lights

    state = lit_by(rng.getrandbits(n))
    document = {"state": f"{state:0{n}b}", "k": k, "target": "off", "format": "strings"}
    return checked_case(
        port, "/v1/ring/solve", document, lambda answer: lit_by(int(answer["presses"], 2)) == state
    )


def batch_case(port, singles):
    document = {"requests": [{"path": c.path, "body": json.loads(c.body)} for c in singles]}
    expected = [{"status": 200, "body": json.loads(case.expected)} for case in singles]
    return checked_case(port, "/v1/batch", document, lambda reply: reply["responses"] == expected)
