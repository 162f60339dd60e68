"""Installing for Gemini CLI, and what is left for the author to do there."""

import json
import os
import subprocess
import tomllib
from pathlib import Path

import pytest

from tests.hooks.player import player_for
from tests.support import REPO, tool
from vellum.agents.hosts.gemini.host import HOST
from vellum.core.storage.lock import PATIENCE_SECONDS
from vellum.desks.guard import Ability, AgentDefinition

MINE = '// Mine.\r\n{\r\n\t"ui": {"theme": "ANSI"} /* at night */ // only\r\n}\r\n'


@pytest.fixture(autouse=True)
def no_gemini_variables(monkeypatch):
    for name in [name for name in os.environ if name.startswith("GEMINI_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PYTHONPATH", str(REPO))


def at_home(name, value):
    file = Path.home() / ".gemini" / name
    file.parent.mkdir(exist_ok=True)
    file.write_text(f"// Mine.\n{json.dumps(value)}")
    return file


def steps(book):
    return " ".join(HOST.steps_left(str(book.root)))


def test_an_install_works_once_the_folder_is_trusted_and_leaves_no_trace(book):
    tool("sh")
    book.write(HOST.settings, MINE)
    before = book.snapshot()
    assert "Trust folder" in book.run("hooks install --host gemini").out
    assert not (Path.home() / ".gemini").exists()
    assert "Trust folder" in book.run("doctor --host gemini").out
    at_home("trustedFolders.json", {str(book.root): "TRUST_FOLDER"})
    assert book.run("doctor --host gemini").code == 0
    book.ok("hooks uninstall --host gemini")
    assert book.snapshot() == before


def test_a_hook_is_given_longer_than_it_may_wait_for_a_lock(book):
    book.ok("hooks install --host gemini")
    for [group] in json.loads(book.read(HOST.settings))["hooks"].values():
        assert group["hooks"][0]["timeout"] > 2 * PATIENCE_SECONDS * 1000


def test_a_missing_shim_is_no_refusal(book):
    # Any code above 1 would be.
    assert subprocess.run([tool("sh"), "-c", HOST.command], cwd=book.root).returncode == 1


def test_commands_and_roles_are_in_geminis_own_forms(book):
    book.ok("hooks install --host gemini")
    command = tomllib.loads(book.read(".gemini/commands/vellum-write-chapter.toml"))
    assert command.keys() == {"description", "prompt"}
    assert "vellum " in command["prompt"]
    assert not book.path(".gemini/agents/blind-reader.md").exists()
    able = HOST.role_file(AgentDefinition("a", "Does all.", "Work.\n", tuple(Ability))).decode()
    assert "tools: [read_file, " in able
    assert "tools" not in HOST.role_file(AgentDefinition("a", "Does all.", "Work.\n")).decode()


@pytest.mark.parametrize(
    ("rules", "is_trusted"),
    [
        ({}, False),
        ({"{root}": "TRUST_FOLDER"}, True),
        ({"{above}": "TRUST_FOLDER"}, True),
        ({"{above}/other": "TRUST_PARENT"}, True),
        ({"{above}/other": "TRUST_FOLDER"}, False),
        ({"{root}/kb": "TRUST_FOLDER"}, False),
        ({"{above}": "TRUST_FOLDER", "{root}": "DO_NOT_TRUST"}, False),
        ({"{above}": "DO_NOT_TRUST", "{root}": "TRUST_FOLDER"}, True),
    ],
)
def test_trust_is_read_as_gemini_reads_it(book, rules, is_trusted):
    places = {"root": book.root, "above": book.root.parent}
    at_home("trustedFolders.json", {path.format(**places): rules[path] for path in rules})
    assert (steps(book) == "") == is_trusted


def test_trust_may_come_from_elsewhere(book, monkeypatch, tmp_path):
    rules = at_home("trustedFolders.json", {str(book.root): "TRUST_FOLDER"})
    for name, value in (
        ("GEMINI_CLI_TRUST_WORKSPACE", "false"),
        ("GEMINI_RESTRICTED_MODE", "true"),
    ):
        with monkeypatch.context() as patch:
            patch.setenv(name, value)
            assert "Trust folder" in steps(book)
    monkeypatch.setenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH", str(rules.rename(tmp_path / "t.json")))
    assert steps(book) == ""
    (tmp_path / "t.json").write_text("{damaged")
    assert "Trust folder" in steps(book)
    at_home("settings.json", {"security": {"folderTrust": {"enabled": False}}})
    assert steps(book) == ""
    monkeypatch.setenv("GEMINI_CLI_HOME", str(tmp_path))
    assert "Trust folder" in steps(book)
    monkeypatch.setenv("GEMINI_CLI_TRUST_WORKSPACE", "true")
    assert steps(book) == ""


@pytest.mark.parametrize(
    ("personal", "shared", "step"),
    [
        ({"enabled": False}, {}, "`hooksConfig.enabled` is false"),
        ({"enabled": True}, {"enabled": False}, "`hooksConfig.enabled` is false"),
        ({"enabled": False}, {"enabled": True}, ""),
        ({"disabled": ["vellum"]}, {"disabled": []}, "/hooks enable vellum"),
        ({}, {"disabled": ["vellum"]}, "/hooks enable vellum"),
        ({"disabled": ["lint"]}, {"disabled": "vellum"}, ""),
    ],
)
def test_hooks_that_are_turned_off_are_found(book, personal, shared, step):
    at_home("trustedFolders.json", {str(book.root): "TRUST_FOLDER"})
    at_home("settings.json", {"hooksConfig": personal})
    book.write(HOST.settings, json.dumps({"hooksConfig": shared}))
    assert step in steps(book)
    assert bool(step) == bool(steps(book))


def test_the_agent_cannot_turn_the_hooks_off(book):
    book.ok("hooks install --host gemini")
    gemini, home = player_for("gemini", book), Path.home() / ".gemini"
    for path in (HOST.settings, HOST.shim, home / "settings.json", home / "trustedFolders.json"):
        assert gemini.send(gemini.write(str(path), "{}").before).kind == "refuse"
    assert gemini.send(gemini.write(".gemini/commands/mine.toml", "").before).kind == "pass"


@pytest.mark.parametrize("elsewhere", ["", "Zoë's own"])
def test_a_subfolder_is_held_only_with_the_authors_leave(book, monkeypatch, elsewhere):
    tool("sh")
    monkeypatch.setenv("GEMINI_CLI_TRUST_WORKSPACE", "true")
    settings = Path.home() / elsewhere / HOST.settings
    if elsewhere:
        monkeypatch.setenv("GEMINI_CLI_HOME", str(Path.home() / elsewhere))
    settings.parent.mkdir(parents=True)
    settings.write_bytes(MINE.encode())
    assert "--host gemini --anywhere" in book.run("hooks install --host gemini").out
    assert settings.read_bytes() == MINE.encode()
    assert book.run("-C kb doctor").code == 1
    book.ok("hooks install --host gemini --anywhere")
    assert book.run("-C kb doctor").code == 0
    book.write(f"kb/{HOST.settings}", '{"hooksConfig": {"enabled": false}}')
    assert "`hooksConfig.enabled` is false" in book.run("-C kb doctor").out
    book.ok("hooks uninstall")
    assert settings.read_bytes() == MINE.encode()
    assert list(settings.parent.iterdir()) == [settings]
