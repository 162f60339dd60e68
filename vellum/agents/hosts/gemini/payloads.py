"""Turns Gemini CLI's hook payloads into events."""

import json
import os
import zlib
from collections.abc import Callable
from functools import partial

from vellum.agents import events
from vellum.agents.decisions import SIGNATURE
from vellum.agents.events import Event, Origin
from vellum.agents.hosts.gemini import paths
from vellum.agents.hosts.payload import Fields, full_path, working_folder

_REPLACE = "replace"
_ON_REQUEST = "manual"
_HARMLESS_TOOLS = "read_file|read_many_files|glob|grep_search|list_directory|tracker_.*"


class _Payload(Fields):
    """A hook's payload, with the members that every event shares already read."""

    def __init__(self, members: object) -> None:
        super().__init__(members)
        self.tool = self.text("tool_name")
        self.input = self.inner("tool_input")
        self.cwd = working_folder(self.text("cwd"))
        self.has_failed = bool(self.inner("tool_response").members.get("error"))
        # Calls have no ids and may overlap, so each is known by its arguments.
        arguments = json.dumps(self.input.members, sort_keys=True).encode()
        self.origin = Origin(
            self.text("hook_event_name"),
            [self.cwd],
            session_id=self.text("session_id"),
            call_id=f"{self.tool}-{zlib.crc32(arguments)}" if self.tool else "",
        )
        self.origin.names_subagents = False

    @property
    def paths(self) -> list[str]:
        """The files that a writing tool may be aimed at."""
        typed = self.input.text("file_path")
        if not typed:
            return []
        if self.tool == _REPLACE and self.input.text("old_string"):
            return paths.edited(self.cwd, typed)
        return [paths.meant(self.cwd, typed)]


def _about_to_write(payload: _Payload) -> Event:
    foresee = _after_replacing if payload.tool == _REPLACE else _after_writing
    changes = dict.fromkeys(payload.paths, partial(foresee, payload.input))
    return events.AboutToWrite(payload.origin, changes)


def _after_writing(given: Fields, old: bytes | None) -> bytes | str:
    """What `write_file` would leave, or an empty hint if it was given no text."""
    if not isinstance(given.members.get("content"), str):
        return ""
    return given.text("content").encode()


def _after_replacing(given: Fields, old: bytes | None) -> bytes:
    """What `replace` would make of these bytes. Raises if there is no telling.

    Short of an exact match it takes a passage that is nearly the same, or has a model rewrite the
    edit. Its arguments are then no hint of the result, so the agent must try again.
    """
    from vellum.agents.hosts.edits import replaced
    from vellum.core.checks.errors import VellumError
    from vellum.core.text.decoding import decode_roughly, with_lf

    text = decode_roughly(old)
    wanted = with_lf(given.text("old_string"))
    everywhere = given.members.get("allow_multiple") is True
    result = replaced(text, wanted, given.text("new_string"), everywhere=everywhere)
    if result is None:
        raise VellumError(
            "`old_string` is not in the file to the letter, so the result cannot be foreseen.",
            "Read the file again, and copy the passage exactly.",
        )
    if wanted and not everywhere and text.count(wanted) > 1:
        raise VellumError(
            f"`old_string` is in the file {text.count(wanted)} times.",
            "Give more of the passage, or set `allow_multiple`.",
        )
    if wanted and text.endswith("\n") != result.endswith("\n"):  # It keeps the file's own ending.
        result = f"{result}\n" if text.endswith("\n") else result.removesuffix("\n")
    return result.encode()


def _wrote(payload: _Payload) -> Event | None:
    return None if payload.has_failed else events.Wrote(payload.origin, payload.paths)


def _shell(kind: type[events.ShellEvent], payload: _Payload) -> Event:
    typed = os.path.join(payload.cwd, payload.input.text("dir_path"))
    folder = os.path.normpath(full_path(payload.cwd, typed))
    payload.origin.folders = list(dict.fromkeys((folder, payload.cwd)))
    command = payload.input.text("command")
    return kind(payload.origin, command, folder, powershell=os.name == "nt")


def _about_to_launch(payload: _Payload) -> Event:
    given = payload.input
    return events.AboutToLaunch(payload.origin, given.text("agent_name"), given.text("prompt"))


def _launched(payload: _Payload) -> Event:
    # Its reply is left out: nothing shows what the subagent read, so it could not count.
    return events.Launched(
        payload.origin,
        payload.input.text("agent_name"),
        payload.input.text("prompt"),
        has_completed=not payload.has_failed,
    )


def _asked(payload: _Payload) -> Event | None:
    questions = [each.text("question") for each in payload.input.each("questions")]
    return None if payload.has_failed else events.AskedPerson(payload.origin, questions)


def _prompted(payload: _Payload) -> Event | None:
    prompt = payload.text("prompt")
    # The reason for a refused stop comes back as a prompt. Taken for the person's, it would start
    # the count of refused stops again.
    return None if prompt.startswith(SIGNATURE) else events.Prompted(payload.origin, prompt)


def _about_to_compact(payload: _Payload) -> Event | None:
    # The automatic one comes before every request to the model, whether or not it compresses.
    is_real = payload.text("trigger") == _ON_REQUEST
    return events.AboutToCompact(payload.origin) if is_real else None


def _about_to_stop(payload: _Payload) -> Event:
    was_sent_back = payload.members.get("stop_hook_active") is True
    return events.AboutToStop(payload.origin, was_sent_back=was_sent_back)


_NO_TOOL = ""

# For each of Gemini CLI's events and its tools, the function that reads the payload.
_PARSERS: dict[str, dict[str, Callable[[_Payload], Event | None]]] = {
    "BeforeTool": {
        "write_file": _about_to_write,
        _REPLACE: _about_to_write,
        "run_shell_command": partial(_shell, events.AboutToRun),
        "invoke_agent": _about_to_launch,
    },
    "AfterTool": {
        "write_file": _wrote,
        _REPLACE: _wrote,
        "run_shell_command": partial(_shell, events.Ran),
        "invoke_agent": _launched,
        "ask_user": _asked,
    },
    "SessionStart": {_NO_TOOL: lambda payload: events.SessionStarted(payload.origin)},
    "BeforeAgent": {_NO_TOOL: _prompted},
    "PreCompress": {_NO_TOOL: _about_to_compact},
    "AfterAgent": {_NO_TOOL: _about_to_stop},
}


def event_in(fields: Fields) -> Event | None:
    """The event in a payload, or None if the hooks ignore it. Raises `ValueError` if unnamed."""
    payload = _Payload(fields.members)
    if not payload.origin.name:
        raise ValueError("The payload names no event.")
    parser = _PARSERS.get(payload.origin.name, {}).get(payload.tool)
    return parser(payload) if parser else None


def matchers() -> dict[str, str]:
    """Each event that `event_in` reads, with the pattern for its tools or its trigger, if any."""
    return dict.fromkeys(_PARSERS, "") | {
        # Every other tool, so that one which vellum does not know is noticed.
        "BeforeTool": f"^(?!({_HARMLESS_TOOLS})$)",
        "AfterTool": f"^({'|'.join(_PARSERS['AfterTool'])})$",
        "PreCompress": _ON_REQUEST,
    }
