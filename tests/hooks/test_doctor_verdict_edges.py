"""How `vellum doctor` names its checks, and what it says of subfolders."""

import json
import subprocess

import pytest

from tests.hooks.test_doctor import LOCAL, OFF, SETTINGS, amend, doctor, reach
from tests.support import tool
from vellum.agents.hosts.registry import host_named
from vellum.agents.install.probes import Route


@pytest.fixture(autouse=True)
def without_probes(monkeypatch):
    """They start a process each, and have tests of their own."""
    monkeypatch.setattr(Route, "faults", lambda *_: ())


def checks(found):
    return {check["id"]: check["ok"] for check in found["checks"]}


def test_a_check_names_its_host_only_if_there_are_several(book):
    book.ok("hooks install")
    assert "Claude Code: The host's" not in book.run("doctor").out
    book.ok("hooks install --host codex")
    assert "Claude Code: The host's" in book.run("doctor").out
    assert "codex:settings" in checks(doctor(book))
    assert "settings" in checks(book.json("doctor --host codex").data)


def test_nothing_is_ticked_that_was_not_installed(book):
    book.ok("hooks install")
    assert not {"git", "steps", "subfolder"} & set(checks(doctor(book)))


def test_a_sound_commit_check_is_ticked(book):
    subprocess.run([tool("git"), "init", "-q"], cwd=book.root, check=True)
    book.ok("hooks install --git")
    assert checks(doctor(book))["git"]


def test_a_host_that_gets_no_readers_says_so(book):
    book.ok("hooks install --host codex")
    assert "gets no readers" in book.run("doctor --host codex").out


def test_a_subfolder_is_ticked_only_while_the_shared_files_are_sound(book):
    book.ok("hooks install --anywhere")
    assert checks(doctor(book))["subfolder"]
    book.path(".claude/agents/writer.md").unlink()
    found = doctor(book)
    assert reach(found) == (False, False)
    assert "subfolder" not in checks(found)


@pytest.mark.parametrize(("folder", "is_examined"), [("work/drafts", True), (".trash/old", False)])
def test_a_switch_in_any_visible_subfolder_is_found_from_the_root(book, folder, is_examined):
    book.ok("hooks install --anywhere")
    amend(book, f"{folder}/{SETTINGS}", OFF)
    assert reach(doctor(book)) == (True, not is_examined)
    assert doctor(book, "kb")["ok"]


def test_no_install_is_not_called_an_earlier_one(book):
    assert "An earlier release" not in book.run("doctor").out
    book.ok("hooks install --local")
    hooks = json.loads(book.read(LOCAL))["hooks"]
    del hooks["Stop"]
    amend(book, LOCAL, {"hooks": hooks})
    assert "An earlier release" in book.run("doctor").out


def test_a_subfolder_is_held_by_the_outside_part_whatever_the_projects_settings_lack(book):
    book.ok("hooks install --anywhere")
    amend(book, SETTINGS, {"hooks": {}})
    assert reach(doctor(book)) == (False, True)


def test_with_no_outside_part_doctor_says_why_a_subfolder_is_free(book):
    book.ok("hooks install")
    [finding] = doctor(book, "kb")["findings"]
    assert "does not read this file when it is started in a subfolder" in finding["issue"]


def test_a_host_with_no_outside_part_holds_no_subfolder_if_it_does_not_hold_the_root(
    book, monkeypatch
):
    monkeypatch.setattr(host_named("codex"), "steps_left", lambda _: [])
    subprocess.run([tool("git"), "init", "-q"], cwd=book.root, check=True)
    book.ok("hooks install --host codex")
    assert reach(doctor(book)) == (True, True)
    amend(book, host_named("codex").settings, {"hooks": {}})
    assert reach(doctor(book)) == (False, False)


def test_what_a_reader_would_be_shown_is_told_only_for_where_the_hooks_hold(book):
    def shown():
        out = " ".join(book.run("doctor").out.split())
        return "latest commits." in out, "latest commits if the agent starts in a subfolder" in out

    subprocess.run([tool("git"), "init", "-q"], cwd=book.root, check=True)
    commits = {"includeGitInstructions": True}
    amend(book, SETTINGS, commits)
    assert shown() == (False, False)
    book.ok("hooks install")
    assert shown() == (True, False)
    book.ok("hooks install --anywhere")
    amend(book, LOCAL, commits)
    assert shown() == (True, True)


def test_one_ordinary_subfolder_is_tried_and_each_with_settings_of_its_own(book, monkeypatch):
    book.ok("hooks install --anywhere")
    amend(book, f"work/drafts/{SETTINGS}", {})
    tried = set()
    monkeypatch.setattr(host_named("claude"), "switches", lambda folder: tried.add(folder) or ())
    doctor(book)
    assert {folder.name for folder in tried} == {book.root.name, "kb", "drafts"}
