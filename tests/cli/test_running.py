"""`run_command`, as the app uses it: in silence, from a process that is somewhere else."""

import json
import shlex
from contextlib import chdir
from threading import Event

import pytest

from tests.book.readers import python, saying
from tests.support import BLIND, Project, chapter, posix_only
from tests.team import designs as teams
from tests.tokens import designs
from tests.toughness.writers import WRITERS, Writer, editing, running
from vellum.cli.running import run_command
from vellum.commands.face import Face
from vellum.commands.index import commands
from vellum.core.storage.files import Files
from vellum.desks.team.lookup import find


def like(command, line, *more):
    """`line`, in the project that is ready for that writing command, after more commands."""
    writer = next(each for each in WRITERS if each.line.startswith(command))
    return Writer(line, lambda p: (writer.prepare(p), running(*more)(p)), writer.start)


_STYLE = editing({"look.css": "body { color: black }"})
OTHERS = [
    *map(Writer, ("status", "readiness", "snapshot list", "genre list", "genre show mystery")),
    *map(Writer, ("ledger check", "bible validate", "bible links", "prose check", "provenance")),
    *map(Writer, ("state check 5", "gate outline 5", "doctor", "debt list", "rubric", "explain")),
    *map(Writer, ("config get", "completion bash", "read diff beta", "pack 2", "--version")),
    like("conflict pick", "conflict list"),
    *map(Writer, ("scene list", "reader list", "read coverage", "notes list")),
    *map(Writer, ("cold-read next", "cold-read status", "critique read 2", "role critic")),
    Writer("knowledge character-ada --as-of 2"),
    Writer("-C kb style stats ../manuscript/chapters/*.md"),
    Writer("findings notes.json", editing({"notes.json": "[]"})),
    Writer("genre define mine --from manuscript/chapters"),
    Writer("read packet beta --out copies"),
    Writer("snapshot diff first", running("snapshot first")),
    Writer("export verify out", running("export build --out out")),
    Writer("export build --out out"),
    like("hooks install --git", "hooks check"),
    like("tokens build", f"tokens check {designs.FOLDER}"),
    like("tokens build", f"tokens start {designs.FOLDER} --request Ferry"),
    like("tokens pause", "tokens dispatch vein-reader"),
    like("tokens approve", "tokens gate"),
    like("tokens approve", "tokens verify"),
    like("tokens approve", "tokens preview"),
    like("tokens ship", "tokens diff"),
    like("plan approve", "plan check"),
    like("plan approve", "plan graph"),
    like("plan approve", "plan gate"),
    like("plan approve", "plan log"),
    like("plan handoff", "plan handoff --out out"),
    Writer("plan start mine.md --request Greet", editing({"mine.md": "# Mine\n"})),
    like("team dispatch", f"team check {teams.DESIGN}"),
    like("team dispatch", "team discover"),
    like("board canvas", "board canvas --out page.html"),
    like("board canvas", "board check ."),
    like("board canvas", "board status"),
    Writer("board styles look.css", _STYLE),
]


@pytest.fixture
def elsewhere(tmp_path):
    """An empty folder, for the process to be in."""
    return Project(tmp_path / "elsewhere")


def run(project, line, face=None):
    return run_command(shlex.split(line), project.root, face or Face())


@pytest.mark.parametrize("case", WRITERS + OTHERS, ids=lambda case: case.line[:40])
def test_a_command_is_silent_and_ignores_the_process_folder(
    case, elsewhere, tmp_path, monkeypatch, capfd
):
    project = case.start(tmp_path / "project")
    case.prepare(project)
    monkeypatch.setattr("sys.stdin", None)
    capfd.readouterr()
    with chdir(elsewhere.root), monkeypatch.context() as patch:
        patch.setattr("os.getcwd", lambda: pytest.fail("It asked for the process's folder."))
        result = run(project, case.line)
    assert result.error is None
    assert result.ok or case not in WRITERS
    assert capfd.readouterr() == ("", "")
    assert elsewhere.snapshot() == {}


def test_no_command_is_left_out():
    lines = [f"{case.line.removeprefix('-C kb ')} " for case in WRITERS + OTHERS]
    names = {command.name for command in commands()}
    tried = {name for name in names if any(line.startswith(f"{name} ") for line in lines)}
    assert names - tried == {"hook"}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("chapter acept 1", "There is no command chapter acept"),
        ("chapter accept 99", "99"),
        ("-C nowhere status", "Cannot go to nowhere"),
        ("-C kb/story.md status", "Cannot go to kb/story.md"),
        ("genre define x --dialogue much", "--dialogue: give a low and a high bound"),
        ("hook", "Only a coding agent's host"),
        ("read record blind 4 --reader Ann", "No answer file"),
    ],
)
def test_a_failure_is_a_result(book, capfd, line, said):
    result = run(book, line)
    assert result.exit_code == 2
    assert said in result.message
    assert capfd.readouterr() == ("", "")


def test_a_result_keeps_the_message_and_the_files(book):
    result = run(book, "chapter reopen 5")
    assert chapter(5) in result.written
    assert "5" in result.message


def test_a_refusal_has_the_findings_of_its_gate(book):
    book.path(BLIND).unlink()
    result = run(book, "export build")
    assert (result.exit_code, result.error) == (1, None)
    assert result.findings


def test_a_face_answers_the_questionnaire(book):
    class Form(Face):
        can_ask = True

        def confirm(self, question):
            return True

        def ask(self, questions):
            return super().ask(questions) | {"verdict": "ENGAGED", "notes": "I liked the boats."}

    assert run(book, "read record blind 4 --reader Ann", Form()).ok
    assert "I liked the boats." in book.read(BLIND)


@pytest.mark.parametrize(
    "line",
    [
        "export build",
        f"read run beta --command {shlex.quote(python('import time; time.sleep(60)'))}",
    ],
    ids=["steps", "program"],
)
def test_a_face_cancels(book, line):
    face = Face()
    face.cancel = Event()
    face.cancel.set()
    assert "cancelled" in run(book, line, face).message.lower()
    assert not book.path("export").exists()


def test_a_team_is_approved_only_as_it_was_shown(tmp_path):
    shop, face = teams.Shop(tmp_path / "shop"), Face()
    face.seen = find(Files(shop.root), None, shop.root)
    assert face.seen.hashes
    shop.append(teams.DESIGN, "# more\n")
    assert "has just changed" in run(shop, "team approve --waive-lenses Known", face).message
    assert run(shop, "team approve --waive-lenses Known").ok


def test_a_design_is_approved_only_as_it_was_shown(tmp_path):
    case, face = like("tokens approve", "tokens approve"), Face()
    studio = case.start(tmp_path / "studio")
    case.prepare(studio)
    face.seen = "the hash of an earlier seal"
    assert "has changed since" in run(studio, case.line, face).message
    assert run(studio, case.line).ok


@posix_only
def test_a_reader_named_by_a_relative_path_is_found_from_the_folder(book, elsewhere):
    reader = shlex.join(json.loads(saying("---\nverdict: ENGAGED\n---\nGood.")))
    book.write("reader", f"#!/bin/sh\nexec {reader}\n")
    book.path("reader").chmod(0o755)
    with chdir(elsewhere.root):
        assert run(book, "read run blind 4 --command ./reader").error is None
