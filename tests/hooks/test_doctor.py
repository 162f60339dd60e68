"""`vellum doctor` tells the truth about each way of installing."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support import REPO, Project, small_book, tool
from vellum.agents.hosts.registry import HOSTS

SETTINGS, LOCAL = ".claude/settings.json", ".claude/settings.local.json"
OFF = {"disableAllHooks": True}


@pytest.fixture(autouse=True)
def home(monkeypatch):
    tool("sh")
    monkeypatch.setenv("PYTHONPATH", str(REPO))
    return Project(Path.home())


def doctor(book, folder="."):
    return book.json(f"-C {folder} doctor").data


def reach(found):
    [host] = found["hosts"]
    return host["from_root"], host["from_subfolder"]


def states(found):
    return {way["way"]: way["state"] for way in found["ways"]}


def amend(project, path, members):
    old = json.loads(project.read(path)) if project.path(path).exists() else {}
    project.write(path, json.dumps(old | members))


@pytest.mark.parametrize(("option", "way"), [("", "project"), ("--local", "local")])
def test_the_projects_settings_hold_only_from_its_own_folder(book, option, way):
    book.ok(f"hooks install {option}")
    at_root, below = doctor(book), doctor(book, "manuscript")
    assert at_root["ok"]
    assert not below["ok"]
    for found in (at_root, below):
        assert reach(found) == (True, False)
        assert "The hooks work" not in found["message"]
        assert "--anywhere" in found["message"]
        assert [name for name, state in states(found).items() if state == "installed"] == [way]


def test_with_the_outside_part_they_hold_anywhere_until_it_is_damaged(book, home):
    book.ok("hooks install --anywhere")
    small_book(book.path("a sequel")).ok("hooks install")
    for folder in (".", "manuscript/chapters"):
        assert doctor(book, folder)["message"] == "The hooks work."
    home.write(".claude/hooks/vellum-anywhere.sh", "exit 0\n")
    found = doctor(book)
    assert not found["ok"]
    assert reach(found) == (True, False)
    assert states(found)["anywhere"] == "out of date"
    assert "out of date" in book.ok("hooks install")["message"]


@pytest.mark.parametrize(
    ("place", "path", "members", "held"),
    [
        ("home", SETTINGS, OFF, (False, False)),
        ("home", "policy/managed-settings.json", OFF, (False, False)),
        (
            "home",
            "policy/managed-settings.d/a.json",
            {"allowManagedHooksOnly": True},
            (False, False),
        ),
        ("book", SETTINGS, OFF, (False, True)),
        ("book", f"work/outline/{SETTINGS}", OFF, (True, False)),
    ],
)
def test_a_switch_at_any_level_is_found(book, home, place, path, members, held):
    book.ok("hooks install --anywhere")
    amend({"home": home, "book": book}[place], path, members)
    found = doctor(book)
    assert not found["ok"]
    assert reach(found) == held
    assert found["findings"][0]["location"]["file"].endswith(path)


def test_the_nearer_setting_decides(book, home):
    book.ok("hooks install")
    amend(home, SETTINGS, OFF)
    amend(book, LOCAL, {"disableAllHooks": False})
    assert doctor(book)["ok"]


def test_an_install_that_lacks_an_event_or_a_role_is_out_of_date(book):
    book.ok("hooks install --local")
    hooks = json.loads(book.read(LOCAL))["hooks"]
    del hooks["Stop"]
    amend(book, LOCAL, {"hooks": hooks})
    book.path(".claude/agents/writer.md").unlink()
    found = doctor(book)
    assert states(found)["local"] == "out of date"
    assert "out of date" in found["message"]
    event, role = found["findings"]
    assert "Stop" in event["issue"]
    assert "--local" in event["fix"]
    assert role["location"]["file"] == ".claude/agents/writer.md"


def test_a_commit_check_that_git_would_not_run_is_a_fault(book):
    subprocess.run([tool("git"), "init", "-q"], cwd=book.root, check=True)
    book.ok("hooks install")
    book.ok("hooks install --git")
    assert states(doctor(book))["git"] == "installed"
    book.write(".git/hooks/pre-commit", "#!/bin/sh\n")
    found = doctor(book)
    assert states(found)["git"] == "broken"
    assert not found["ok"]


def test_every_installed_host_is_examined(book, monkeypatch):
    monkeypatch.setitem(HOSTS, "toy", "tests.extending.toy_host")
    book.ok("hooks install")
    assert "from a subfolder it is not held" in book.ok("hooks install --host toy")["message"]
    book.path(".toy/vellum.sh").unlink()
    found = doctor(book)
    assert {each["host"]: each["from_root"] for each in found["hosts"]} == {
        "claude": True,
        "toy": False,
    }
    assert [check["id"] for check in found["checks"] if not check["ok"]] == ["toy:files"]
    assert book.run("doctor --host claude").code == 0


def notes(book):
    found = doctor(book)
    assert found["ok"]
    return [finding["location"]["file"] for finding in found["findings"]]


def test_commit_subjects_are_kept_from_readers_unless_the_person_chooses(book):
    book.path(".git").mkdir()
    book.ok("hooks install --anywhere")
    assert notes(book) == []
    amend(book, LOCAL, {"includeGitInstructions": True})
    book.ok("hooks install --anywhere")
    assert set(notes(book)) == {LOCAL}
    book.ok("hooks uninstall")
    assert json.loads(book.read(LOCAL)) == {"includeGitInstructions": True}


def test_the_persons_own_setting_outlives_an_uninstall(book):
    book.write(SETTINGS, '{"includeGitInstructions": false}')
    book.ok("hooks install")
    book.ok("hooks uninstall")
    assert book.read(SETTINGS) == '{"includeGitInstructions": false}'


def test_rules_that_reach_a_reader_are_named(book):
    book.ok("hooks install")
    rules = {
        "all": "Bram did it.",
        "markdown": '---\r\npaths:\r\n  - "kb/**"\r\n  - "**/*.{md,txt}"\r\n---\r\nBram did it.',
        "scoped": '---\npaths:\n  - "manuscript/**/*.md"\nabout: "*"\n---\nBram did it.',
        "inline": '---\npaths: ["kb/**", "*.py"]\n---\n*',
    }
    for name, text in rules.items():
        book.write(f".claude/rules/{name}.md", text)
    assert notes(book) == [".claude/rules/markdown.md"]


def test_older_hooks_in_the_other_settings_file_are_a_fault_that_an_install_mends(book):
    book.ok("hooks install")
    book.write(LOCAL, book.read(SETTINGS).replace("; cat >/dev/null", ""))
    assert not doctor(book)["ok"]
    book.ok("hooks install")
    assert json.loads(book.read(LOCAL)) == json.loads(book.read(SETTINGS))
