"""What is particular to Codex CLI's events and answers. test_every_host.py has the rest."""

import json
import shlex

import pytest

from tests.clients.drivers.codex import adding, patch_of, replacing
from tests.hooks.host import chapter_text, outline_text
from tests.hooks.player import RECORDED, Heard, player_for
from tests.support import chapter, outline
from vellum.agents.decisions import PASS, Verdict, ask_person, refuse, warn
from vellum.agents.hosts.codex.host import HOST
from vellum.agents.hosts.codex.payloads import PROJECT_VARIABLE
from vellum.agents.hosts.host import Answer

SHUT, OPEN = chapter(7), chapter(6)
OLD, NEW = "The ferry waited.", "The ferry left."


@pytest.fixture
def codex(book):
    for number in (6, 7):
        book.write(outline(number), outline_text(number, approved=number == 6))
        book.write(chapter(number), chapter_text(number, body=OLD))
    return player_for("codex", book)


def patching(codex, patch):
    return codex.send(codex.patch(patch).before)


def running(codex, command, folder=None):
    payload = codex.shell(command).before
    return codex.send(payload | {"cwd": str(folder)} if folder else payload)


@pytest.mark.parametrize("file", sorted((RECORDED / "codex").glob("*.json")), ids=lambda f: f.stem)
def test_every_recording_is_understood(codex, file):
    heard = codex.send(codex.payload(file.stem))
    assert "do not know" not in heard.notice
    assert "not checked" not in heard.notice
    assert heard.kind in ("pass", "tell")


def test_a_patch_is_refused_whole_for_any_one_file(codex):
    def both(path):
        return patch_of("*** Add File: note.md", "+A note.", f"*** Update File: {path}", "+More.")

    assert "outline approve 7" in patching(codex, both(SHUT)).text
    assert patching(codex, both(OPEN)) == Heard("pass")


def test_a_move_is_judged_at_both_ends(codex, book):
    def moving(source, target):
        return patch_of(f"*** Update File: {source}", f"*** Move to: {target}", "@@", " ---")

    book.write("spare.md", outline_text(7, approved=True))
    assert "approves the outline" in patching(codex, moving("spare.md", outline(7))).text
    assert "removes" in patching(codex, moving(OPEN, "gone.md")).text
    assert patching(codex, moving("spare.md", "other.md")).kind == "pass"


def test_a_removal_is_left_to_the_author(codex):
    heard = patching(codex, patch_of(f"*** Delete File: {OPEN}"))
    assert heard.kind == "refuse"
    assert "removes" in heard.text


@pytest.mark.parametrize("patch", [replacing("{}", "Not there.", NEW), "*** Delete File: {}"])
def test_a_patch_that_cannot_be_foreseen_is_refused_only_for_a_guarded_file(codex, patch):
    heard = patching(codex, patch.format(OPEN))
    assert heard.kind == "refuse"
    assert "cannot be foreseen" in heard.text
    assert patching(codex, patch.format("note.md")).kind == "pass"


def test_a_patch_that_names_no_file_is_refused_only_in_a_project(codex, tmp_path):
    payload = codex.patch("Change it all.").before
    assert codex.send(payload).kind == "refuse"
    assert codex.send(payload | {"cwd": str(tmp_path)}) == Heard("pass")


@pytest.mark.parametrize(
    "command",
    [
        "apply_patch <<'END'\n{patch}END",
        "applypatch <<END\n{patch}END",
        "true; apply_patch {quoted}",
        "apply_patch <<< {quoted}",
        "apply_patch < change.patch",
    ],
)
@pytest.mark.parametrize(("path", "kind"), [(OPEN, "pass"), (SHUT, "refuse")])
def test_a_patch_in_the_shell(codex, book, command, path, kind):
    patch = replacing(path.removeprefix("manuscript/"), OLD, NEW)
    book.write("manuscript/change.patch", patch)
    typed = command.format(patch=patch, quoted=shlex.quote(patch))
    assert running(codex, f"cd manuscript && {typed}").kind == kind


@pytest.mark.parametrize(
    "command",
    [
        "make | apply_patch",
        'apply_patch "$(make)"',
        "apply_patch < missing.patch",
        f"cd $(make) && apply_patch '{adding('note.md', 'A note.')}'",
    ],
)
def test_a_patch_that_the_shell_hides_is_refused_only_in_a_project(codex, tmp_path, command):
    assert "no telling" in running(codex, command).text
    assert running(codex, command, tmp_path) == Heard("pass")


@pytest.mark.parametrize(
    "command",
    ["bash", "sh -i", "bash -s x", "cd kb; env zsh", "python3 -", "node", "vellum", "vellum -C ."],
)
def test_a_program_that_would_be_typed_at_is_refused(codex, host, tmp_path, command):
    assert "never see what is typed" in running(codex, command).text
    assert running(codex, command, tmp_path) == Heard("pass")
    assert host.may_run(command).kind == "pass"  # Claude Code's agent cannot type to one.


@pytest.mark.parametrize(
    "command",
    [
        "bash -lc ls",
        "sh build.sh",
        "python3 -c 'print(1)'",
        "python3 - <<'END'\nprint(1)\nEND",
        "python3 < count.py",
        "echo 'print(1)' | python3 > out.txt",
        "cat <<'END' | python3\nprint(1)\nEND",
        "python3 --version",
        "node -v",
        "vellum status",
        "ls",
    ],
)
def test_a_program_that_has_its_orders_passes(codex, command):
    assert running(codex, command) == Heard("pass")


def test_a_command_is_judged_in_its_own_folder(codex, book):
    command = "echo More. >> chapter-07.md"
    assert running(codex, command, book.path("manuscript/chapters")).kind == "refuse"
    assert running(codex, command).kind == "pass"


def test_a_command_in_a_folder_outside_is_still_followed_up(codex, book, tmp_path, monkeypatch):
    monkeypatch.setenv(PROJECT_VARIABLE, str(book.root))
    use = codex.shell("make")
    for payload in use:
        payload["cwd"] = str(tmp_path)
    heard = codex.carry_out(use, lambda: book.replace(SHUT, OLD, NEW))
    assert heard.kind == "send back"


def test_a_role_is_kept_to_its_own_files_by_any_way_of_patching(codex):
    patch = replacing(OPEN, OLD, NEW)
    for use in (codex.patch(patch), codex.shell(f"true; apply_patch '{patch}'")):
        assert codex.send(use.before | {"agent_id": "a1", "agent_type": "critic"}).kind == "refuse"
        assert codex.send(use.before | {"agent_id": "a2", "agent_type": "writer"}).kind == "pass"


def test_a_subagents_prompt_is_not_the_authors(codex, book):
    book.configure(stop_gate=True)
    book.write(OPEN, chapter_text(6, status="accepted"))
    assert codex.stop().kind == "send back"
    codex.send(codex.payload("UserPromptSubmit-by-subagent"))
    assert codex.stop().kind == "pass"
    codex.prompt("Go on.")
    assert codex.stop().kind == "send back"


def test_a_question_is_never_put_to_codex():
    answer = HOST.render(ask_person("May it?").also_telling("Note.").signed(99), "PreToolUse")
    assert (answer.code, answer.out, answer.error) == (2, "", "vellum: May it?\nvellum: Note.\n")


def test_doctor_reads_the_answers_back():
    def verdict(decision):
        return HOST.verdict_in(HOST.render(decision.signed(99), "PreToolUse"))

    assert verdict(PASS) is Verdict.PASS
    assert verdict(refuse("No.")) is Verdict.REFUSE
    assert verdict(warn("Unchecked.")) is None
    assert HOST.verdict_in(Answer(error="sh: cannot open", code=2)) is None


def test_a_warning_goes_to_the_agent_too_where_the_event_allows(codex):
    heard = codex.heard(HOST.render(warn("Unchecked."), "PreToolUse"), "PreToolUse")
    assert heard == Heard("tell", "Unchecked. Tell the author.", "Unchecked.")
    assert json.loads(HOST.render(warn("Unchecked."), "Stop").out) == {
        "systemMessage": "Unchecked."
    }
