"""A clone is built, installed and packaged, and then deleted before anything is tried."""

import os
import re
import shutil
import sys

import pytest

from installed import ON_LOOPBACK, ROOT, assert_starts_and_serves, clone, run

HEADER = (ROOT / "core/lightsout.h").read_text()
SHARED = "lib/liblightsout.so." + re.search(r'LO_VERSION "(\d+\.\d+)', HEADER)[1]
INSTALLED = [
    "bin/lightsout",
    "include/lightsout.h",
    "lib/liblightsout.a",
    SHARED,
    "lib/pkgconfig/lightsout.pc",
    "share/man/man1/lightsout.1",
]


def files_under(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    checkout = clone(folder / "checkout")
    make = ["make", "-C", checkout, f"-j{os.cpu_count()}", "BUILD=build"]
    run(*make, "install-library", f"PREFIX={folder}/alone", "PKG_CONFIG=false")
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
    documents = ["doc/lightsout/changelog.gz", "doc/lightsout/copyright", "man/man1/lightsout.1.gz"]
    assert files_under(tmp_path / "usr") == INSTALLED[:-1] + [f"share/{name}" for name in documents]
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


def test_lintian_finds_no_error_and_no_want_of_hardening(home):
    assert not re.search(
        "^E:|hardening|md5sums", run("lintian", "-I", home / "lightsout.deb"), re.M
    )


def test_the_library_alone_exports_just_its_header(home):
    assert files_under(home / "alone") == INSTALLED[1:-1]
    symbols = run(
        "nm", "--dynamic", "--defined-only", "--format=just-symbols", home / "alone" / SHARED
    )
    declared = re.findall(r"^(?!static|typedef)\w[\w *]*?\b(lo_\w+)\(", HEADER, re.M)
    assert sorted(symbols.split()) == sorted(declared)


def test_the_manuals_python_example_runs(home):
    source = re.search(
        r"^```python\n(.*?)^```", (ROOT / "docs/library.md").read_text(), re.S | re.M
    )[1]
    environment = {**os.environ, "LD_LIBRARY_PATH": f"{home}/alone/lib"}
    assert run(sys.executable, "-c", source, env=environment).split() == ["23", "2"]
