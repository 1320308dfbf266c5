"""A clone is built, installed and packaged, and then deleted before anything is tried."""

import os
import re
import shutil

import pytest

from installed import ON_LOOPBACK, ROOT, assert_starts_and_serves, clone, run

HEADER = (ROOT / "core/lightsout.h").read_text()
SHARED = "lib/liblightsout.so." + re.search(r'LO_VERSION "(\d+\.\d+)', HEADER)[1]
CORE = ["include/lightsout.h", "lib/liblightsout.a", SHARED, "lib/pkgconfig/lightsout.pc"]
CALL = ["include/lightsout_call.h", "lib/pkgconfig/lightsout-call.pc"]
CALL += ["lib/liblightsout-call.so", "lib/liblightsout-call.so.1"]
PAGE = "share/man/man1/lightsout.1"
MANUAL = run("git", "ls-files", "README.md", "openapi.yaml", "docs", ":!*.1", cwd=ROOT).split()
DOCS = [f"share/doc/lightsout/{name}" for name in MANUAL]
INSTALLED = sorted(["bin/lightsout", *CORE, *CALL, PAGE, *DOCS])


def files_under(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    checkout = clone(folder / "checkout")
    (checkout / "docs/deploy/key.pem").write_text("not to be installed")
    make = ["make", "-C", checkout, f"-j{os.cpu_count()}", "BUILD=build"]
    run(*make, "install-library", f"PREFIX={folder}/alone", "PKG_CONFIG=false")
    (folder / "advice").write_text(run(*make, "install", f"PREFIX={folder}/prefix"))
    run(*make, "install", "PREFIX=/opt/lightsout", f"DESTDIR={folder}/staged tree")
    run(*make, "deb")
    (package,) = checkout.glob("build/lightsout_*.deb")
    package.rename(folder / "lightsout.deb")
    shutil.rmtree(checkout)
    return folder


def flags_of(package, home):
    environment = {**os.environ, "PKG_CONFIG_PATH": f"{home}/prefix/lib/pkgconfig"}
    return run("pkg-config", "--cflags", "--libs", package, env=environment).split()


def test_the_installed_server_needs_no_checkout(home):
    assert files_under(home / "prefix") == INSTALLED
    assert_starts_and_serves(home / "prefix/bin/lightsout", *ON_LOOPBACK)


def test_the_package_needs_no_checkout(home, tmp_path):
    depends = run("dpkg-deb", "--field", home / "lightsout.deb", "Depends")
    assert "libmicrohttpd" in depends and "libcjson" in depends
    run("dpkg-deb", "--extract", home / "lightsout.deb", tmp_path)
    documents = ["doc/lightsout/changelog.gz", "doc/lightsout/copyright", "man/man1/lightsout.1.gz"]
    expected = {*INSTALLED, *(f"share/{name}" for name in documents)} - {PAGE}
    assert files_under(tmp_path / "usr") == sorted(expected)
    assert_starts_and_serves(tmp_path / "usr/bin/lightsout", *ON_LOOPBACK)


def test_destdir_leaves_no_trace_and_uninstall_empties_it(home):
    staged = home / "staged tree"
    assert files_under(staged / "opt/lightsout") == INSTALLED
    assert "staged" not in (staged / "opt/lightsout/lib/pkgconfig/lightsout.pc").read_text()
    run("make", "-C", ROOT, "uninstall", "PREFIX=/opt/lightsout", f"DESTDIR={staged}")
    assert files_under(staged) == []


@pytest.mark.parametrize("package", ["lightsout", "lightsout-call"])
def test_the_manuals_example_runs(home, package, tmp_path):
    manual = (ROOT / "docs/library.md").read_text()
    examples = re.findall(r"^```c\n(.*?)^```", manual, re.S | re.M)
    (example,) = [text for text in examples if f"<{package.replace('-', '_')}.h>" in text]
    (tmp_path / "example.c").write_text(example)
    strict = ["-std=c11", "-Wall", "-Werror", "-fPIE", "-pie"]
    run("cc", *strict, "-o", "example", "example.c", *flags_of(package, home), cwd=tmp_path)
    # The loader does not search this prefix, so the install said what to do.
    advised = re.search(r"LD_LIBRARY_PATH=(\S+)", (home / "advice").read_text())[1]
    printed = run(tmp_path / "example", env={**os.environ, "LD_LIBRARY_PATH": advised}).strip()
    assert printed and printed in manual


def test_the_whole_library_links_into_a_shared_object(home, tmp_path):
    whole = ["-Wl,--whole-archive", *flags_of("lightsout", home), "-Wl,--no-whole-archive"]
    run("cc", "-shared", "-Wl,-z,defs,-z,text", "-o", tmp_path / "all.so", *whole)
    symbols = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", tmp_path / "all.so")
    assert "lo_solve" in symbols.split()
    assert [name for name in symbols.split() if not name.startswith("lo_")] == []


def test_lintian_finds_no_error_and_no_want_of_hardening(home):
    assert not re.search(
        "^E:|hardening|md5sums", run("lintian", "-I", home / "lightsout.deb"), re.M
    )


def test_the_library_alone_exports_just_its_header(home):
    assert files_under(home / "alone") == CORE
    symbols = run(
        "nm", "--dynamic", "--defined-only", "--format=just-symbols", home / "alone" / SHARED
    )
    declared = re.findall(r"^(?!static|typedef)\w[\w *]*?\b(lo_\w+)\(", HEADER, re.M)
    assert sorted(symbols.split()) == sorted(declared)
