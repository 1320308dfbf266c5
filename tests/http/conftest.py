import pytest

from service import Service


@pytest.fixture(scope="session")
def service():
    """One server with the default settings, for every test that needs nothing else."""
    with Service("--log", "off") as running:
        yield running
