"""A clone is built, installed and packaged, and then deleted before anything is tried."""

import os
import re
import shutil

import pytest

from installed import ON_LOOPBACK, ROOT, assert_starts_and_serves, clone, run

INSTALLED = [
    "bin/lightsout",
    "include/lightsout.h",
    "lib/liblightsout.a",
    "lib/pkgconfig/lightsout.pc",
]


def files_under(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    checkout = clone(folder / "checkout")
    make = ["make", "-C", checkout, f"-j{os.cpu_count()}", "BUILD=build"]
    run(*make, "install", f"PREFIX={folder}/prefix")
    run(*make, "install", "PREFIX=/opt/lightsout", f"DESTDIR={folder}/staged tree")
    run(*make, "deb")
    (package,) = checkout.glob("build/lightsout_*.deb")
    package.rename(folder / "lightsout.deb")
    shutil.rmtree(checkout)
    return folder


@pytest.fixture(scope="module")
def library_flags(home):
    environment = {**os.environ, "PKG_CONFIG_PATH": f"{home}/prefix/lib/pkgconfig"}
    return run("pkg-config", "--cflags", "--libs", "lightsout", env=environment).split()


@pytest.fixture
def example(tmp_path):
    manual = (ROOT / "docs/library.md").read_text()
    source = tmp_path / "example.c"
    source.write_text(re.search(r"^```c\n(.*?)^```", manual, re.S | re.M)[1])
    return source


def test_the_installed_server_needs_no_checkout(home):
    assert files_under(home / "prefix") == INSTALLED
    assert_starts_and_serves(home / "prefix/bin/lightsout", *ON_LOOPBACK)


def test_the_package_needs_no_checkout(home, tmp_path):
    depends = run("dpkg-deb", "--field", home / "lightsout.deb", "Depends")
    assert "libmicrohttpd" in depends and "libcjson" in depends
    run("dpkg-deb", "--extract", home / "lightsout.deb", tmp_path)
    assert files_under(tmp_path / "usr") == [*INSTALLED, "share/doc/lightsout/copyright"]
    assert_starts_and_serves(tmp_path / "usr/bin/lightsout", *ON_LOOPBACK)


def test_destdir_leaves_no_trace_and_uninstall_empties_it(home):
    staged = home / "staged tree"
    assert files_under(staged / "opt/lightsout") == INSTALLED
    assert "staged" not in (staged / "opt/lightsout/lib/pkgconfig/lightsout.pc").read_text()
    run("make", "-C", ROOT, "uninstall", "PREFIX=/opt/lightsout", f"DESTDIR={staged}")
    assert files_under(staged) == []


def test_the_manuals_example_runs(example, library_flags):
    program = example.with_suffix("")
    strict = ["-std=c11", "-Wall", "-Werror", "-fPIE", "-pie"]
    run("cc", *strict, "-o", program, example, *library_flags)
    printed = run(program).strip()
    assert printed and printed in (ROOT / "docs/library.md").read_text()


def test_the_whole_library_links_into_a_shared_object(library_flags, tmp_path):
    whole = ["-Wl,--whole-archive", *library_flags, "-Wl,--no-whole-archive"]
    run("cc", "-shared", "-Wl,-z,defs,-z,text", "-o", tmp_path / "all.so", *whole)
    symbols = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", tmp_path / "all.so")
    assert "lo_solve" in symbols.split()
    assert [name for name in symbols.split() if not name.startswith("lo_")] == []
