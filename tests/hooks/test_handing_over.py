"""On a host that cannot ask, the refusal gives the author a step that has the same effect."""

import re
import shlex

import pytest

from tests.hooks.host import draft, outline_text
from tests.support import chapter, outline
from vellum.agents.hosts.registry import host_named
from vellum.core.settings import load_settings, settings_path


@pytest.fixture(autouse=True)
def cannot_ask(monkeypatch):
    monkeypatch.setattr(host_named("claude"), "can_ask", False)


def reason(said):
    assert said.kind == "refuse", said
    return said.err or said.data["hookSpecificOutput"]["permissionDecisionReason"]


def steps(said):
    return re.findall(r"(?m)own terminal, in (.*?): `(.*)`$", reason(said))


def test_a_command_is_given_whole_and_quoted_with_its_folder(book, host):
    argv = ["vellum", "dismiss", "a:b", "--reason", f"""It's "meant"; $5 {"very " * 60}much."""]
    [(folder, command)] = steps(host.may_run(f"cd kb && {shlex.join(argv)} | tail -1"))
    assert folder == str(book.path("kb"))
    assert shlex.split(command) == argv


@pytest.mark.parametrize(
    ("path", "old", "new", "command"),
    [
        (outline(7), "approved: false", "approved: true", "outline approve 7"),
        (outline(7), "pivotal: true", "pivotal: false", "outline pivotal 7 --off"),
        (chapter(6), "status: draft", "status: accepted", "chapter accept 6"),
        (chapter(6), "status: draft", "status: final", "chapter finalize 6"),
        (chapter(2), "status: final", "status: revised", "chapter reopen 2"),
        (chapter(2), "word-target: none", "word-target: 240", "wordcount 2 --retarget"),
        ("kb/story.md", "author: A Model", "genre: mystery\nauthor: A Model", "genre set mystery"),
    ],
)
def test_an_edit_is_given_as_the_command_with_its_effect(book, host, path, old, new, command):
    draft(book, 6)
    book.write(outline(7), outline_text(7, False, pivotal=True))
    assert steps(host.may_edit(path, old, new)) == [(str(book.root), f"vellum {command}")]
    book.ok(command)
    assert new.partition("\n")[0] in book.read(path)


def test_removing_a_chapter_is_given_as_a_command(book, host):
    assert steps(host.may_run(f"rm {chapter(2)}")) == [(str(book.root), "vellum chapter remove 2")]
    book.path(outline(2)).unlink()
    said = reason(host.may_run(f"rm {chapter(2)}"))
    assert "`vellum chapter remove 2`" in said
    assert "outline" not in said


def test_debt_and_dismissals(book, host):
    host.edit(chapter(2), "grey", "[TODO]")
    [(_, command)] = steps(host.may_edit("work/voice-debt.json", '"open"', '"cleared"'))
    book.ok(command.removeprefix("vellum "))
    assert '"open"' not in book.read("work/voice-debt.json")
    dismissal = '{"exemptions": [{"key": "a:b", "reason": "It is meant."}]}'
    [(_, command)] = steps(host.may_write("kb/exemptions.json", dismissal))
    assert shlex.split(command) == ["vellum", "dismiss", "a:b", "--reason", "It is meant."]


def test_the_persons_settings(book, host):
    book.ok("config set theme nord")
    text = '[readers.house]\ncommand = ["llm", "-s", "be true"]\n'
    said = host.may_write(settings_path(), text)
    assert steps(said), said
    for _, command in steps(said):
        book.ok(command.removeprefix("vellum "))
    assert load_settings().values == {"readers.house.command": ["llm", "-s", "be true"]}
    assert steps(host.may_write(settings_path(), "unknown = 1\n")) == []


@pytest.mark.parametrize("path", ["kb/project-config.json", outline(2), ".claude/settings.json"])
def test_with_no_such_command_the_file_is_named(book, host, path):
    said = host.may_write(path, "{}")
    assert steps(said) == []
    assert f"make the change to {book.path(path)} themselves" in reason(said)
