"""Reads the JSON that a host sends. Every tool call loads this."""

import os


class Fields:
    """A JSON object, in which a member of the wrong type counts as missing."""

    def __init__(self, members: object) -> None:
        self.members: dict[str, object] = members if isinstance(members, dict) else {}

    def text(self, name: str) -> str:
        """A member that is a string, or else an empty one."""
        value = self.members.get(name)
        # JSON can spell half of a surrogate pair, which no file can hold.
        return value.encode(errors="replace").decode() if isinstance(value, str) else ""

    def number(self, name: str) -> int | None:
        """A member that is a whole number, or else None."""
        value = self.members.get(name)
        return value if type(value) is int else None

    def inner(self, name: str) -> "Fields":
        """A member that is an object, or else an empty one."""
        return Fields(self.members.get(name))

    def each(self, name: str) -> list["Fields"]:
        """The items of a member that is a list, each as an object."""
        value = self.members.get(name)
        return list(map(Fields, value)) if isinstance(value, list) else []


def doctors_payload(event: str, root: str, tool: str, given: dict[str, str]) -> object:
    """A test event about a tool, in the shape that every host so far sends."""
    return {
        "hook_event_name": event,
        "session_id": "doctor",
        "cwd": root,
        "tool_name": tool,
        "tool_input": given,
    }


def working_folder(typed: str) -> str:
    """The full path of the agent's folder. It is the hook's own if the host gave none."""
    return os.path.abspath(_usable(typed))


def full_path(cwd: str, typed: str) -> str:
    """The full path of a file that the agent named, with any `..` left in."""
    return os.path.join(cwd, os.path.expanduser(_usable(typed)))


def _usable(path: str) -> str:
    return path.replace("\\", "/").replace("\0", "")
