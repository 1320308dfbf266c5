import contextlib

import pytest

from service import Service


@pytest.fixture(scope="session")
def service():
    """One server with the default settings, for every test that needs nothing else."""
    with Service("--log", "off") as running:
        yield running


@pytest.fixture
def launch():
    """Starts servers of the test's own, which must exit cleanly when it ends."""
    with contextlib.ExitStack() as stack:
        yield lambda *flags, **options: stack.enter_context(Service(*flags, **options))
