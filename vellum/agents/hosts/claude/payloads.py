"""Turns Claude Code's hook payloads into events."""

import os
from collections.abc import Callable
from functools import partial

from vellum.agents import events
from vellum.agents.events import Event, Origin
from vellum.agents.hosts.claude.subagent_tools import relaunched, remessaged
from vellum.agents.hosts.payload import Fields, full_path, working_folder

PROJECT_VARIABLE = "CLAUDE_PROJECT_DIR"
_OUT_OF_ROOM = ("Prompt is too long", "Context limit reached")


class _Payload(Fields):
    """A hook's payload, with the members that every event shares already read."""

    def __init__(self, members: object) -> None:
        super().__init__(members)
        self.tool = self.text("tool_name")
        self.input = self.inner("tool_input")
        self.cwd = working_folder(self.text("cwd"))
        # The agent may have left the project with `cd`.
        started_in = os.environ.get(PROJECT_VARIABLE)
        self.origin = Origin(
            self.text("hook_event_name"),
            [self.cwd, started_in] if started_in else [self.cwd],
            session_id=self.text("session_id"),
            call_id=self.text("tool_use_id"),
            agent_id=self.text("agent_id"),
            agent_type=_role_name(self.text("agent_type")),
        )

    @property
    def paths(self) -> list[str]:
        """The one file that the tool is aimed at, if any."""
        for name in ("file_path", "notebook_path", "path"):
            if typed := self.input.text(name):
                return [full_path(self.cwd, typed)]
        return []


def _role_name(agent_type: str) -> str:
    """Drops the prefix of a plugin's agents, which are called `plugin:name`."""
    return agent_type.rpartition(":")[2]


def _about_to_read(payload: _Payload) -> Event:
    return events.AboutToRead(payload.origin, payload.paths, searches=payload.tool != "Read")


def _has_read(payload: _Payload) -> Event | None:
    file = payload.inner("tool_response").inner("file")
    first, count = file.number("startLine"), file.number("numLines")
    if first is None or count is None:  # A picture, or a file that it has just read.
        return None
    # Asked for an offset of 0, it says that it started there.
    return events.HasRead(payload.origin, payload.paths, max(first, 1), count)


def _about_to_write(payload: _Payload) -> Event:
    foresight = partial(_after_writing, payload)
    return events.AboutToWrite(payload.origin, dict.fromkeys(payload.paths, foresight))


def _after_writing(payload: _Payload, old: bytes | None) -> bytes | str:
    """What the tool would make of these bytes, or its edits as a hint if there is no telling."""
    from vellum.agents.hosts.edits import replaced
    from vellum.core.text.decoding import decode_roughly

    given = payload.input
    if payload.tool == "Write" and isinstance(given.members.get("content"), str):
        return given.text("content").encode()
    text = decode_roughly(old)
    edits = given.each("edits") or [given]
    for edit in edits:
        wanted, everywhere = edit.text("old_string"), bool(edit.members.get("replace_all"))
        result = replaced(text, wanted, edit.text("new_string"), everywhere=everywhere)
        if "new_string" not in edit.members or result is None:
            # Claude Code matches more loosely than this, for instance across quote styles.
            return "\n".join(e.text("old_string") + "\n" + e.text("new_string") for e in edits)
        text = result
    return text.encode()


def _shell(kind: type[events.ShellEvent], payload: _Payload) -> Event:
    command = payload.input.text("command")
    return kind(payload.origin, command, payload.cwd, powershell=payload.tool == "PowerShell")


def _about_to_launch(payload: _Payload) -> Event:
    given = payload.input
    return events.AboutToLaunch(
        payload.origin,
        _role_name(given.text("subagent_type")),
        given.text("prompt"),
        name=given.text("name"),
        reworded=partial(relaunched, given),
    )


def _about_to_message(payload: _Payload) -> Event:
    given = payload.input
    to = given.text("to") or given.text("recipient")
    text = given.text("message") or given.text("content")
    return events.AboutToMessage(payload.origin, to, text, partial(remessaged, given))


def _about_to_use(payload: _Payload) -> Event | None:
    """Any other tool, which matters only in a reader's hands. Finding a tool is not using it."""
    if not payload.origin.is_subagent or payload.tool == "ToolSearch":
        return None
    return events.AboutToUse(payload.origin)


def _task_stopped(payload: _Payload) -> Event | None:
    task = payload.inner("tool_response").text("task_id") or payload.input.text("task_id")
    return events.SubagentEnded(payload.origin, task) if task else None


def _failed(payload: _Payload) -> Event | None:
    agent_id = payload.origin.agent_id
    return events.SubagentEnded(payload.origin, agent_id) if agent_id else None


def _launched(payload: _Payload) -> Event:
    response = payload.inner("tool_response")
    blocks = "\n".join(block.text("text") for block in response.each("content"))
    return events.Launched(
        payload.origin,
        _role_name(payload.input.text("subagent_type")),
        payload.input.text("prompt"),
        agent_id=response.text("agentId"),
        reply=blocks or response.text("content") or payload.text("tool_response"),
        has_completed=response.text("status") == "completed",
        in_background=response.text("status") == "async_launched",
    )


def _replied(payload: _Payload, *, has_stopped: bool) -> Event:
    text = payload.text("last_assistant_message") if has_stopped else payload.input.text("message")
    transcript = payload.text("agent_transcript_path")
    return events.SubagentReplied(
        payload.origin, text, has_stopped=has_stopped, transcript=transcript
    )


def _asked(payload: _Payload) -> Event:
    questions = [each.text("question") for each in payload.input.each("questions")]
    return events.AskedPerson(payload.origin, questions)


def _about_to_stop(payload: _Payload) -> Event:
    tasks = payload.each("background_tasks")
    running = [task.text("id") for task in tasks if task.text("type") not in ("shell", "monitor")]
    # Claude Code documents no sign of a full context.
    reason = payload.text("stop_reason")
    said = payload.text("last_assistant_message")
    is_full = "context" in reason or reason == "max_tokens" or said.startswith(_OUT_OF_ROOM)
    return events.AboutToStop(
        payload.origin,
        was_sent_back=payload.members.get("stop_hook_active") is True,
        awaits_subagents=bool(running),
        running=running if "background_tasks" in payload.members else None,
        is_out_of_room=is_full,
    )


_WRITE_TOOLS = ("Write", "Edit", "MultiEdit", "NotebookEdit")
_SHELL_TOOLS = ("Bash", "PowerShell", "Monitor")
_READ_TOOLS = ("Read", "Grep", "Glob")
_AGENT_TOOLS = ("Agent", "Task")
_HANDBACK = ("SubagentHandback",)
_QUESTION_TOOLS = ("AskUserQuestion",)
_NO_TOOL = _ANY_OTHER_TOOL = ()

# For each of Claude Code's events and its tools, the function that reads the payload.
_PARSERS: dict[str, dict[tuple[str, ...], Callable[[_Payload], Event | None]]] = {
    "PreToolUse": {
        _WRITE_TOOLS: _about_to_write,
        _SHELL_TOOLS: partial(_shell, events.AboutToRun),
        _READ_TOOLS: _about_to_read,
        _AGENT_TOOLS: _about_to_launch,
        _HANDBACK: partial(_replied, has_stopped=False),
        ("SendMessage",): _about_to_message,
        _ANY_OTHER_TOOL: _about_to_use,
    },
    "PostToolUse": {
        _WRITE_TOOLS: lambda payload: events.Wrote(payload.origin, payload.paths),
        _SHELL_TOOLS: partial(_shell, events.Ran),
        _AGENT_TOOLS: _launched,
        _HANDBACK: partial(_replied, has_stopped=False),
        _QUESTION_TOOLS: _asked,
        ("Read",): _has_read,
        ("TaskStop",): _task_stopped,
    },
    "PostToolUseFailure": {
        _SHELL_TOOLS: partial(_shell, events.Ran),
        _AGENT_TOOLS: _launched,
    },
    "SubagentStop": {_NO_TOOL: partial(_replied, has_stopped=True)},
    "StopFailure": {_NO_TOOL: _failed},
    "SessionStart": {_NO_TOOL: lambda payload: events.SessionStarted(payload.origin)},
    "UserPromptSubmit": {
        _NO_TOOL: lambda payload: events.Prompted(payload.origin, payload.text("prompt"))
    },
    "PreCompact": {_NO_TOOL: lambda payload: events.AboutToCompact(payload.origin)},
    "Stop": {_NO_TOOL: _about_to_stop},
}


def event_in(fields: Fields) -> Event | None:
    """The event in a payload, or None if the hooks ignore it. Raises `ValueError` if unnamed."""
    payload = _Payload(fields.members)
    if not payload.origin.name:
        raise ValueError("The payload names no event.")
    for tools, parser in _PARSERS.get(payload.origin.name, {}).items():
        if tools == _NO_TOOL or payload.tool in tools:
            return parser(payload)
    return None


def matchers() -> dict[str, str]:
    """Each event that `event_in` reads, with the pattern for its tools unless it reads all."""
    patterns = {}
    for name, parsers in _PARSERS.items():
        named = [tool for tools in parsers for tool in tools]
        patterns[name] = "" if _ANY_OTHER_TOOL in parsers else "|".join(named)
    return patterns
