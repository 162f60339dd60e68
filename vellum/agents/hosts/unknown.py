"""Tells whose payload has come, and what to make of one that no host's parser takes.

Every tool call loads this. A host may run the hooks that were installed for another, and any host
may gain a tool or an event that vellum has not met.
"""

import os
from collections.abc import Iterator, Sequence

from vellum.agents.events import Event, Origin
from vellum.agents.hosts.payload import Fields, full_path, working_folder

CURSOR = "Cursor"
STRANGER = "this agent"


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_GEMINI_EVENTS = _names(
    "BeforeTool AfterTool BeforeAgent AfterAgent BeforeModel AfterModel BeforeToolSelection "
    "PreCompress"
)
_QUIET_EVENTS = _GEMINI_EVENTS | _names(
    "PostToolUse PostToolUseFailure PostToolBatch PermissionRequest PermissionDenied Notification "
    "Setup SessionStart SessionEnd UserPromptSubmit UserPromptExpansion Stop StopFailure Interrupt "
    "SubagentStart SubagentStop PreCompact PostCompact TaskCreated TaskCompleted TeammateIdle "
    "InstructionsLoaded ConfigChange CwdChanged FileChanged WorktreeCreate WorktreeRemove "
    "Elicitation ElicitationResult MessageDisplay"
)
_BEFORE_A_TOOL = _names("pretooluse beforetool beforeshellexecution beforemcpexecution")
_CLAUDE_WRITERS = _names("Write Edit MultiEdit NotebookEdit")

# A tool changes no file if its name, in small letters and without `_` or `-`, ends in one of the
# first; or if a word of its name is one of the second, and none is one of the third.
_HARMLESS_TOOLS = (
    *_names("agent agents task sendinput sendmessage sendmessagetouserasync sendusermessageasync"),
    *_names("todowrite writetodos updateplan planmode updatetopic creategoal updategoal skill"),
    *_names("taskcreate taskupdate taskstop taskoutput bashoutput killshell subagenthandback"),
    *_names("requestuserinput requestuserinputasync askuser askuserquestion currtime clocksleep"),
    *_names("webrun workflow enterworktree exitworktree croncreate crondelete schedulewakeup"),
    *_names("pushnotification proposeskills proposegoal reportfindings structuredoutput"),
    *_names("refreshmcptools"),
)
_READING_WORDS = _names(
    "read get list ls search find grep glob view fetch wait sleep lsp show diff count describe"
)
_WRITING_WORDS = _names(
    "write edit replace create update delete remove move rename copy save set put add append "
    "insert patch apply run exec execute download"
)
_PATH_WORDS = ("path", "file", "source", "destination", "target", "dir", "uri")
_SCRIPT_KEYS = ("command", "cmd", "script", "patch")


class Unchecked(Event):
    """An event, or the use of a tool, that vellum cannot make out."""

    def __init__(
        self, origin: Origin, tool: str, paths: Sequence[str], *, runs: bool, sender: str
    ) -> None:
        super().__init__(origin)
        self.tool = tool
        """The tool that is about to run and may write. Empty for any other event."""
        self.paths = paths
        self.runs = runs
        """The tool is given a command, so it may write anywhere."""
        self.sender = sender
        """The host that it seems to come from, if that is not the one it was sent for."""


def sender_of(payload: Fields) -> str:
    """Who sent a payload, where that shows: a host's name, `CURSOR` or `STRANGER`. Else empty."""
    name = payload.text("hook_event_name")
    tool = payload.text("tool_name")
    members = payload.members
    if "cursor_version" in members or "workspace_roots" in members:
        return CURSOR
    if name[:1].islower() or tool == "Shell":
        return STRANGER
    if name in _GEMINI_EVENTS:
        return "gemini"
    is_rollout = os.path.basename(payload.text("transcript_path")).startswith("rollout-")
    if tool == "apply_patch" or is_rollout or ("turn_id" in members and "model" in members):
        return "codex"
    return ""


def unchecked(payload: Fields, sender: str = "") -> Unchecked | None:
    """The event in a payload that no parser took. None if it is known to be harmless."""
    name = payload.text("hook_event_name")
    tool = ""
    if name.lower() in _BEFORE_A_TOOL:
        tool = payload.text("tool_name") or name
        if _is_harmless(tool):
            return None
    elif not name or (name in _QUIET_EVENTS and sender not in (CURSOR, STRANGER)):
        return None
    if tool in _CLAUDE_WRITERS and not sender:
        sender = "claude"
    listed = payload.members.get("workspace_roots")
    roots = [each for each in listed if isinstance(each, str)] if isinstance(listed, list) else []
    cwd = working_folder(payload.text("cwd") or "".join(roots[:1]))
    folders = [cwd, *map(working_folder, roots)]
    origin = Origin(name, folders, session_id=payload.text("session_id"))
    given = payload.inner("tool_input").members or payload.members
    paths = [full_path(cwd, typed) for typed in _paths_in(payload.members.get("tool_input"))]
    runs = any(key in given for key in _SCRIPT_KEYS)
    return Unchecked(origin, tool, paths, runs=runs, sender=sender)


def _is_harmless(tool: str) -> bool:
    """Whether a tool's name says that it changes no file."""
    is_added = tool.startswith("mcp_")
    own_name = tool.rpartition("__")[2] if is_added else tool
    spaced = "".join(f" {letter}" if letter.isupper() else letter for letter in own_name)
    words = spaced.lower().replace("_", " ").replace("-", " ").split()
    if not is_added and "".join(words).endswith(_HARMLESS_TOOLS):
        return True
    return not _READING_WORDS.isdisjoint(words) and _WRITING_WORDS.isdisjoint(words)


def _paths_in(value: object, key: str = "") -> Iterator[str]:
    """The strings in a tool's input whose keys say that they name files."""
    if isinstance(value, dict):
        for name, member in value.items():
            yield from _paths_in(member, name.lower())
    elif isinstance(value, list):
        for item in value:
            yield from _paths_in(item, key)
    elif isinstance(value, str) and value and any(word in key for word in _PATH_WORDS):
        yield value.encode(errors="replace").decode().removeprefix("file://")
