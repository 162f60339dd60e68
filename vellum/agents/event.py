"""One event from the host, and the answer to it. Kept light: every tool call loads this."""

import json
import os
from collections.abc import Callable

REFUSED = 2
LONGEST_TEXT = 9_500
"""The host swaps any text of 10,000 characters for a preview."""

IsPersonal = Callable[[list[str]], bool]
"""Whether these arguments to `vellum` are an act that only the person may decide on."""


class Fields:
    """A JSON object, in which a member of the wrong type counts as missing."""

    def __init__(self, members: object) -> None:
        self.members: dict[str, object] = members if isinstance(members, dict) else {}

    def text(self, name: str) -> str:
        value = self.members.get(name)
        # JSON can spell half of a surrogate pair, which no file can hold.
        return value.encode(errors="replace").decode() if isinstance(value, str) else ""

    def each(self, name: str) -> list["Fields"]:
        value = self.members.get(name)
        return list(map(Fields, value)) if isinstance(value, list) else []


class Event(Fields):
    def __init__(self, members: object, is_personal: IsPersonal) -> None:
        super().__init__(members)
        self.is_personal = is_personal
        self.name = self.text("hook_event_name")
        self.tool = self.text("tool_name")
        self.input = Fields(self.members.get("tool_input"))
        self.response = Fields(self.members.get("tool_response"))
        self.cwd = os.path.abspath(self.text("cwd").replace("\\", "/").replace("\0", ""))
        # The agent may have left the project with `cd`.
        self.folders = [self.cwd, *filter(None, [os.environ.get("CLAUDE_PROJECT_DIR")])]
        self.agent_id = self.text("agent_id")
        self.agent_type = role_name(self.text("agent_type"))

    @property
    def target(self) -> str:
        """The full path of the file that the tool is aimed at, with any `..` left in."""
        typed = next(filter(None, map(self.input.text, ("file_path", "notebook_path", "path"))), "")
        return full_path(self.cwd, typed) if typed else ""


def role_name(agent_type: str) -> str:
    """A plugin's agents are called `plugin:name`."""
    return agent_type.rpartition(":")[2]


def full_path(cwd: str, typed: str) -> str:
    return os.path.join(cwd, os.path.expanduser(typed.replace("\\", "/").replace("\0", "")))


class Decision:
    def __init__(self, output: dict[str, object] | None = None, error: str = "", code: int = 0):
        self.out = json.dumps(output) + "\n" if output else ""
        self.error = f"{error}\n" if error else ""
        self.code = code


PASS = Decision()


def _said(text: str) -> str:
    cut = text if len(text) < LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"
    return f"vellum: {cut}"


def refuse(reason: str) -> Decision:
    return Decision(error=_said(reason), code=REFUSED)


def ask_person(reason: str) -> Decision:
    decision = {"permissionDecision": "ask", "permissionDecisionReason": _said(reason)}
    return Decision({"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}})


def tell_agent(event: Event, facts: str) -> Decision:
    context = {"hookEventName": event.name, "additionalContext": _said(facts)}
    return Decision({"hookSpecificOutput": context}) if facts else PASS


def tell_person(message: str) -> Decision:
    return Decision({"systemMessage": _said(message)}) if message else PASS


def also_telling(answer: Decision, message: str) -> Decision:
    """The same answer, with a message for the person put before any that it has."""
    output = json.loads(answer.out or "{}")
    output["systemMessage"] = f"{_said(message)}\n{output.get('systemMessage', '')}".rstrip()
    return Decision(output, answer.error.rstrip("\n"), answer.code)


def warn(message: str) -> Decision:
    return Decision({"systemMessage": _said(message)}, _said(message))


def send_back(reason: str, for_person: str = "") -> Decision:
    """After a tool has run, or at a stop: the agent must attend to this before it goes on."""
    notice = {"systemMessage": _said(for_person)} if for_person else {}
    return Decision({"decision": "block", "reason": _said(reason), **notice})
