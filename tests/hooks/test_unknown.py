"""Events and tools that vellum does not know, and payloads that come to another host's hook."""

import json

import pytest

from tests.hooks.host import outline_text
from tests.hooks.player import Heard, player_for
from tests.support import chapter, outline
from vellum.agents.entry import answer_to
from vellum.agents.hosts.registry import HOSTS
from vellum.cli.parser import is_personal

CROSSED = [(sender, host) for sender in ("codex", "gemini") for host in HOSTS if host != sender]


def sent(payload, host="claude"):
    return answer_to(json.dumps(payload).encode(), is_personal, host)


def is_silent(answer):
    return (answer.code, answer.out, answer.error) == (0, "", "")


@pytest.fixture(params=list(HOSTS))
def player(request, book):
    return player_for(request.param, book)


def using(player, tool, **given):
    return player.shell("").before | {"tool_name": tool, "tool_input": given}


@pytest.mark.parametrize(("sender", "installed_for"), CROSSED)
def test_a_known_host_is_held_by_the_hooks_of_another(book, tmp_path, sender, installed_for):
    player = player_for(sender, book)
    book.write(outline(6), outline_text(6, approved=False))

    def heard(payload):
        return player.heard(sent(payload, installed_for), payload["hook_event_name"])

    ways = player.ways_of_writing(outline(6), "approved: false", "approved: true")
    for use in (*ways.values(), player.shell("vellum outline approve 6")):
        answer = heard(use.before)
        assert answer.kind == "refuse"
        assert f"hooks install --host {sender}" in answer.text + answer.notice
    harmless = player.shell("ls").before
    assert heard(harmless).kind == "pass"
    assert f"hooks install --host {sender}" in heard(harmless).notice
    assert heard(harmless | {"cwd": str(tmp_path)}) == Heard("pass")
    assert player.send(harmless) == Heard("pass")


@pytest.mark.parametrize(
    "signs",
    [
        {"tool_name": "apply_patch"},
        {"transcript_path": "/sessions/rollout-1.jsonl"},
        {"turn_id": "1", "model": "any"},
    ],
)
def test_each_sign_of_codex_is_enough(book, signs):
    payload = {"hook_event_name": "PreToolUse", "cwd": str(book.root), "tool_name": "Bash"}
    payload["tool_input"] = {"command": "ls"}
    assert is_silent(sent(payload | {"turn_id": "1"}))
    answer = sent(payload | signs)
    assert "--host codex" in answer.out + answer.error


@pytest.mark.parametrize("installed_for", ["codex", "gemini"])
def test_claudes_write_is_refused_by_the_hooks_of_another(book, installed_for):
    payload = player_for("claude", book).tool("Write", file_path=chapter(9)).before
    answer = sent(payload, installed_for)
    assert answer.code == 2
    assert "hooks install --host claude" in answer.error


# These follow what Cursor documents. None was recorded.
@pytest.mark.parametrize(
    "fields",
    [
        {"hook_event_name": "preToolUse", "tool_name": "Shell", "tool_input": {"command": "ls"}},
        {"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": {"path": outline(1)}},
        {"hook_event_name": "preToolUse", "tool_name": "StrReplace", "tool_input": {}},
        {"hook_event_name": "beforeShellExecution", "command": "ls"},
    ],
)
def test_cursor_is_refused_only_in_a_project(book, tmp_path, fields):
    answer = sent({**fields, "cursor_version": "2", "workspace_roots": [str(book.root)]})
    assert answer.code == 2
    assert "cannot hold Cursor" in answer.error
    assert is_silent(sent({**fields, "workspace_roots": [str(tmp_path)]}))


@pytest.mark.parametrize(("event", "tool"), [("PreToolUse", "Shell"), ("preToolUse", "Bash")])
def test_a_stranger_is_refused_and_never_asked(book, event, tool):
    given = {"command": "vellum outline approve 1"}
    payload = {"hook_event_name": event, "tool_name": tool, "tool_input": given}
    answer = sent(payload | {"cwd": str(book.root)})
    assert (answer.code, answer.out) == (2, "")
    assert "cannot hold this agent" in answer.error


def test_a_stranger_is_warned_every_time_but_may_read(book):
    common = {"cursor_version": "2", "cwd": str(book.root), "tool_input": {"path": "note.md"}}
    for event in ("sessionStart", "SessionStart", "preToolUse", "preToolUse"):
        answer = sent({**common, "hook_event_name": event, "tool_name": "Write"})
        assert answer.code == 0
        assert "cannot hold Cursor" in json.loads(answer.out)["systemMessage"]
    assert is_silent(sent({**common, "hook_event_name": "preToolUse", "tool_name": "Read"}))


def test_an_unknown_event_is_warned_of_once_and_only_in_a_project(player, tmp_path):
    payload = player.payload(player.session_start) | {"hook_event_name": "SomethingNew"}
    assert player.send(payload | {"cwd": str(tmp_path)}) == Heard("pass")
    assert "`SomethingNew` is an event" in player.send(payload).notice
    assert player.send(payload) == Heard("pass")
    assert player.send(payload | {"session_id": "s2"}).notice
    assert player.send(payload | {"hook_event_name": "SessionEnd"}) == Heard("pass")


@pytest.mark.parametrize("tool", ["scribble", "mcp__files__write_file", "find_and_replace"])
def test_an_unknown_tool_is_refused_if_it_names_a_guarded_file(player, book, tmp_path, tool):
    heard = player.send(using(player, tool, edits=[{"filePath": chapter(1)}]))
    assert heard.kind == "refuse"
    assert f"may change {chapter(1)}" in heard.text
    from_outside = using(player, tool, uri=book.path(chapter(1)).as_uri()) | {"cwd": str(tmp_path)}
    assert player.send(from_outside).kind == "refuse"
    heard = player.send(using(player, tool, path="note.md", text=chapter(1)))
    assert heard.kind in ("pass", "tell")
    assert f"`{tool}` is a tool" in heard.notice


def test_an_unknown_shell_is_refused_unless_the_author_added_it(player, tmp_path):
    payload = using(player, "terminal", command="ls")
    assert "may write anywhere" in player.send(payload).text
    assert player.send(payload | {"cwd": str(tmp_path)}) == Heard("pass")
    heard = player.send(using(player, "mcp__music__player", command="pause"))
    assert heard.kind in ("pass", "tell")
    assert "not checked" in heard.notice


def test_a_subagents_unknown_tool_is_judged_like_any_other(player):
    who = {"agent_id": "a1", "agent_type": "general-purpose"}
    assert player.send(using(player, "scribble", path=chapter(1)) | who).kind == "refuse"
    assert player.send(using(player, "view_image", path=chapter(1)) | who) == Heard("pass")


def test_a_server_cannot_borrow_a_harmless_tools_name(player):
    assert player.send(using(player, "mcp__files__task", path=chapter(1))).kind == "refuse"


@pytest.mark.parametrize(
    "tool",
    [
        *("view_image", "update_plan", "list_agent_models", "collaborationsend_message"),
        *("WebFetch", "TodoWrite", "read_many_files", "mcp__files__read_file"),
    ],
)
def test_a_harmless_tool_passes_in_silence(player, tool):
    assert player.send(using(player, tool, path=chapter(1))) == Heard("pass")


@pytest.mark.parametrize("tool", ["mcp__search__scribble", "save__view"])
def test_only_a_servers_name_is_left_out_in_judging_a_tools(player, tool):
    assert player.send(using(player, tool, path=chapter(1))).kind == "refuse"


def test_a_project_is_found_among_several_open_folders(book, tmp_path):
    payload = {"hook_event_name": "beforeShellExecution", "command": "ls"}
    assert sent(payload | {"workspace_roots": [str(tmp_path), str(book.root)]}).code == 2


def test_the_wrong_host_is_named_once_for_an_unknown_tool(book):
    answer = sent(using(player_for("codex", book), "scribble", path=chapter(1)))
    assert answer.error.count("hooks install --host codex") == 1


def test_a_known_tool_is_refused_in_the_hosts_own_form(host):
    said = host.may_write(".vellum/x", "x")
    assert said.data["hookSpecificOutput"]["permissionDecision"] == "deny"
