"""vellum's entries in the host's settings file."""

import json
from collections.abc import Iterator
from typing import Any

from vellum.agents import table
from vellum.agents.install.json_edit import Trail, appended, removed
from vellum.agents.own_files import SHIM
from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.jsonfile import line_of_key, parse_json

# `sh missing-file` exits 2 on some systems, which the host would take for a refusal.
COMMAND = f'test -f "$CLAUDE_PROJECT_DIR/{SHIM}" && exec sh "$CLAUDE_PROJECT_DIR/{SHIM}"'
EMPTY = "{}\n"


def _groups() -> Iterator[tuple[str, dict[str, Any]]]:
    for event, handlers in table.HANDLERS.items():
        matcher = "|".join(tool for tools in handlers for tool in tools)
        chosen = {"matcher": matcher} if matcher else {}
        yield event, {**chosen, "hooks": [{"type": "command", "command": COMMAND}]}


def hooks_in(text: str, file: str) -> dict[str, list[Any]]:
    """Raises unless the file has the shape that the host expects."""
    settings = parse_json(text, file)
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(hooks, dict) or not all(isinstance(each, list) for each in hooks.values()):
        raise UnreadableError(
            "It should be a JSON object whose `hooks` has a list for each event.",
            "Mend it in your editor; vellum leaves the file as it is.",
            file=file,
            line=line_of_key(text, "hooks"),
        )
    return hooks


def missing_events(text: str, file: str) -> list[str]:
    hooks = hooks_in(text, file)
    return [event for event, group in _groups() if group not in hooks.get(event, ())]


def with_hooks(text: str, file: str) -> str:
    if not missing_events(text, file):
        return text
    text = without_hooks(text, file)
    if "hooks" not in json.loads(text):
        text = appended(text, (), {}, "hooks")
    for event, group in _groups():
        if event not in json.loads(text)["hooks"]:
            text = appended(text, ("hooks",), [], event)
        text = appended(text, ("hooks", event), group)
    return text


def without_hooks(text: str, file: str) -> str:
    while trail := next(_ours(hooks_in(text, file)), None):
        text = removed(text, trail)
    return text


def _ours(hooks: dict[str, list[Any]]) -> Iterator[Trail]:
    """For each of vellum's handlers, the largest part of the file that holds nothing else."""
    for event, groups in hooks.items():
        for position, group in enumerate(groups):
            handlers = group.get("hooks") if isinstance(group, dict) else None
            for index, handler in enumerate(handlers if isinstance(handlers, list) else ()):
                if isinstance(handler, dict) and SHIM in str(handler.get("command")):
                    trail = ("hooks", event, position, "hooks", index)
                    sizes = ((len(handlers or ()), 5), (len(groups), 3), (len(hooks), 2))
                    yield trail[: next((depth for size, depth in sizes if size > 1), 1)]
