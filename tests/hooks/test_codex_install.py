"""Installing for Codex CLI, and what is left for the author to do there."""

import json
import subprocess
import tomllib
from pathlib import Path

import pytest

from tests.clients.drivers.codex import adding
from tests.hooks.player import player_for
from tests.support import REPO, chapter, small_book, tool
from vellum.agents.hosts.codex.host import HOST

# As Codex 0.177.4 gave them. If they change, every author has to trust the hooks again.
HASHES = {
    "pre_tool_use": "09eed1e5a83a34cb714df80a881d80d84ff92f8fe3f7cd3dd65817f1db211653",
    "post_tool_use": "67ae9883b4b26806b75d2fe80e46669b4ee3fee5c592c8959c570cc5c528ed8b",
    "pre_compact": "801b0eab6abc3d43190d2242ac7dbf0f5c440bdec4e750d8f2e0cd75fe7363ce",
    "session_start": "b7625deaaadd35480a133a97f645ce7247f945bd9d706f9569cca1b3f6799c12",
    "user_prompt_submit": "bf4628f4cdae0b7e1f0a490a4f3756108eae2159184dab68ea9f6a175048e723",
    "subagent_stop": "81e4f7c606549e1cb596e7baead3cfe204cd94a39766e68fac2c4f46ce6f1141",
    "stop": "cadf3d387442bfa48a5df9b258ac32ad793749316c324a206574ca6dc3c2aff1",
}


@pytest.fixture(autouse=True)
def this_vellum(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(REPO))


@pytest.fixture
def ready(book):
    """The book in a repository, with the hooks installed and trusted."""
    book.path(".git").mkdir()
    book.ok("hooks install --host codex")
    trust(book.root)
    return book


def config():
    return Path.home() / ".codex" / "config.toml"


def trust(root, folder=None):
    tables = [f'[projects.{json.dumps(str(folder or root))}]\ntrust_level = "trusted"']
    for event, fingerprint in HASHES.items():
        key = json.dumps(f"{root / HOST.settings}:{event}:0:0")
        tables.append(f'[hooks.state.{key}]\ntrusted_hash = "sha256:{fingerprint}"')
    config().parent.mkdir(exist_ok=True)
    config().write_text("\n".join(tables) + "\n")


def change_config(old, new):
    config().write_text(config().read_text().replace(old, new, 1))


def steps(book):
    return " ".join(HOST.steps_left(str(book.root)))


def test_an_install_works_once_it_is_trusted_and_leaves_no_trace(book):
    tool("sh")
    book.path(".git").mkdir()
    before = book.snapshot()
    assert "/hooks" in book.run("hooks install --host codex").out
    assert not config().parent.exists()
    assert book.run("doctor --host codex").code == 1
    trust(book.root)
    assert book.run("doctor --host codex").code == 0
    book.ok("hooks uninstall --host codex")
    assert book.snapshot() == before


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"trusted"', '"untrusted"', "trust this folder"),
        (HASHES["stop"], "0", "trust them: Stop."),
        ("trusted_hash", "enabled = false\ntrusted_hash", "trust them: PreToolUse."),
        ("[projects", "features.hooks = false\n[projects", "turns Codex's hooks off"),
        ("[projects", "features.codex_hooks = false\n[projects", "turns Codex's hooks off"),
        ("[projects", "[[", "cannot be read"),
    ],
)
def test_each_setting_that_keeps_the_hooks_from_running_is_named(ready, old, new, words):
    assert steps(ready) == ""
    change_config(old, new)
    assert words in steps(ready)


def test_the_projects_own_switch_has_the_last_word(ready):
    change_config("[projects", "features.hooks = false\n[projects")
    ready.write(".codex/config.toml", "features.hooks = true\n")
    assert steps(ready) == ""


def test_a_hook_that_has_moved_in_its_file_is_no_longer_trusted(ready):
    settings = json.loads(ready.read(HOST.settings))
    settings["hooks"]["Stop"].insert(0, {"hooks": [{"type": "command", "command": "true"}]})
    ready.write(HOST.settings, json.dumps(settings))
    assert "trust them: Stop." in steps(ready)
    ready.write(HOST.settings, '{"hooks": {"Stop": [1]}}')
    assert "not in the shape" in steps(ready)


def test_the_settings_may_be_elsewhere(ready, tmp_path, monkeypatch):
    moved = config().parent.rename(tmp_path / "moved")
    assert "/hooks" in steps(ready)
    monkeypatch.setenv("CODEX_HOME", str(moved))
    assert steps(ready) == ""


def test_a_subfolder_finds_the_hooks_only_by_a_marker_at_or_above_the_root(ready):
    def reach():
        [found] = ready.json("doctor --host codex").data["hosts"]
        assert found["from_root"]
        assert found["from_subfolder"] == (not found["remedy"])
        return found["remedy"]

    assert "subfolder" not in ready.ok("hooks install --host codex")["message"]
    assert reach() == ""
    ready.path("manuscript/.git").mkdir()
    assert not HOST.finds_settings_from(ready.root, ready.path("manuscript/chapters"))
    assert "one git repository" in HOST.subfolder_remedy(ready.root)
    ready.path(".git").rmdir()
    assert "git init" in reach()
    assert "git init" in ready.ok("hooks install --host codex")["message"]
    change_config("[projects", 'project_root_markers = [".hg"]\n[projects')
    assert reach().startswith('Put `project_root_markers = [".hg", ')
    change_config(".hg", HOST.shim)
    assert reach() == ""


def test_a_project_is_trusted_with_its_repository_but_not_with_any_folder_above(ready):
    trust(ready.root, ready.root.parent)
    assert "trust this folder" in steps(ready)
    ready.path(".git").rename(ready.root.parent / ".git")
    assert steps(ready) == ""


def test_a_worktree_takes_its_hooks_and_its_trust_from_the_main_copy(ready, tmp_path):
    linked = small_book(tmp_path / "linked")
    linked.write(".git", f"gitdir: {ready.root}/.git/worktrees/linked\n")
    linked.ok("hooks install --host codex")
    assert steps(linked) == ""
    ready.ok("hooks uninstall --host codex")
    assert "from the main copy" in steps(linked)
    linked.write(".git", f"gitdir: {ready.root}/.git/modules/linked\n")
    assert "trust this folder" in steps(linked)


@pytest.mark.parametrize("path", [".codex/config.toml", "{home}/.codex/config.toml", "{moved}"])
def test_the_agent_cannot_change_what_codex_trusts(ready, tmp_path, monkeypatch, path):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path))
    codex = player_for("codex", ready)
    path = path.format(home=Path.home(), moved=tmp_path / "config.toml")
    assert codex.send(codex.patch(adding(path, "features.hooks = false")).before).kind == "refuse"


def test_the_command_finds_the_shim_from_below_and_says_if_it_is_gone(tmp_path):
    book = small_book(tmp_path / "Mon récit d'été")
    book.ok("hooks install --host codex")
    payload = player_for("codex", book).patch(adding(chapter(9), "Prose.")).before

    def run():
        command = [tool("sh"), "-c", HOST.command]
        start = book.path("manuscript/chapters")
        return subprocess.run(
            command, cwd=start, input=json.dumps(payload), capture_output=True, text=True
        )

    assert run().returncode == 2
    book.path(HOST.shim).unlink()
    done = run()
    assert done.returncode == 0
    assert "nothing was checked" in json.loads(done.stdout)["systemMessage"]


def test_it_gets_roles_and_skills_but_no_readers(ready):
    writer = tomllib.loads(ready.read(".codex/agents/writer.toml"))
    assert writer.keys() == {"name", "description", "developer_instructions"}
    assert not ready.path(".codex/agents/blind-reader.toml").exists()
    assert "name: vellum-revise" in ready.read(".codex/skills/vellum-revise/SKILL.md")
