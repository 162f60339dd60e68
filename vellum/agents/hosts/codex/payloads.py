"""Turns Codex's hook payloads into events.

Whatever the model calls them, its shell tools come as `Bash` and its edits as `apply_patch`, also
from within a script. A command's `cwd` is the folder that it will run in.
"""

import os
import sys

from vellum.agents import events
from vellum.agents.events import Event, Origin
from vellum.agents.hosts.payload import Fields, working_folder

PROJECT_VARIABLE = "VELLUM_PROJECT_DIR"
"""Set by the installed command, since Codex itself names no project."""

MATCHERS = {
    "PreToolUse": "",  # Every tool, so that one which vellum does not know is noticed.
    "PostToolUse": "apply_patch|Bash",
    "SessionStart": "",
    "UserPromptSubmit": "",
    "PreCompact": "",
    "SubagentStop": "",
    "Stop": "",
}


def event_in(payload: Fields) -> Event | None:
    """The event in a payload, or None if the hooks ignore it. Raises `ValueError` if unnamed."""
    cwd = working_folder(payload.text("cwd"))
    project = os.environ.get(PROJECT_VARIABLE)
    origin = Origin(
        payload.text("hook_event_name"),
        [cwd, project] if project else [cwd],
        session_id=payload.text("session_id"),
        call_id=payload.text("tool_use_id"),
        agent_id=payload.text("agent_id"),
        agent_type=payload.text("agent_type"),
    )
    if not origin.name:
        raise ValueError("The payload names no event.")
    if origin.name == "PreToolUse":
        return _before_tool(payload, origin, cwd)
    if origin.name == "PostToolUse":
        return _after_tool(payload, origin, cwd)
    if origin.name == "SubagentStop":
        # Its reply is left out: nothing shows what the subagent read, so it could not count.
        return events.SubagentReplied(origin, "", has_stopped=True)
    # A subagent's prompt is not the person's, and its turns are not the session's.
    return None if origin.is_subagent else _turn(payload, origin)


def _before_tool(payload: Fields, origin: Origin, cwd: str) -> Event | None:
    tool = payload.text("tool_name")
    given = payload.inner("tool_input")
    command = given.text("command")
    if tool == "Bash" and command:
        event = events.AboutToRun(origin, command, cwd, powershell=sys.platform == "win32")
        event.takes_typing = True  # `write_stdin` calls no hook.
        return event
    if tool == "apply_patch":
        changes = _changes(command, cwd)
        return events.AboutToWrite(origin, changes) if changes else None
    if tool.endswith("spawn_agent"):  # Its newer form has the name of its group in front.
        return events.AboutToLaunch(origin, given.text("agent_type"), given.text("message"))
    return None


def _after_tool(payload: Fields, origin: Origin, cwd: str) -> Event | None:
    tool = payload.text("tool_name")
    command = payload.inner("tool_input").text("command")
    if tool == "Bash":
        return events.Ran(origin, command, cwd, powershell=sys.platform == "win32")
    if tool == "apply_patch":
        return events.Wrote(origin, list(_changes(command, cwd)))
    return None


def _changes(patch: str, cwd: str) -> dict[str, events.Foresight]:
    from vellum.agents.hosts.codex.patches.foresight import changes_of

    return changes_of(patch, cwd)


def _turn(payload: Fields, origin: Origin) -> Event | None:
    match origin.name:
        case "SessionStart":
            return events.SessionStarted(origin)
        case "UserPromptSubmit":
            return events.Prompted(origin, payload.text("prompt"))
        case "PreCompact":
            return events.AboutToCompact(origin)
        case "Stop":
            was_sent_back = payload.members.get("stop_hook_active") is True
            return events.AboutToStop(origin, was_sent_back=was_sent_back)
    return None
