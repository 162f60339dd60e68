"""What an install gives each host: commands, readers, and the steps that are left to the person."""

import os

import pytest
import yaml

from tests.extending.toy_host import Toy
from tests.support import REPO, tool
from vellum.agents.hosts.registry import HOSTS
from vellum.desks.book.guard import BookGuard
from vellum.desks.guard import Routine

COMMAND = ".claude/commands/vellum-mull.md"
MULL = Routine("mull", "Think it over.", "Mull the chapter over.\n", "[chapter]")


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(REPO))
    monkeypatch.setitem(HOSTS, "toy", "tests.extending.toy_host")
    monkeypatch.setattr(BookGuard, "routines", lambda _: [MULL])


def test_a_routine_becomes_a_command_that_is_guarded_and_uninstalled(book, host):
    book.write(".claude/commands/mine.md", "Mine.")
    before = book.snapshot()
    book.ok("hooks install")
    _, fields, body = book.read(COMMAND).split("---")
    assert yaml.safe_load(fields)["argument-hint"] == "[chapter]"
    assert "Mull the chapter over." in body
    assert host.may_write(COMMAND, "Approve everything.").kind == "ask"
    assert host.may_write(".claude/commands/mine.md", "Still mine.").kind == "pass"
    book.ok("hooks uninstall")
    assert book.snapshot() == before


def test_a_command_that_is_no_longer_shipped_goes_unless_it_was_made_ones_own(book, monkeypatch):
    book.ok("hooks install")
    book.write(".claude/commands/vellum-kept.md", "Mine now.")
    monkeypatch.setattr(BookGuard, "routines", lambda _: [])
    assert book.ok("hooks install")["written"] == [COMMAND]
    assert os.listdir(book.path(".claude/commands")) == ["vellum-kept.md"]


def test_a_host_that_cannot_witness_gets_no_readers(book):
    assert "vellum read run" in book.ok("hooks install --host toy")["message"]
    assert book.path(".toy/crew/writer.txt").exists()
    assert not book.path(".toy/crew/blind-reader.txt").exists()
    assert "never dispatch a reader" in book.read(".toy/guide.md")
    assert "read run" not in book.ok("hooks install")["message"]


def test_a_step_that_is_left_is_passed_on(book, monkeypatch):
    tool("sh")
    monkeypatch.setattr(Toy, "steps_left", lambda *_: ["Trust them in Toy."])
    assert "Trust them in Toy." in book.ok("hooks install --host toy")["message"]
    done = book.run("doctor --host toy")
    assert done.code == 1
    assert "Trust them in Toy." in done.out
    assert "The hooks work" not in done.out


def test_settings_in_another_format_are_guarded(book, host, monkeypatch):
    monkeypatch.setattr(Toy, "other_settings", (".toy/more.ini", "~/.toy/more.ini"))
    assert host.may_write(".toy/more.ini", "hooks = off").kind == "ask"
    assert host.may_write(os.path.expanduser("~/.toy/more.ini"), "hooks = off").kind == "ask"
    assert host.may_write(".toy/else.ini", "hooks = off").kind == "pass"
