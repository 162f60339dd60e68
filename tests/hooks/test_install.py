import json
import os
import subprocess

import pytest
import yaml

from tests.hooks.host import draft
from tests.support import JOURNAL, REPO, Project, chapter, small_book, tool

SETTINGS, LOCAL = ".claude/settings.json", ".claude/settings.local.json"
SHIM = ".claude/hooks/vellum.sh"
THEIRS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "./lint é"}]}
OTHERS = {"model": "x", "hooks": {"PreToolUse": [THEIRS], "Notification": [THEIRS]}, "z": [1.50]}


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(REPO))


@pytest.mark.parametrize(
    "text",
    [
        None,
        json.dumps(OTHERS),
        json.dumps(OTHERS, indent=4, ensure_ascii=False) + "\n",
        "\ufeff" + json.dumps(OTHERS, indent="\t").replace("\n", "\r\n"),
        '{ "permissions" : {"allow": ["Bash(ls:*)", "a}],"]} }\n\n',
    ],
)
def test_install_keeps_everything_and_uninstall_restores_it(book, text):
    if text:
        book.write(SETTINGS, text)
    before = book.snapshot()
    book.ok("hooks install")
    installed = book.snapshot()
    now, was = json.loads(installed[SETTINGS]), json.loads(before.get(SETTINGS, "{}"))
    for event, groups in was.pop("hooks", {}).items():
        assert now["hooks"][event][: len(groups)] == groups
    assert was.items() <= now.items()
    assert SHIM in now["hooks"]["PreToolUse"][-1]["hooks"][0]["command"]
    assert book.ok("hooks install")["written"] == []
    assert book.snapshot() == installed
    book.ok("hooks uninstall")
    assert book.snapshot() == before


def test_what_was_added_since_the_install_stays(book):
    book.ok("hooks install")
    settings = json.loads(book.read(SETTINGS))
    settings["hooks"]["Stop"][0]["hooks"] += THEIRS["hooks"]
    book.write(SETTINGS, json.dumps(settings))
    book.ok("hooks install")
    assert book.read(SETTINGS).count("test -f") == len(settings["hooks"])
    book.ok("hooks uninstall")
    assert json.loads(book.read(SETTINGS)) == {"hooks": {"Stop": [{"hooks": THEIRS["hooks"]}]}}


@pytest.mark.parametrize("text", ["{", "[]", '{"hooks": []}', '{"hooks": {"Stop": {}}}'])
def test_settings_that_cannot_be_read_are_left_alone(book, text):
    book.write(SETTINGS, text)
    before = book.snapshot()
    done = book.run("hooks install")
    assert done.code == 2
    assert SETTINGS in done.err
    assert book.snapshot() == before


def test_a_local_install_and_a_shared_one_use_one_shim(book):
    book.ok("hooks install --local")
    assert book.path(LOCAL).exists()
    assert not book.path(SETTINGS).exists()
    book.ok("hooks install")
    book.ok("hooks uninstall --local")
    assert not book.path(LOCAL).exists()
    assert book.path(SHIM).exists()


def test_the_roles_are_written_but_never_over_the_authors_own(book):
    book.write(".claude/agents/writer.md", "Mine.")
    assert "writer.md" in book.ok("hooks install")["message"]
    role = yaml.safe_load(book.read(".claude/agents/blind-reader.md").split("---")[1])
    assert (role["name"], role["tools"], role["omitClaudeMd"]) == ("blind-reader", "Read", True)
    assert "vellum read dispatch blind N" in book.read(".claude/skills/vellum/SKILL.md")
    book.ok("hooks uninstall")
    assert book.read(".claude/agents/writer.md") == "Mine."


def failing(book):
    return [check["id"] for check in book.json("doctor").data["checks"] if not check["ok"]]


def test_doctor(book):
    tool("sh")
    assert failing(book) == ["settings", "files"]
    book.ok("hooks install")
    before = book.snapshot()
    assert book.run("doctor").code == 0
    assert book.snapshot() == before
    book.write(LOCAL, '{"disableAllHooks": true}')
    book.write(SHIM, "exit 0\n")
    assert failing(book) == ["settings", "write", "shell", "ask"]


def git(project, *arguments):
    who = ("-c", "user.name=A Model", "-c", "user.email=model@example.invalid")
    command = [tool("git"), *who, *arguments]
    return subprocess.run(command, cwd=project.root, capture_output=True, text=True)


@pytest.mark.parametrize("folder", [".", "my book"])
def test_the_git_check_judges_what_is_staged(tmp_path, folder):
    repository = Project(tmp_path / "repository")
    book = small_book(repository.root / folder)
    git(repository, "init")
    book.ok("hooks install --git")
    draft(book, 6, pivotal=True)
    git(book, "add", ".")
    book.replace(chapter(6), "status: draft", "status: final")
    assert git(book, "commit", "-m", "A draft").returncode == 0
    git(book, "add", ".")
    book.replace(chapter(6), "status: final", "status: draft")
    refused = git(book, "commit", "-m", "Final with no blind read")
    assert refused.returncode == 1
    assert "blind-chapter-06" in refused.stderr
    book.ok("hooks uninstall --git")
    assert not repository.path(".git/hooks/pre-commit").exists()


def test_another_git_hook_is_kept(book):
    assert "git init" in book.run("hooks install --git").err
    git(book, "init")
    hook, theirs = ".git/hooks/pre-commit", "#!/usr/bin/env bash\necho theirs\n"
    book.write(hook, theirs)
    book.ok("hooks install --git")
    assert book.ok("hooks install --git")["written"] == []
    git(book, "add", ".")
    assert git(book, "commit", "-m", "All").stderr == "theirs\n"
    book.ok("hooks uninstall")
    assert book.read(hook) == theirs
    book.write(hook, "#!/usr/bin/env python\n")
    assert "not a shell script" in book.run("hooks install --git").err
    git(book, "config", "core.hooksPath", os.path.expanduser("~/shared-hooks"))
    assert "others share" in book.run("hooks install --git").err


def test_the_pre_commit_entry_is_a_command_that_can_fail(book):
    [hook] = yaml.safe_load((REPO / ".pre-commit-hooks.yaml").read_text())
    line = hook["entry"].removeprefix("vellum ")
    assert book.run(line).code == 0
    book.replace(chapter(2), "mentions: []", "mentions: [character-nobody]")
    assert book.run(line).code == 1


@pytest.mark.parametrize(
    ("edits", "failed"),
    [
        ({chapter(5): ("status: final", "status: accepted")}, []),
        ({chapter(5): ("status: final", "status: done")}, ["ledger", "readable"]),
        ({chapter(5): ("status:", "pivotal: true\nstatus:")}, ["blind"]),
        ({JOURNAL: '{"v":1,"hash":"edited"}\n'}, ["blind", "journal"]),
    ],
)
def test_unfinished_work_may_be_committed_but_not_a_contradiction(book, edits, failed):
    book.edit(edits)
    checks = book.json("hooks check").data["checks"]
    assert [check["id"] for check in checks if not check["ok"]] == failed
