"""The puzzles' rules, stated plainly and apart from the server, to check its answers by."""

import base64
import collections
import itertools

PATTERNS = {
    "plus": [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)],
    "x": [(0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)],
    "square": list(itertools.product((-1, 0, 1), repeat=2)),
}


def flat(board):
    """Any board that the API writes, as one list of numbers."""
    if isinstance(board, dict):
        data, cols = base64.b64decode(board["bits"], validate=True), board["cols"]
        width = (cols + 7) // 8 * 8
        bits = "".join(f"{byte:08b}" for byte in data)
        assert len(bits) == board["rows"] * width
        return flat([bits[start : start + cols] for start in range(0, len(bits), width)])
    if isinstance(board, int):
        return [board]
    if isinstance(board, str):
        return [int(digit) for digit in board]
    return [value for part in board for value in flat(part)]


def pack(rows, cols):
    """Rows given as integers, the first light highest, in the packed form."""
    size = (cols + 7) // 8
    data = b"".join((row << (-cols % 8)).to_bytes(size, "big") for row in rows)
    return {"rows": len(rows), "cols": cols, "bits": base64.b64encode(data).decode()}


def unpack(board):
    data, cols = base64.b64decode(board["bits"]), board["cols"]
    size = (cols + 7) // 8
    starts = range(0, len(data), size)
    return [int.from_bytes(data[at : at + size], "big") >> (-cols % 8) for at in starts]


def lit_by(presses, cols):
    """What presses do to a dark classic grid, with rows as integers."""
    padded, mask = [0, *presses, 0], (1 << cols) - 1
    return [
        (above ^ below ^ row ^ row << 1 ^ row >> 1) & mask
        for above, row, below in zip(padded, padded[1:], padded[2:])
    ]


def grid_wiring(fields):
    rows, cols = fields["rows"], fields["cols"]
    wrap, pattern = fields.get("wrap", "none"), fields.get("pattern", "plus")
    holes = {tuple(cell) for cell in fields.get("holes", [])}
    locked = holes | {tuple(cell) for cell in fields.get("locked", [])}
    cells = list(itertools.product(range(rows), range(cols)))
    lights = set(cells) - holes

    def reach(row, col):
        if pattern == "row_column":
            return {(r, c) for r, c in cells if r == row or c == col}
        return {
            (
                (row + down) % rows if wrap in ("vertical", "torus") else row + down,
                (col + right) % cols if wrap in ("horizontal", "torus") else col + right,
            )
            for down, right in (PATTERNS[pattern] if isinstance(pattern, str) else pattern)
        }

    buttons = [
        None if cell in locked else {r * cols + c for r, c in reach(*cell) & lights}
        for cell in cells
    ]
    return buttons, [cell in lights for cell in cells]


def ring_wiring(fields):
    n, k = fields["n"], fields["k"]
    back = (k - 1) // 2 if fields.get("anchor") == "center" else 0
    runs = [range(i - back, i - back + k) for i in range(n)]
    fits = [fields.get("wrap", True) or (run[0] >= 0 and run[-1] < n) for run in runs]
    return [{i % n for i in run} if ok else None for run, ok in zip(runs, fits)], [True] * n


def graph_wiring(fields):
    buttons = [set(lights) for lights in fields.get("buttons", [])]
    if "edges" in fields:
        buttons = [{light} for light in range(fields["lights"])]
        for a, b in fields["edges"]:
            buttons[a].add(b)
            buttons[b].add(a)
    return buttons, [True] * fields["lights"]


class Puzzle:
    """From a request that states its size. A locked button is None."""

    def __init__(self, family, fields):
        wiring = {"grid": grid_wiring, "ring": ring_wiring, "graph": graph_wiring}[family]
        self.buttons, self.present = wiring(fields)
        self.states = fields.get("states", 2)
        self.start = self.lights(fields.get("grid", fields.get("state", int(family != "ring"))))
        target = fields.get("target", "on" if family == "ring" else "off")
        if target == "uniform":
            self.targets = [self.lights(value) for value in range(self.states)]
        else:
            self.targets = [self.lights(int(target == "on") if target in ("on", "off") else target)]

    def lights(self, board):
        if isinstance(board, int):
            return tuple(board * present for present in self.present)
        return tuple(flat(board))

    def play(self, presses, start=None):
        lights = list(start or self.start)
        for reach, times in zip(self.buttons, flat(presses), strict=True):
            for light in reach if times else ():
                lights[light] = (lights[light] + times) % self.states
        return tuple(lights)

    def is_solved_by(self, presses):
        return self.play(presses) in self.targets

    def is_refuted_by(self, certificate):
        weights = flat(certificate)
        change = sum(w * (a - b) for w, a, b in zip(weights, self.start, self.targets[0]))
        sums = [sum(weights[light] for light in reach or ()) for reach in self.buttons]
        return change % self.states != 0 and all(each % self.states == 0 for each in sums)

    def distances(self):
        """The fewest presses to every state that can be reached, by breadth-first search."""
        found, queue = {self.start: 0}, collections.deque([self.start])
        while queue:
            state = queue.popleft()
            for reach in filter(None, self.buttons):
                after = tuple((v + (i in reach)) % self.states for i, v in enumerate(state))
                if after not in found:
                    found[after] = found[state] + 1
                    queue.append(after)
        return found
