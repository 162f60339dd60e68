"""vellum's entries in a settings file of the shape that several hosts share:

{"hooks": {EVENT: [{"matcher": TOOLS, "hooks": [{"type": "command", "command": COMMAND}]}]}}
"""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.json_comments import uncommented
from vellum.core.formats.json_editing import Trail, appended, removed
from vellum.core.formats.jsonfile import line_of_key, parse_json


class HookGroups(NamedTuple):
    """The groups that call vellum, one for each event, and the edits that add or remove them."""

    matchers: Mapping[str, str]
    """For each event, the pattern for its tools. Empty if it has none."""
    command: str
    shim: str
    """Any command that names this file is vellum's, even one that an older version wrote."""
    options: Mapping[str, object] = {}
    """Further members of each handler, such as its timeout."""
    allows_comments: bool = False

    def missing_from(self, text: str, file: str) -> list[str]:
        """The events whose group is not in the file."""
        hooks = self._hooks(text, file)
        return [event for event in self.matchers if self._group(event) not in hooks.get(event, ())]

    def added_to(self, text: str, file: str) -> str:
        """The settings text with vellum's groups in it, in place of any older ones."""
        if not self.missing_from(text, file):
            return text
        text = self.taken_from(text, file)
        if "hooks" not in json.loads(uncommented(text)):
            text = appended(text, (), {}, "hooks")
        for event in self.matchers:
            if event not in json.loads(uncommented(text))["hooks"]:
                text = appended(text, ("hooks",), [], event)
            text = appended(text, ("hooks", event), self._group(event))
        return text

    def taken_from(self, text: str, file: str) -> str:
        """The settings text without vellum's handlers, or anything that held only them."""
        while trail := next(self._ours(self._hooks(text, file)), None):
            text = removed(text, trail)
        return text

    def _hooks(self, text: str, file: str) -> dict[str, list[Any]]:
        return _hooks_in(uncommented(text) if self.allows_comments else text, file)

    def _group(self, event: str) -> dict[str, Any]:
        handlers = [{"type": "command", "command": self.command, **self.options}]
        matcher = self.matchers[event]
        return {"matcher": matcher, "hooks": handlers} if matcher else {"hooks": handlers}

    def _is_ours(self, handler: object) -> bool:
        return isinstance(handler, dict) and self.shim in str(handler.get("command"))

    def _ours(self, hooks: dict[str, list[Any]]) -> Iterator[Trail]:
        """For each of vellum's handlers, the largest part of the file that holds nothing else."""
        for event, groups in hooks.items():
            for position, group in enumerate(groups):
                handlers = group.get("hooks") if isinstance(group, dict) else None
                if not isinstance(handlers, list):
                    continue
                for index, handler in enumerate(handlers):
                    if not self._is_ours(handler):
                        continue
                    if len(handlers) > 1:
                        yield ("hooks", event, position, "hooks", index)
                    elif len(groups) > 1:
                        yield ("hooks", event, position)
                    elif len(hooks) > 1:
                        yield ("hooks", event)
                    else:
                        yield ("hooks",)


def _hooks_in(text: str, file: str) -> dict[str, list[Any]]:
    """The file's groups for each event. Raises unless it has the shape that the host expects."""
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
