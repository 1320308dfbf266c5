"""Each rule of layers.py can fail, and a sound tree passes."""

import subprocess
import sys

import pytest

import layers

SOUND = {
    "core/lightsout.h": "enum { LO_GRID };",
    "core/base/bits.h": '#include "lightsout.h"\n#include <stdio.h>',
    "core/base/bits.c": '#include "base/bits.h"',
    "core/base/count.h": '#include "bits.h"',
    "core/shape/shape.h": '#include "base/count.h"\n#define IS_GRID(s) (s->family == LO_GRID)',
    "core/engine/ring/ring.h": '#include "shape/shape.h"\nenum { LO_RING_WORDS };',
    "core/search/search.h": '#include "engine/ring/ring.h"',
    "core/search/binary/join.h": "",
    "server/api/call.h": '#include "lightsout.h"\nint family = LO_RING;',
}
FAULTS = [
    ("server/main.c", '#include "base/bits.h"', "share only"),
    ("server/main.c", "#  include <base/bits.h>", "share only"),
    ("server/main.c", '#include "../core/base/bits.h"', "share only"),
    ("core/base/log.c", '#include "api/call.h"', "share only"),
    ("core/base/bits.c", '#include "base/count.h"', "modules include each other"),
    ("core/base/board.c", '#include "shape/shape.h"', "folders include each other"),
    ("core/base/board.c", '#include "search/search.h"', "folders include each other"),
    ("core/engine/sparse/order.c", '#include "search/binary/join.h"', "folders include each other"),
    ("core/search/walk.c", "\nint f = shape->family;", "walk.c:2: only core/shape/"),
    ("core/search/walk.c", "int f = shape.family;", "which family"),
    ("core/search/walk.c", "int f = LO_GRAPH;", "which family"),
]


def check(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    command = [sys.executable, layers.__file__]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return result.returncode, result.stderr.splitlines()


def test_a_sound_tree(tmp_path):
    assert check(tmp_path, SOUND) == (0, [])


@pytest.mark.parametrize("name, text, complaint", FAULTS)
def test_a_fault(tmp_path, name, text, complaint):
    status, lines = check(tmp_path, {**SOUND, name: text})
    assert status == 1 and complaint in lines[0]
