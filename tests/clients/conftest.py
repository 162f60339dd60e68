"""Scenes under real clients. They skip unless `VELLUM_TEST_CLIENTS` names an npm folder."""

import os
from importlib import import_module
from pathlib import Path

import pytest

from tests.clients.isolation import Sandbox, why_no_isolation

HOSTS = sorted(path.stem for path in Path(__file__).with_name("drivers").glob("*.py"))


@pytest.fixture(scope="session")
def clients():
    """The folder of the clients' programs."""
    folder = os.environ.get("VELLUM_TEST_CLIENTS")
    if not folder:
        pytest.skip("VELLUM_TEST_CLIENTS is not set")
    if reason := why_no_isolation():
        pytest.skip(reason)
    return Path(folder).absolute() / "node_modules" / ".bin"


@pytest.fixture
def client_for(clients, book, tmp_path):
    """`client_for("claude")`: that host's driver in the small book, with no hooks installed yet."""

    def make(host, project=book):
        driver = import_module(f"tests.clients.drivers.{host}").DRIVER
        executable = clients / driver.program
        assert executable.exists(), f"{driver.program} is not installed in {clients}"
        return driver(executable, Sandbox(tmp_path / f"sandbox-{host}"), project)

    return make


@pytest.fixture(params=HOSTS)
def client(request, client_for):
    """Each host's driver in turn, with the hooks installed."""
    driver = client_for(request.param)
    driver.install()
    return driver


@pytest.fixture
def claude(client_for):
    """Claude Code's driver, with the hooks installed."""
    driver = client_for("claude")
    driver.install()
    return driver
