"""An agent cannot lose the author's text in silence, and ordinary work is not held up."""

import re
import subprocess

import pytest

from tests.hooks.host import chapter_text, draft
from tests.support import chapter, prose, tool
from vellum.agents.earlier_files import take
from vellum.agents.project import Project
from vellum.core.storage.files import Files
from vellum.desks.book.revising.snapshots import all_snapshots

VOICE = "kb/styles/voice.md"
WORDS = " ".join(f"word{number}" for number in range(200))
TEXTS = [VOICE, "kb/world/harbour.md", "manuscript/front-matter/01-a.md"]


def snapshots(book):
    return [each.name for each in all_snapshots(Files(book.root))]


def at_stop(host):
    return host.send("Stop").data.get("systemMessage", "")


def shell(book, line):
    subprocess.run(line, shell=True, cwd=book.root, check=True, capture_output=True)


def run(host, line):
    return host.use("Bash", {"command": line}, lambda: shell(host.project, line))


COMMIT = "git add -A && git -c user.name=a -c user.email=a@b commit -qm x"


@pytest.fixture
def committed(book):
    tool("git")
    book.write(VOICE, WORDS)
    book.write("build.py", "pass")
    shell(book, f"git init -q && {COMMIT}")
    return book


DISCARDS = [
    "git reset --hard",
    "git --no-pager reset -q --hard HEAD",
    "git checkout -- .",
    "git checkout HEAD kb",
    "git checkout -f",
    "git restore .",
    f"git restore {VOICE}",
    "git -C kb restore -SW .",
    "git switch --discard-changes -c other",
    "git stash",
    "git stash push -u -m later",
]
CLEANS = ["git clean -fd", "git clean -f", "git clean -fdx kb", "git stash -u", "git stash -a"]


@pytest.mark.parametrize("line", DISCARDS)
def test_git_is_asked_about_only_if_it_would_discard_text(host, committed, line):
    committed.write("build.py", "changed")
    assert host.may_run(line).kind == "pass"
    committed.write(VOICE, f"{WORDS} More.")
    said = host.may_run(line)
    assert said.kind == "ask"
    assert VOICE in said.out


@pytest.mark.parametrize("line", CLEANS)
def test_so_is_a_command_that_takes_untracked_files(host, committed, line):
    committed.write("build.log", "noise")
    assert host.may_run(line).kind == "pass"
    committed.write("kb/styles/new.md", WORDS)
    assert "kb/styles/new.md" in host.may_run(line).out


def test_what_discards_nothing_passes(host, committed):
    committed.write(VOICE, "Changed.")
    committed.write("kb/styles/new.md", WORDS)
    for line in (
        *("git clean -nd", "git clean -fdX", "git clean -fd manuscript", "git reset"),
        *("git restore --staged .", "git checkout -b new", "git checkout HEAD", "git stash list"),
        *("git checkout -f -- build.py", "git switch -c new", "git stash drop", "git stash pop"),
    ):
        assert host.may_run(line).kind == "pass", line


def test_with_no_commit_and_when_git_cannot_say(host, book):
    tool("git")
    assert host.may_run("git clean -fd").kind == "pass"
    assert "cannot say" in host.may_run("git init && git clean -fd").out
    shell(book, "git init -q")
    assert "more files" in host.may_run("git clean -fd").out
    for line in ("git reset --hard", "git clean -f $(cat x)", "git --work-tree=x clean -f"):
        assert "cannot say" in host.may_run(line).out, line


def test_dropping_a_stash_of_text_is_asked(host, committed):
    committed.write(VOICE, "Changed.")
    shell(committed, "git -c user.name=a -c user.email=a@b stash")
    assert VOICE in host.may_run("git stash drop").out
    assert VOICE in host.may_run("git stash clear").out


def restore_as_told(book, told):
    book.ok(re.search(r"`vellum (snapshot restore [^`]+)`", told)[1])


def test_a_draft_is_kept_first_and_both_are_told(host, book):
    draft(book, 6)
    was, gutted = book.read(chapter(6)), chapter_text(6, body="Holmes ate.")
    assert host.may_write(chapter(6), gutted).kind == "pass"
    assert snapshots(book) == ["before-agent-1"]
    assert "lost most" not in at_stop(host)
    assert "before-agent-1 then:6" in host.write(chapter(6), gutted).context
    assert snapshots(book) == ["before-agent-1"]
    told = at_stop(host)
    assert "Chapter 6 has lost most" in told
    assert "lost most" not in at_stop(host)
    restore_as_told(book, told)
    assert book.read(chapter(6)) == was


def test_small_cuts_to_a_draft_make_one_snapshot_when_they_add_up(host, book):
    draft(book, 6)
    book.write(chapter(6), chapter_text(6, body=WORDS))
    for left, taken in ((170, 0), (140, 0), (110, 0), (90, 1), (80, 1)):
        host.write(chapter(6), chapter_text(6, body=" ".join(WORDS.split()[:left])))
        assert len(snapshots(book)) == taken
    restore_as_told(book, at_stop(host))
    assert WORDS in book.read(chapter(6))


def test_a_draft_that_a_script_guts_is_kept(host, book):
    draft(book, 6)
    gut = lambda: book.write(chapter(6), chapter_text(6, body="x"))  # noqa: E731
    assert "before-agent-1 then:6" in host.use("Bash", {"command": "python a.py"}, gut).out
    restore_as_told(book, at_stop(host))
    assert prose(6) in book.read(chapter(6))


def test_a_final_chapter_is_named_at_the_stop_only_if_the_write_went_ahead(host, book):
    draft(book, 6)
    book.write(chapter(6), chapter_text(6, "final"))
    gutted = chapter_text(6, "final", "x")
    assert host.may_write(chapter(6), gutted).kind == "ask"
    assert "lost most" not in at_stop(host)
    host.write(chapter(6), gutted)
    restore_as_told(book, at_stop(host))
    assert prose(6) in book.read(chapter(6))


@pytest.mark.parametrize("path", TEXTS)
def test_gutting_one_of_the_authors_texts_is_asked_with_a_copy(host, book, path):
    book.write(path, WORDS)
    for line in (f"rm {path}", f"echo x > {path}", f"rm -r {path.rpartition('/')[0]}"):
        assert host.may_run(line).kind == "ask", line
    said = host.may_write(path, "x")
    assert said.kind == "ask"
    assert book.read(re.search(r"\.vellum/objects/\w+", said.out)[0]) == WORDS
    assert len(snapshots(book)) == 1
    host.write(path, "x")
    assert f"{path} has lost most" in at_stop(host)


def test_ordinary_edits_and_new_files_load_no_guard(host, book, monkeypatch):
    book.write(VOICE, WORDS)
    book.write("kb/world/blank.md", "# Harbour\n<!-- Say here what the place is like. -->\n")
    monkeypatch.delenv("VELLUM_CONFIG", raising=False)
    monkeypatch.setattr("vellum.agents.handlers.handle", lambda *_: 1 / 0)
    assert host.edit(VOICE, "word17 word18", "other").kind == "pass"
    assert host.write("kb/world/new.md", "x").kind == "pass"
    assert host.write("kb/world/blank.md", "Cold.").kind == "pass"


def test_ordinary_commands_on_a_text_pass(host, book):
    book.write(VOICE, WORDS)
    for line in (f"echo x >> {VOICE}", f"perl -pi -e 's/d1.$//' {VOICE}", f"mv {VOICE} kb/v.md"):
        assert run(host, line).kind == "pass", line
    assert snapshots(book) == []


def test_a_picture_is_not_copied_for_each_command_but_its_removal_is_asked(host, book):
    book.write("kb/world/map.png", "pixels")
    assert "kb/world/map.png" not in take(Project(book.root), ["kb/world/map.png"]).copies
    assert host.may_run("cp a.png kb/world/map.png").kind == "pass"
    assert host.may_run("mv kb/world/map.png kb/map.png").kind == "pass"
    assert host.may_run("rm -r kb/world").kind == "ask"


def test_a_text_that_a_script_removes_is_kept(host, book):
    book.write(VOICE, WORDS)
    said = host.use("Bash", {"command": "python a.py"}, book.path(VOICE).unlink)
    assert said.kind == "block"
    restore_as_told(book, said.out)
    assert book.read(VOICE) == WORDS


ROLES = {
    "claude": ".claude/agents/writer.md",
    "codex": ".codex/agents/writer.toml",
    "gemini": ".gemini/agents/writer.md",
}


@pytest.mark.parametrize("name", ROLES)
def test_an_edited_role_is_kept_beside_the_new_one(book, name):
    role, install = book.path(ROLES[name]), f"hooks install --host {name}"
    book.ok(install)
    shipped = role.read_bytes()
    role.write_bytes(shipped.replace(b"\n", b"\r\n"))
    book.ok(install)
    assert not list(role.parent.glob("*kept*"))
    edited = shipped.replace(b"chapter", b"canto", 1)
    role.write_bytes(edited)
    assert "You had edited" in str(book.ok(install))
    book.ok(install)
    book.ok(f"hooks uninstall --host {name}")
    (copy,) = role.parent.iterdir()
    assert copy.read_bytes() == edited
    assert copy.suffix != role.suffix


@pytest.mark.parametrize("name", ROLES)
@pytest.mark.parametrize("added", [b"", b"# mine\n"])
def test_a_role_with_no_checksum_upgrades(book, name, added):
    role, install = book.path(ROLES[name]), f"hooks install --host {name}"
    book.ok(install)
    shipped = role.read_bytes()
    role.write_bytes(re.sub(rb" vellum-checksum:\w+", b"", shipped) + added)
    book.ok(install)
    assert role.read_bytes() == shipped
    assert len(list(role.parent.glob("*kept*"))) == bool(added)
