"""`vellum hook`. Most events are none of its business, and those are answered before any desk,
or even pathlib, is loaded."""

import json
import os
import sys

from vellum.agents import table
from vellum.agents.event import PASS, REFUSED, Decision, Event, IsPersonal, also_telling, warn
from vellum.desks.registry import find_root

SHIM_VARIABLE = "VELLUM_SHIM"
SHIM_REFUSED = 75
"""What the shim takes for a refusal. A broken install, or another program, may well exit 2."""


def serve(is_personal: IsPersonal) -> int:
    """Answers the event on standard input, and returns the exit code."""
    answer = answer_to(sys.stdin.buffer.read() if sys.stdin else b"", is_personal)
    sys.stdout.buffer.write(answer.out.encode())
    sys.stderr.buffer.write(answer.error.encode(errors="replace"))
    return SHIM_REFUSED if answer.code == REFUSED and SHIM_VARIABLE in os.environ else answer.code


def answer_to(data: bytes, is_personal: IsPersonal) -> Decision:
    try:
        event = Event(json.loads(data), is_personal)
    except (ValueError, RecursionError, OSError):
        event = None
    if event is None or not event.name:
        return warn("the hook's input is not a JSON event, so nothing was checked.")
    tool = event.tool if "ToolUse" in event.name else ""
    handlers = table.HANDLERS.get(event.name, {})
    handler = next((name for tools, name in handlers.items() if tool in tools), None)
    accounts: list[str] = []
    try:
        if handler is None or not _may_matter(event):
            return PASS
        if handler not in table.ONLY_CHECK:
            _finish_interrupted(event, accounts)
        from importlib import import_module

        module, function = handler.split(".")
        answer: Decision = getattr(import_module(f"vellum.agents.{module}"), function)(event)
    except Exception as error:
        from vellum.agents.project import explained

        answer = warn(f"{event.name} was not checked. {explained(error)}")
    return also_telling(answer, " ".join(accounts)) if accounts else answer


def _finish_interrupted(event: Event, accounts: list[str]) -> None:
    """Finish any interrupted change in the event's projects, and add what to tell of it."""
    from pathlib import Path

    from vellum.core.storage.interruption import Finished, finishing_first

    finished: list[Finished] = []
    try:
        with finishing_first(map(Path, _roots(event)), finished):
            pass
    finally:
        accounts += (each.message for each in finished)


def _may_matter(event: Event) -> bool:
    if event.tool in table.READ_TOOLS and not (event.agent_id or event.agent_type):
        return False
    if event.tool in table.SHELL_TOOLS and event.name == "PreToolUse":
        return True  # A command may name a project from anywhere.
    return bool(_roots(event))


def _roots(event: Event) -> list[str]:
    """The projects that the agent works in, or that its tool is aimed at."""
    target = event.target
    ends = (os.path.abspath(target), os.path.realpath(target)) if target else ()
    return [root for root in map(find_root, (*event.folders, *ends)) if root]
