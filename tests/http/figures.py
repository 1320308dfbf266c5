"""The named shapes from their geometry: points in space, which touch when they are nearest."""

import itertools
import math


def honeycomb(lengths):
    rows = enumerate(lengths)
    return [
        (i - (length - 1) / 2, row * 3**0.5 / 2) for row, length in rows for i in range(length)
    ]


def cube_surface(side):
    """Centres of cells on a cube from -side to side, with y down and z away from the front."""
    faces = [
        lambda down, right: (right, -side, -down),
        lambda down, right: (-side, down, -right),
        lambda down, right: (right, down, -side),
        lambda down, right: (side, down, right),
        lambda down, right: (-right, down, side),
        lambda down, right: (right, side, down),
    ]
    along = range(1 - side, side, 2)
    return [face(down, right) for face in faces for down in along for right in along]


def icosahedron():
    def ring(turn, height):
        angles = [(i + turn) * math.tau / 5 for i in range(5)]
        return [(2 * math.cos(angle), 2 * math.sin(angle), height) for angle in angles]

    return [(0, 0, 5**0.5), *ring(0, 1), *ring(0.5, -1), (0, 0, -(5**0.5))]


def neighbours(shape):
    """For each light, the set of others that touch it."""
    kind, side = shape["kind"], shape.get("side")
    if kind == "box":
        points = list(itertools.product(*map(range, shape["sides"])))

        def touch(a, b):
            gaps = [(abs(x - y), n) for x, y, n in zip(a, b, shape["sides"]) if x != y]
            return len(gaps) == 1 and gaps[0][0] in (1, gaps[0][1] - 1 if shape.get("wrap") else 1)

    else:
        points, reach = {
            "hexagon": lambda: (honeycomb(2 * side - 1 - abs(r) for r in range(1 - side, side)), 1),
            "triangle": lambda: (honeycomb(range(1, side + 1)), 1),
            "cube_surface": lambda: (cube_surface(side), 2 if side > 1 else 1.5),
            "icosahedron": lambda: (icosahedron(), 2.4),
        }[kind]()

        def touch(a, b):
            return 0 < math.dist(a, b) < reach + 0.01

    return [{j for j, b in enumerate(points) if touch(a, b)} for a in points]
