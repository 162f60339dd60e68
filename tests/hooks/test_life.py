"""Events through the installed shim, as a host sends them."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hooks.host import InstalledHost, chapter_text, draft, outline_text, verdict
from tests.support import JOURNAL, REPO, chapter, outline, posix_only, small_book

SHIM = ".claude/hooks/vellum.sh"


@pytest.mark.parametrize("form", ["foreground", "background", "background handback"])
def test_a_whole_chapter(book, installed, form):
    host, text = installed, chapter_text(6)
    assert "Chapter 6 has no outline." in host.may_write(chapter(6), text).err
    assert host.write(outline(6), outline_text(6, False, pivotal=True)).kind == "pass"
    assert "not approved" in host.may_write(chapter(6), text).err
    assert host.may_edit(outline(6), "approved: false", "approved: true").kind == "ask"
    assert host.vellum("outline approve 6").kind == "pass"
    assert host.write(chapter(6), text).kind == "pass"

    refusal = host.may_edit(chapter(6), "status: draft", "status: accepted")
    assert refusal.kind == "refuse"
    assert "vellum read dispatch blind 6" in refusal.err
    sent = book.ok("read dispatch blind 6")
    packet = str(book.path(sent["packet"]))
    host.subagent(form, "blind-reader", sent["prompt"], verdict("ENGAGED"), reads=packet)
    [read] = [r for r in book.json("provenance").data["reads"] if r["chapter"] == 6]
    assert (read["ok"], read["binding"], read["history"]) == (True, "bound", ["ENGAGED"])
    assert "witnessed" in read["records"]
    assert host.edit(chapter(6), "status: draft", "status: accepted").kind == "pass"

    book.write(outline(7), outline_text(7, True))
    assert "accepted but not final" in host.may_write(chapter(7), chapter_text(7)).err
    book.ok("chapter finalize 6")
    assert host.may_write(chapter(7), chapter_text(7)).kind == "pass"


@pytest.mark.parametrize("data", [b"", b"\xff\x00 nonsense", b"[]", b"[" * 100_000])
def test_input_that_is_no_event_passes_with_a_warning(installed, data):
    said = installed.feed(data)
    assert said.kind == "warn"
    assert "not a JSON event" in said.data["systemMessage"]


def test_what_is_none_of_its_business_passes_in_silence(installed, tmp_path):
    assert installed.send("Notification") == (0, "", "")
    elsewhere = tmp_path / "elsewhere" / chapter(9)
    assert installed.may_write(elsewhere, "Prose.") == (0, "", "")
    assert installed.before("Write", "not an object") == (0, "", "")


def test_a_write_of_ten_megabytes(book, installed):
    text = chapter_text(6, body="She waited. [TODO more]\n\n" + f"{'word ' * 2000}end.\n\n" * 1000)
    assert installed.may_write(chapter(6), text).kind == "refuse"
    book.write(outline(6), outline_text(6, True))
    assert "[TODO more]" in installed.write(chapter(6), text).context


@posix_only
def test_a_path_with_spaces_and_accents(tmp_path):
    book = small_book(tmp_path / "Mon récit d'été $HOME")
    host = InstalledHost(book)
    assert host.may_write(chapter(6), chapter_text(6)).kind == "refuse"
    assert host.may_write(chapter(5), chapter_text(5, "final")).kind == "pass"
    assert book.run("doctor").code == 0


def test_twenty_hooks_at_once_leave_the_journal_whole(book, installed):
    jobs = []
    for number in range(6, 16):
        draft(book, number, pivotal=True)
        book.append(chapter(number), "\n[TODO rope]\n")
        call = installed.launch("blind-reader", book.ok(f"read dispatch blind {number}")["prompt"])
        reply = installed.proved(call["tool_input"]["prompt"], verdict("ENGAGED"))
        done = {
            "status": "completed",
            "agentId": f"a{number}",
            "content": [{"type": "text", "text": reply}],
        }
        jobs.append({**call, "tool_response": done})
        jobs.append(installed.call("Write", {"file_path": str(book.path(chapter(number)))}))
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda job: installed.send("PostToolUse", **job), jobs))
    assert {said.kind for said in answers} <= {"tell", "pass"}
    reads = [r for r in book.json("provenance").data["reads"] if (r["chapter"] or 0) > 5]
    assert [(r["ok"], r["history"]) for r in reads] == [(True, ["ENGAGED"])] * 10
    records = [json.loads(line) for line in book.read(JOURNAL).splitlines()]
    assert [r["prev"] for r in records[1:]] == [[r["hash"]] for r in records[:-1]]
    assert len(book.ok("debt list")["items"]) == 10
    assert book.run("state check").code == 0


@pytest.mark.parametrize("impostor", [None, "echo usage >&2; exit 2"])
def test_a_missing_install_says_so_and_locks_nobody_out(book, installed, tmp_path, impostor):
    programs = tmp_path / "bin"
    programs.mkdir()
    (programs / "sh").symlink_to(shutil.which("sh"))
    if impostor:
        (programs / "vellum").write_text(f"#!/bin/sh\n{impostor}\n")
        (programs / "vellum").chmod(0o755)
    book.replace(SHIM, "python=", "python=/gone")
    installed.environment["PATH"] = str(programs)
    said = installed.may_write(chapter(6), chapter_text(6))
    assert said.code == 0
    assert "not installed" in said.data["systemMessage"]


def test_a_missing_shim_is_no_refusal(book, installed):
    book.path(SHIM).unlink()
    assert installed.may_write(chapter(6), chapter_text(6)).code == 1


def test_the_shim_survives_windows_line_ends(book, installed):
    book.write(SHIM, book.read(SHIM).replace("\n", "\r\n"))
    assert installed.may_write(chapter(6), chapter_text(6)).kind == "refuse"
    assert installed.may_write(chapter(5), chapter_text(5, "final")).kind == "pass"


def _imported(event):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "vellum", "hook"],
        input=json.dumps({"hook_event_name": "PreToolUse", **event}),
        env={**os.environ, "PYTHONPATH": str(REPO)},
        capture_output=True,
        text=True,
    )
    names = [line.rpartition("|")[2].strip() for line in done.stderr.splitlines()]
    return done.returncode, set(names[names.index("vellum") :])


def test_the_idle_path_loads_next_to_nothing(book, tmp_path):
    heavy = {"pydantic", "rich", "textual", "argparse", "yaml", "vellum.cli", "vellum.core"}
    outside = {"tool_name": "Write", "tool_input": {"file_path": str(tmp_path / "a.md")}}
    for event in (
        {"cwd": str(book.root), "tool_name": "Read", "tool_input": {"file_path": "kb/story.md"}},
        {"cwd": str(book.root), "hook_event_name": "Notification"},
        {"cwd": str(tmp_path), **outside},
    ):
        code, loaded = _imported(event)
        assert code == 0
        assert "vellum.agents.entry" in loaded
        assert not heavy & loaded
        assert not {"vellum.desks.tokens", "vellum.desks.plan"} & loaded


def test_the_outline_gate_needs_no_bible(book):
    given = {"file_path": chapter(6), "content": "Prose."}
    code, loaded = _imported({"cwd": str(book.root), "tool_name": "Write", "tool_input": given})
    assert code == 2
    assert not {"pydantic", "rich", "textual", "argparse"} & loaded
