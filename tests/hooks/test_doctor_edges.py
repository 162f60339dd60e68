"""Which of the installed files `vellum doctor` holds against an install."""

import json
from pathlib import Path

import pytest

from tests.support import Project
from vellum.agents.hosts.registry import host_named
from vellum.agents.install.probes import Route

ROLE = ".claude/agents/writer.md"


@pytest.fixture(autouse=True)
def without_probes(monkeypatch):
    """They start a process each, and have tests of their own."""
    monkeypatch.setattr(Route, "faults", lambda *_: ())


def faulted(book):
    return [each["location"]["file"] for each in book.json("doctor").findings]


def test_only_vellums_own_roles_can_be_out_of_date(book):
    book.ok("hooks install")
    book.append(host_named("claude").shim, "# Another machine's.\n")
    assert faulted(book) == []
    book.append(ROLE, "An older brief.\n")
    assert faulted(book) == [ROLE]
    book.write(ROLE, "The author's own writer.\n")
    assert faulted(book) == []


def test_an_event_that_the_outside_part_lacks_is_a_fault(book):
    book.ok("hooks install --anywhere")
    book.write("node_modules/a/.claude/settings.json", '{"disableAllHooks": true}')
    assert faulted(book) == []
    home = Project(Path.home())
    settings = json.loads(home.read(".claude/settings.json"))
    del settings["hooks"]["Stop"]
    home.write(".claude/settings.json", json.dumps(settings))
    assert any("Stop" in each["issue"] for each in book.json("doctor").findings)
