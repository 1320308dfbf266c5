import pytest

from page import Page, start_chromium, start_firefox
from proxy import nginx
from service import Service


@pytest.fixture(scope="session")
def service():
    with Service("--log", "off") as running:
        yield running


@pytest.fixture(scope="session")
def proxy(service):
    with nginx([service.port]) as running:
        yield running


@pytest.fixture(scope="session")
def chromium():
    with start_chromium() as driver:
        yield driver


@pytest.fixture(scope="session")
def firefox():
    with start_firefox() as driver:
        yield driver


def visit(chromium, server):
    """Any error on the console, a CSP violation included, fails the test."""
    page = Page(chromium, server.url + "/")
    page.emulate()
    yield page
    chromium.get("about:blank")
    origin = "/".join(server.url.split("/")[:3])
    page.devtools("Storage.clearDataForOrigin", origin=origin, storageTypes="local_storage")
    assert page.console_problems() == []


@pytest.fixture(params=["service", "proxy", "firefox"])
def page(request):
    """Runs the test three times: directly, behind nginx under a prefix, and in Firefox."""
    server = request.getfixturevalue("proxy" if request.param == "proxy" else "service")
    if request.param != "firefox":
        yield from visit(request.getfixturevalue("chromium"), server)
        return
    page = Page(request.getfixturevalue("firefox"), server.url + "/")
    yield page
    page.driver.get(server.url + "/assets/theme.css")
    page.run("localStorage.clear()")


@pytest.fixture
def direct_page(chromium, service):
    """Chromium alone, whose own controls can resize, download and cut the network."""
    yield from visit(chromium, service)
