import pytest

from page import Page, start_chromium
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


def visit(chromium, server):
    """Any error on the console, a CSP violation included, fails the test."""
    page = Page(chromium, server.url + "/")
    page.emulate()
    yield page
    chromium.get("about:blank")
    origin = "/".join(server.url.split("/")[:3])
    page.devtools("Storage.clearDataForOrigin", origin=origin, storageTypes="local_storage")
    assert page.console_problems() == []


@pytest.fixture(params=["service", "proxy"])
def page(request, chromium):
    """Runs the test twice: directly, and behind nginx under a prefix."""
    yield from visit(chromium, request.getfixturevalue(request.param))


@pytest.fixture
def direct_page(chromium, service):
    yield from visit(chromium, service)
