"""Plain `make` on a machine that lacks a library says what to install."""

import pathlib
import re
import subprocess

import pytest

ROOT = pathlib.Path(__file__).resolve().parents[2]
PACKAGES = {
    "microhttpd.h": "libmicrohttpd-dev",
    "cJSON.h": "libcjson-dev",
    "unistr.h": "libunistring-dev",
}


@pytest.mark.parametrize("hidden", [*([header] for header in PACKAGES), list(PACKAGES)], ids=str)
def test_a_missing_library_is_named(tmp_path, hidden):
    for header in hidden:
        (tmp_path / header).write_text("#include <not/installed.h>\n")
    command = ["make", "-j1", f"BUILD={tmp_path}/build", f"CPPFLAGS=-I{tmp_path}"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode != 0 and " CC " not in result.stdout
    (advice,) = re.findall(r"apt-get install .*", result.stderr)
    assert re.findall(r"lib\S+", advice) == [PACKAGES[header] for header in hidden]
