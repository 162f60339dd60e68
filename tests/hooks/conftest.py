import pytest

from tests.hooks.host import Host, InstalledHost
from tests.support import tool


@pytest.fixture
def host(book):
    return Host(book)


@pytest.fixture
def installed(book):
    tool("sh")
    return InstalledHost(book)
