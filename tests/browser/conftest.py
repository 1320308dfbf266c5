"""A test takes `page` or `direct_page`, and so runs on the served page and on the static site.

One that is about the network is marked `served`. One about the site alone takes `site_page`.
"""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from urllib.parse import unquote

import pytest

from page import Page, start_chromium, start_firefox
from proxy import nginx
from service import ROOT, Service
from static_host import static_host

SITE_FOLDER = "games/lights%20out/"


def pytest_configure(config):
    config.addinivalue_line("markers", "served: needs a server, so is not run on the static site")


def pytest_generate_tests(metafunc):
    site = [] if metafunc.definition.get_closest_marker("served") else ["site"]
    if "direct_page" in metafunc.fixturenames:
        metafunc.parametrize("direct_page", ["service", *site], indirect=True)
    elif "page" in metafunc.fixturenames:
        metafunc.parametrize("page", ["service", "proxy", "firefox", *site], indirect=True)


@pytest.fixture(scope="session")
def service():
    with Service("--log", "off") as running:
        yield running


@pytest.fixture(scope="session")
def proxy(service):
    with nginx([service.port]) as running:
        yield running


@pytest.fixture(scope="session")
def site_files():
    return ROOT / os.environ.get("LIGHTSOUT_SITE", "build/site")


@pytest.fixture(scope="session")
def site_url(site_files, tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    shutil.copytree(site_files, root / unquote(SITE_FOLDER))
    with static_host(root) as url:
        yield url + SITE_FOLDER


@pytest.fixture(scope="session")
def chromium():
    with start_chromium() as driver:
        yield driver


@pytest.fixture(scope="session")
def firefox():
    with start_firefox() as driver:
        yield driver


@contextmanager
def in_chromium(driver, url):
    """Any error on the console, a CSP violation included, fails the test."""
    page = Page(driver, url)
    page.emulate()
    yield page
    driver.get("about:blank")
    origin = "/".join(page.url.split("/")[:3])
    page.devtools("Storage.clearDataForOrigin", origin=origin, storageTypes="local_storage")
    assert page.console_problems() == []


@contextmanager
def in_firefox(driver, url):
    page = Page(driver, url)
    yield page
    driver.get(url + "assets/theme.css")
    page.run("localStorage.clear()")


def visit(request, where):
    fixture = request.getfixturevalue
    if where == "firefox":
        return in_firefox(fixture("firefox"), fixture("service").url + "/")
    url = fixture("site_url") if where == "site" else fixture(where).url + "/"
    return in_chromium(fixture("chromium"), url)


@pytest.fixture
def page(request):
    """In Chromium directly, behind nginx under a prefix, and on the site; and in Firefox."""
    with visit(request, request.param) as visited:
        yield visited


@pytest.fixture
def direct_page(request):
    """Chromium alone, whose own controls can resize, download and cut the network."""
    with visit(request, request.param) as visited:
        yield visited


@pytest.fixture
def site_page(request):
    with visit(request, "site") as visited:
        yield visited


@pytest.fixture
def run_curl(service):
    """Runs a curl line from a page. The site's lines name the default port, so are redirected."""

    def run(line):
        line = line.replace("'http://localhost:8080/", f"'{service.url}/")
        return json.loads(subprocess.run(line, shell=True, check=True, capture_output=True).stdout)

    return run
