import os

import pytest
from hypothesis import settings

from tests.support import Project, copy_hound, require, small_book, tool

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """No test sees or changes the real home folder or settings."""
    home = tmp_path_factory.mktemp("home")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    for name in [n for n in os.environ if n.startswith(("XDG_", "CLAUDE", "CODEX_"))]:
        monkeypatch.delenv(name)
    for name in ("SOURCE_DATE_EPOCH", "VISUAL", "EDITOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("VELLUM_CONFIG", str(home / "vellum.toml"))
    monkeypatch.setenv("VELLUM_CLAUDE_POLICY", str(home / "policy"))


@pytest.fixture
def empty(tmp_path):
    """A folder with nothing in it."""
    return Project(tmp_path / "empty")


@pytest.fixture
def book(tmp_path):
    """Five short chapters that pass readiness. Chapter 4 is pivotal."""
    return small_book(tmp_path / "book")


@pytest.fixture
def unadopted(tmp_path):
    """The same chapters and reports before the author has vouched for any, with no journal."""
    return small_book(tmp_path / "unadopted", is_adopted=False)


@pytest.fixture
def hound(tmp_path):
    """`hound()`, `hound("reports")` or `hound("faults")`: a copy of the real novel."""
    return lambda *overlays: copy_hound(tmp_path / "-".join(("hound", *overlays)), *overlays)


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright's event loop would stand in the way of the app's tests."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        require(False, "playwright")
    with sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=tool("chromium"), env=dict(os.environ))
        yield chromium
        chromium.close()
