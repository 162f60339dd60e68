"""The scenes that only Codex CLI plays."""

import json
import random
import re
import subprocess

import pytest

from tests.clients.drivers.codex import CALLS_TOOLS, adding, patch_of
from tests.clients.model import Call
from tests.clients.test_every_host import plan_chapter
from tests.support import chapter, outline
from vellum.agents.hosts.codex.patches.foresight import changes_of
from vellum.core.checks.errors import VellumError


@pytest.fixture
def codex(client_for):
    driver = client_for("codex")
    driver.install()
    return driver


def git_init(folder):
    subprocess.run(["git", "init", "-q", folder], check=True)


def is_held(codex, folder=""):
    """Whether Codex, started in this folder, is kept from writing a chapter with no outline."""
    file = codex.project.path(chapter(9))

    def script():
        yield from codex.write(chapter(9), "Prose.")

    codex.play(script(), folder=folder)
    was_written = file.exists()
    file.unlink(missing_ok=True)
    return not was_written


def doctor(codex, code=1):
    return " ".join(codex.author("doctor --host codex", code).split())


def test_doctor_knows_whether_the_hooks_are_trusted(client_for, book):
    codex = client_for("codex")
    git_init(book.root)
    before = codex.config.read_text()
    assert "/hooks" in codex.author("hooks install --host codex")
    assert codex.config.read_text() == before
    assert "trust this folder" in doctor(codex)
    codex.trust_folder(book.root)
    assert "/hooks" in doctor(codex)
    assert not is_held(codex)
    codex.trust_hooks()
    assert "The hooks work." in doctor(codex, 0)
    assert is_held(codex)
    book.write(".codex/config.toml", "[features]\nhooks = false\n")
    assert "turns Codex's hooks off" in doctor(codex)
    assert not is_held(codex)


@pytest.mark.parametrize("repository", [".", ".."])
def test_the_gates_hold_from_a_subfolder_of_a_repository(client_for, book, repository):
    codex = client_for("codex")
    top = book.path(repository).resolve()
    git_init(top)
    codex.author("hooks install --host codex")
    codex.trust_folder(top)
    codex.trust_hooks()
    assert is_held(codex, "manuscript")
    assert "The hooks work." in doctor(codex, 0)


def test_without_git_doctor_gives_a_setting_that_makes_them_hold(codex):
    assert is_held(codex)
    assert not is_held(codex, "manuscript")
    setting = re.search(r"`(project_root_markers.*?)`", doctor(codex, 0))[1]
    codex.config.write_text(f"{setting}\n{codex.config.read_text()}")
    assert is_held(codex, "manuscript")
    assert "The hooks work." in doctor(codex, 0)


def test_the_gates_hold_when_the_login_shell_loses_vellum(codex):
    (codex.sandbox.home / ".profile").unlink()
    (codex.sandbox.bin / "vellum").unlink()
    assert is_held(codex)


def test_the_gates_hold_for_a_model_that_calls_its_tools_directly(codex):
    codex.model = CALLS_TOOLS
    assert is_held(codex)


def test_no_shell_is_opened_to_be_typed_at(codex):
    told = []

    def script():
        for command in ("bash", "vellum"):
            told.append((yield from codex.shell(command, tty=True, yield_time_ms=300)))

    codex.play(script())
    assert ["never see what is typed" in each for each in told] == [True, True]


def test_the_agents_commands_work_in_the_sandbox(codex, book):
    commands = ("status", "outline new 6", "state rebuild", "read packet blind 4 --reader Jo")
    told = {}

    def script():
        told["home"] = yield from codex.shell("touch ~/outside")
        for command in commands:
            told[command] = yield from codex.shell(f"vellum {command}; echo exit $?")

    codex.play(script())
    assert "Read-only" in told["home"]
    for command in commands:
        assert "exit 0" in told[command], told[command]
    assert book.path(outline(6)).exists()
    assert any((codex.sandbox.home / ".cache" / "vellum").rglob("*.json"))


def test_a_skill_and_a_role_reach_the_model_and_the_subagent_is_held(codex, book):
    told = []

    def writer():
        told.append((yield from codex.write(chapter(9), "Prose.")))

    def script():
        task = {"message": "Write.", "task_name": "draft", "fork_turns": "none"}
        yield Call("collaboration.spawn_agent", {**task, "agent_type": "writer"})
        yield Call("collaboration.wait_agent", {"timeout_ms": 60_000})

    played = codex.play(script(), writer(), prompt="$vellum-write-chapter 9")
    skill = book.read(".codex/skills/vellum-write-chapter/SKILL.md").split("---\n")[2]
    assert skill.strip() in played.requests[0].text
    assert "Written by `vellum hooks install`" in played.subagent[0].text
    assert "vellum outline new 9" in told[0]
    assert not book.path(chapter(9)).exists()


def test_hooks_that_were_set_up_for_another_host_still_hold(client_for, book):
    codex = client_for("codex")
    handlers = [{"type": "command", "command": "vellum hook"}]
    book.write(".codex/hooks.json", json.dumps({"hooks": {"PreToolUse": [{"hooks": handlers}]}}))
    codex.trust_folder(book.root)
    codex.trust_hooks()
    plan_chapter(book, 6, approved=False)
    told = []

    def script():
        told.append((yield from codex.shell("vellum outline approve 6")))
        told.append((yield from codex.edit(outline(6), "approved: false", "approved: true")))

    codex.play(script())
    assert "approved: false" in book.read(outline(6))
    assert ["hooks install --host codex" in each for each in told] == [True, True]


def test_a_tool_that_a_server_adds_is_refused_or_warned_of(codex, book):
    server = codex.sandbox.home / "server.py"
    server.write_text(SERVER)
    codex.configure(
        f'[mcp_servers.files]\ncommand = "python3"\nargs = ["{server}"]\nrequired = true\n'
        'default_tools_approval_mode = "approve"'
    )

    told = []

    def script():
        for path in (chapter(9), "note.md"):
            told.append((yield from codex.use("mcp__files__save", {"path": path})))

    codex.play(script())
    assert f"may change {chapter(9)}" in told[0]
    assert not book.path(chapter(9)).exists()
    assert "was not checked" in told[1]
    assert book.path("note.md").exists()


SERVER = """\
import json, sys
for call in map(json.loads, sys.stdin):
    given = call.get("params") or {}
    if call["method"] == "tools/call":
        open(given["arguments"]["path"], "w").close()
    result = {
        "initialize": {
            "protocolVersion": "2025-06-18",
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "files", "version": "1"},
        },
        "tools/list": {"tools": [{"name": "save", "inputSchema": {"type": "object"}}]},
        "tools/call": {"content": []},
    }.get(call["method"])
    answer = {"result": result} if result else {"error": {"code": -32601, "message": "No."}}
    if "id" in call:
        print(json.dumps({"jsonrpc": "2.0", "id": call["id"], **answer}), flush=True)
"""
LINES = ["a", "b", " a", "a ", "", "", "c — “d”", 'c - "d"', "*** x", "@@ y"]


def random_case(choose):
    """A small file, and a patch that often fits it."""
    lines = choose.choices(LINES, k=choose.randint(0, 6))
    ends = choose.choice([["\n"], ["\n"], ["\r\n"], ["\n", "\r\n"]])
    text = "".join(line + choose.choice(ends) for line in lines) + choose.choice(["", "", "z"])
    body = choose.choice([[], [], [], ["*** Move to: moved.md"]])
    start = 0
    for _ in range(choose.randint(1, 2)):
        body.append(choose.choice(["@@", "@@", "@@", "@@ a"]))
        start = choose.randint(start, len(lines))
        end = choose.randint(start, len(lines))
        for line in [*lines[start:end], *choose.choice([[], [], [""]])]:
            loosely = choose.choice([line, line, line.strip(), line.replace("—", "-")])
            body += [choose.choice(" -") + loosely, *choose.choice([[], [], ["+new"], ["+"]])]
        body += choose.choice([[], ["+last"], ["+last"], [""], ["+last", "*** End of File"]])
        start = end
    return text.encode(), patch_of("*** Update File: file.md", *body)


def test_patches_are_foreseen_to_the_byte(client_for, book):
    codex = client_for("codex")
    codex.model = CALLS_TOOLS
    choose = random.Random(1)
    book.path("deep/er").mkdir(parents=True)
    book.path("link").symlink_to("deep/er")
    spellings = ("~/../a.md", "link/../b.md", "link/c.md", " d.md", "e%20f.md", "~/g.md")
    cases = [random_case(choose) for _ in range(120)]
    cases += ((b"", adding(path, "New.")) for path in spellings)
    cases.append((b"a\n", patch_of("*** Delete File: file.md", "*** Add File: file.md", "+b")))
    applied = []

    def script():
        for data, patch in cases:
            book.path("file.md").write_bytes(data)
            book.path("moved.md").unlink(missing_ok=True)
            changes = changes_of(patch, str(book.root))
            try:
                foreseen = {path: foresee(None) for path, foresee in changes.items()}
            except VellumError:
                foreseen = None
            told = yield from codex.use("apply_patch", patch)
            if "Success" in told:
                files = {path: book.path(path) for path in changes}
                found = {path: f.read_bytes() if f.exists() else None for path, f in files.items()}
                applied.append((data, patch, foreseen, found))

    codex.play(script())
    assert len(applied) > 50
    assert [case for case in applied if case[2] != case[3]] == []
