"""The package is packed in a clone of HEAD and installed elsewhere, and the clone is deleted."""

import os
import shutil

import pytest
from installed import clone, run


@pytest.fixture(scope="session")
def tarball(tmp_path_factory):
    """LIGHTSOUT_TARBALL names one that is already built."""
    if built := os.environ.get("LIGHTSOUT_TARBALL"):
        return os.path.abspath(built)
    folder = tmp_path_factory.mktemp("packed")
    checkout = clone(folder / "checkout")
    run("make", "-C", checkout, "npm", "BUILD=build")
    assert run("git", "-C", checkout, "status", "--short") == ""
    (packed,) = checkout.glob("build/lightsout-*.tgz")
    kept = shutil.copy(packed, folder)
    shutil.rmtree(checkout)
    return kept


@pytest.fixture(scope="session")
def project(tmp_path_factory, tarball):
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", "--no-fund", tarball, cwd=folder)
    return folder
