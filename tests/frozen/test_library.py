"""A C program written against a release's header still compiles, and prints the same."""

import pathlib

import pytest

from exchange import FOLDER
from program import output_of
from service import EXECUTABLE, ROOT

LIBRARY = pathlib.Path(EXECUTABLE).with_name("liblightsout.a")


@pytest.mark.parametrize("source", FOLDER.glob("*/program.c"), ids=lambda path: path.parent.name)
def test_program(source):
    printed = output_of(source, ROOT / "core/lightsout.h", LIBRARY)
    assert printed.splitlines() == source.with_suffix(".txt").read_text().splitlines()
