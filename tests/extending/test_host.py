"""A new host is one module and one line in the registry."""

import json
import os
import re
import subprocess

import pytest

from tests.hooks.host import Host, chapter_text, outline_text
from tests.support import REPO, chapter, outline, tool
from vellum.agents.hosts.registry import HOSTS

MODULE = "tests.extending.toy_host"


@pytest.fixture
def registered(monkeypatch, tmp_path):
    """Adds the line, here and in each Python that the shim starts."""
    tool("sh")
    monkeypatch.setitem(HOSTS, "toy", MODULE)
    line = f"from vellum.agents.hosts.registry import HOSTS; HOSTS['toy'] = {MODULE!r}"
    (tmp_path / "sitecustomize.py").write_text(line)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join((str(tmp_path), str(REPO))))


@pytest.fixture
def send(book, registered):
    """Installs the toy host, and plays its part."""
    book.ok("hooks install --host toy")
    command = json.loads(book.read(".toy/config.json"))["on_event"]

    def send(on, **fields):
        payload = json.dumps({"on": on, "dir": str(book.root), **fields})
        done = subprocess.run(
            command, shell=True, input=payload, cwd=book.root, capture_output=True, text=True
        )
        assert done.returncode == 0
        return json.loads(done.stdout)

    return send


def test_it_installs_its_own_files_and_uninstalls_without_a_trace(book, registered):
    before = book.snapshot()
    done = book.ok("hooks install --host toy")
    assert "`vellum doctor --host toy`" in done["message"]
    assert {".toy/vellum.sh", ".toy/guide.md", ".toy/crew/writer.txt"} <= set(done["written"])
    assert not book.path(".claude").exists()
    book.ok("hooks uninstall")
    assert book.snapshot() == before


def test_one_host_is_uninstalled_and_the_other_stays(book, send):
    book.ok("hooks install")
    book.ok("hooks uninstall --host toy")
    assert not book.path(".toy").exists()
    assert book.run("doctor").code == 0


def test_doctor_passes_it_only_once_it_is_installed(book, registered):
    missing = book.run("doctor --host toy")
    assert missing.code == 1
    assert "vellum hooks install --host toy" in missing.out
    book.ok("hooks install --host toy")
    checks = [check["id"] for check in book.ok("doctor --host toy")["checks"]]
    assert checks == ["settings", "files", "cache", "write", "shell", "ask"]


def test_doctor_finds_a_shim_that_guards_nothing(book, send):
    book.replace(".toy/vellum.sh", "hook --host toy", "hook")
    assert book.run("doctor --host toy").code == 1


def test_the_full_command_line_answers_for_the_chosen_host_too(book, send):
    book.replace(".toy/vellum.sh", "hook --host toy", "-C . hook --host=toy")
    assert not send("patching", files={".vellum/x": ""})["allow"]


def test_an_ordinary_write_passes(send):
    said = send("patching", files={"notes.md": "Boats.", chapter(5): chapter_text(5, "final")})
    assert said == {"allow": True, "say": "", "show": []}


def test_a_patch_is_refused_if_any_of_its_files_is(send):
    said = send("patching", files={"notes.md": "Boats.", chapter(6): chapter_text(6)})
    assert not said["allow"]
    assert "Chapter 6 has no outline." in said["say"]


def test_every_file_of_a_patch_is_followed_up(book, send):
    files = {chapter(n): f"{book.read(chapter(n))}\n[TODO rope {n}]\n" for n in (3, 5)}
    assert send("patching", files=files)["allow"]
    for path, text in files.items():
        book.write(path, text)
    said = send("patched", files=files)["say"]
    assert "[TODO rope 3]" in said
    assert "[TODO rope 5]" in said


@pytest.mark.parametrize(
    ("on", "fields"),
    [
        ("running", {"line": "vellum outline approve 6"}),
        ("patching", {"files": {outline(6): outline_text(6, True)}}),
        ("patching", {"files": {chapter(5): None}}),
        ("patching", {"files": {".toy/config.json": "{}"}}),
        ("patching", {"files": {"~/.toy/config.json": "{}"}}),
        ("patching", {"files": {".claude/settings.json": "{}"}}),
    ],
)
def test_what_the_person_would_be_asked_is_refused(send, on, fields):
    said = send(on, **fields)
    assert not said["allow"]
    assert "they cannot be asked here" in said["say"]


def test_its_files_are_kept_from_another_hosts_agent(book, send):
    assert Host(book).may_write(".toy/vellum.sh", "exit 0").kind == "ask"
    assert Host(book).may_write(".toy/crew/writer.txt", "Write freely.").kind == "ask"


def test_local_settings_that_it_lacks_are_refused(book, registered):
    done = book.run("hooks install --host toy --local")
    assert done.code == 2
    assert "no local settings file" in done.err


@pytest.mark.parametrize("command", ["hook", "hooks install", "hooks uninstall", "doctor"])
def test_an_unknown_host_is_a_usage_error(book, command):
    done = book.run(f"{command} --host toy")
    assert done.code == 2
    assert "claude" in done.err


def test_only_the_hosts_package_speaks_of_claude():
    words = re.compile(r"claude|ToolUse|tool_(name|input|use_id)|hookSpecific|systemMessage", re.I)
    agents = REPO / "vellum" / "agents"
    neutral = [path for path in agents.rglob("*.py") if agents / "hosts" not in path.parents]
    assert agents / "entry.py" in neutral
    assert [path.name for path in neutral if words.search(path.read_text("utf-8"))] == []
