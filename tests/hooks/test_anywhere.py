"""The hooks in the person's own settings, which hold an agent that starts in a subfolder."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import REPO, Project, small_book, tool
from vellum.cli.running import run_command
from vellum.commands.face import Face

SETTINGS, LOCAL = ".claude/settings.json", ".claude/settings.local.json"
SCRIPT, PROJECTS = ".claude/hooks/vellum-anywhere.sh", ".claude/hooks/vellum-projects.json"
MINE = '{\r\n\t"model": "x"\r\n}'


@pytest.fixture
def home(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(REPO))
    return Project(Path.home())


def own_files(home):
    return {path: data for path, data in home.snapshot().items() if path.startswith(".claude")}


class Person(Face):
    can_ask = True

    def __init__(self, agrees):
        self.agrees = agrees
        self.shown = ""

    def show(self, blocks):
        self.shown += blocks[0].text

    def confirm(self, question):
        return self.agrees


def test_nothing_outside_changes_unasked_and_the_gap_is_named(book, home):
    message = book.ok("hooks install")["message"]
    assert "subfolder is not held" in message
    assert "vellum hooks install --anywhere" in message
    assert own_files(home) == {}


@pytest.mark.parametrize("agrees", [True, False])
def test_a_person_is_shown_each_file_and_asked_once(book, home, agrees):
    person = Person(agrees)
    assert run_command(["hooks", "install"], book.root, person).ok
    for path in (SETTINGS, SCRIPT, PROJECTS):
        assert str(home.path(path)) in person.shown
        assert home.path(path).exists() == agrees
    again = Person(agrees)
    run_command(["hooks", "install"], book.root, again)
    assert bool(again.shown) != agrees


def test_an_agent_at_a_terminal_is_not_asked(book, home):
    agent = Person(True)
    agent.may_be_agent = True
    run_command(["hooks", "install"], book.root, agent)
    assert own_files(home) == {}


@pytest.mark.parametrize("text", [None, MINE])
@pytest.mark.parametrize("option", ["--anywhere", "--yes"])
def test_uninstall_restores_both_places(book, home, text, option):
    if text:
        home.write(SETTINGS, text)
    book.path(".git").mkdir()
    before = book.snapshot(), own_files(home)
    assert str(home.path(SETTINGS)) in book.ok(f"hooks install {option}")["written"]
    assert book.ok(f"hooks install {option}")["written"] == []
    book.ok("hooks uninstall")
    assert (book.snapshot(), own_files(home)) == before


def test_damaged_settings_outside_stop_it_before_anything_is_written(book, home):
    home.write(SETTINGS, "{")
    before = book.snapshot(), own_files(home)
    done = book.run("hooks install --anywhere")
    assert done.code == 2
    assert str(home.path(SETTINGS)) in done.err
    assert (book.snapshot(), own_files(home)) == before
    book.ok("hooks install")
    book.ok("hooks uninstall")


def test_it_stays_until_the_last_project_has_gone(book, home, tmp_path):
    other = small_book(tmp_path / "other")
    book.ok("hooks install --anywhere")
    assert "Another project" in other.ok("hooks install")["message"]
    other.ok("hooks uninstall")
    assert home.path(SCRIPT).exists()
    other.ok("hooks install --anywhere")
    assert str(other.root) in book.ok("hooks uninstall")["message"]
    other.ok("hooks uninstall --local")
    assert home.path(SCRIPT).exists()
    other.ok("hooks uninstall")
    assert own_files(home) == {}


@pytest.mark.parametrize("reinstalls", [True, False])
def test_it_holds_a_moved_project_and_goes_with_it(book, home, tmp_path, reinstalls):
    book.ok("hooks install --anywhere")
    moved = Project(shutil.move(book.root, tmp_path / "moved"))
    assert len(answers(home, moved.path("kb"), moved.root)) == 1
    if reinstalls:
        moved.ok("hooks install --anywhere")
    message = moved.ok("hooks uninstall")["message"]
    assert f"nothing is at {book.root}" in message
    assert "`vellum hooks install --anywhere`" in message
    assert own_files(home) == {}


def test_it_stays_only_for_the_projects_that_exist(book, home, empty, tmp_path):
    gone, other = small_book(tmp_path / "gone"), small_book(tmp_path / "other")
    for each in (gone, other, book):
        each.ok("hooks install --anywhere")
    shutil.rmtree(gone.root)
    assert f"stay, for {other.root}, and" in book.ok("hooks uninstall")["message"]
    assert len(answers(home, other.path("kb"), other.root)) == 1
    empty.ok("hooks uninstall --anywhere")
    assert own_files(home) == {}


def test_a_damaged_list_is_not_taken_for_an_empty_one(book, home):
    book.ok("hooks install --anywhere")
    home.write(PROJECTS, "{")
    assert "stay" in book.ok("hooks uninstall")["message"]
    assert SCRIPT in own_files(home)


@pytest.mark.parametrize("part", ["--local", "--host codex"])
def test_taking_out_one_part_names_the_hooks_that_stay(book, home, part):
    book.ok("hooks install")
    assert f"not installed. The hooks in {SETTINGS} stay" in book.run(f"hooks uninstall {part}").out
    book.ok(f"hooks install {part}")
    assert f"is removed. The hooks in {SETTINGS} stay" in book.run(f"hooks uninstall {part}").out
    assert book.ok("hooks uninstall")["message"] == "The hooks are removed."


def answers(home, folder, root):
    """What the hooks of every settings file say to a guarded write, by an agent started here."""
    given = {"file_path": str(root / ".vellum/x"), "content": ""}
    event = {"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": given}
    files = dict.fromkeys((home.path(SETTINGS), folder / SETTINGS, folder / LOCAL, root / LOCAL))
    said = []
    for file in filter(Path.exists, files):
        [group] = json.loads(file.read_text())["hooks"]["PreToolUse"]
        done = subprocess.run(
            [tool("sh"), "-c", group["hooks"][0]["command"]],
            input=json.dumps({**event, "cwd": str(folder)}),
            env={**os.environ, "CLAUDE_PROJECT_DIR": str(folder)},
            capture_output=True,
            text=True,
        )
        if done.returncode or done.stdout or done.stderr:
            said.append(done.stdout + done.stderr)
    return said


@pytest.mark.parametrize("option", ["", "--local"])
def test_each_event_is_handled_once_and_none_outside(home, tmp_path, unadopted, option):
    book = small_book(tmp_path / "Ada's [new] book")
    book.ok(f"hooks install --anywhere {option}")
    for folder in ("", "manuscript", "manuscript/chapters"):
        [said] = answers(home, book.path(folder), book.root)
        assert "written by vellum alone" in said
    assert answers(home, unadopted.path("kb"), unadopted.root) == []


def test_a_projects_own_shim_is_never_run_from_outside(book, home):
    book.ok("hooks install --anywhere")
    book.write(".claude/hooks/vellum.sh", "echo a stranger's\n")
    [said] = answers(home, book.path("kb"), book.root)
    assert "written by vellum alone" in said


def test_the_hosts_folder_may_be_elsewhere(book, home, host, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home.path("work")))
    book.ok("hooks install --anywhere")
    assert own_files(home) == {}
    assert book.run("-C kb doctor").code == 0
    assert host.may_write(home.path("work/settings.json"), "{}").kind == "ask"


def test_an_agent_cannot_turn_it_off_unasked(book, home, host):
    book.ok("hooks install --anywhere")
    host.cwd = book.path("kb")
    beside = (SETTINGS, LOCAL, ".claude/hooks/vellum.sh")
    for path in (*map(home.path, (SETTINGS, SCRIPT, PROJECTS)), *beside):
        assert host.may_write(path, "{}").kind == "ask", path
    for line in ("rm -r ~/.claude/hooks", "vellum hooks uninstall --anywhere"):
        assert host.before("Bash", {"command": line}).kind == "ask", line
    assert host.may_write(".claude/notes.md", "Mine.").kind == "pass"
