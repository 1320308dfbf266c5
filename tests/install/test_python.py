"""The Python package is installed from a clone, which is deleted before anything is tried."""

import os
import shutil
import sys

import pytest

from installed import ROOT, clone, run

SOLVE = "import lightsout; print(lightsout.grid.solve(rows=5, cols=5)['press_count'])"


def environment_in(folder):
    """It sees Debian's packages, so pip has nothing to download."""
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", folder)
    return folder / "bin/python"


def install(python, source, **options):
    run(python, "-m", "pip", "install", "--no-index", "--no-build-isolation", source, **options)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    checkout = clone(folder / "checkout")
    run("make", "-C", checkout, "wheel", "BUILD=build")
    assert run("git", "-C", checkout, "status", "--short") == ""
    (wheel,) = checkout.glob("build/lightsout-*-py3-none-linux_*.whl")
    python = environment_in(folder / "environment")
    install(python, wheel)
    shutil.rmtree(checkout)
    return python


def test_the_wheel_needs_neither_numpy_nor_a_checkout(python):
    no_numpy = "import sys; sys.modules['numpy'] = None; "
    assert run(python, "-I", "-c", no_numpy + SOLVE, cwd="/") == "15\n"
    assert list(python.parents[1].glob("lib/*/site-packages/lightsout/py.typed"))


def test_the_wheel_passes_its_tests(python):
    paths = {**os.environ, "PYTHONPATH": "tests/frozen:tests/http"}
    run(python, "-B", "-m", "pytest", "-q", "tests/python", cwd=ROOT, env=paths, stdout=None)


def test_pip_installs_from_a_git_url_without_libmicrohttpd(tmp_path):
    checkout = clone(tmp_path / "checkout")
    (tmp_path / "microhttpd.h").write_text("#include <not/installed.h>\n")
    flags = {"CFLAGS": "-O0", "CPPFLAGS": f"-I{tmp_path}"}  # the wheel has tried the optimiser
    python = environment_in(tmp_path / "environment")
    install(python, f"git+{checkout.as_uri()}", env={**os.environ, **flags})
    shutil.rmtree(checkout)
    assert run(python, "-I", "-c", SOLVE, cwd="/") == "15\n"
