"""Plays payloads that real clients sent, filled with a test's own paths and words.

A host has its recordings in `recorded/NAME/`, and its `PLAYER` in `players/NAME.py`. A player reads
the hook's answers as its client would, without the help of vellum's own `Host`.
"""

import json
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import NamedTuple

from vellum.agents.entry import answer_to
from vellum.cli.parser import is_personal

RECORDED = Path(__file__).with_name("recorded")


class Heard(NamedTuple):
    """An answer, as the host takes it."""

    kind: str
    """pass, refuse, ask, tell or send back."""
    text: str = ""
    """The reason, question or facts."""
    notice: str = ""
    """What only the author is shown."""


class Use(NamedTuple):
    """The payloads before and after one use of a tool."""

    before: dict
    after: dict


def player_for(host, project):
    assert any((RECORDED / host).glob("*.json")), f"Record {host}'s payloads in {RECORDED / host}."
    return import_module(f"tests.hooks.players.{host}").PLAYER(project)


def filled(recorded, given):
    """A recording with other values. Only members that the client really sent can be filled."""
    assert given.keys() <= recorded.keys(), f"{list(given)} are not all among {list(recorded)}"
    return recorded | {
        name: filled(recorded[name], value) if isinstance(value, dict) else value
        for name, value in given.items()
    }


class Player:
    """One host at work in one project. Paths are from the project's root."""

    host: str
    before_tool = "PreToolUse"
    after_tool = "PostToolUse"
    session_start = "SessionStart"
    prompt_event = "UserPromptSubmit"
    stop_event = "Stop"

    def __init__(self, project):
        self.project = project
        self._calls = count()

    def payload(self, recording, **given):
        text = (RECORDED / self.host / f"{recording}.json").read_text(encoding="utf-8")
        own = {"session_id": "s1", "cwd": str(self.project.root)}
        return filled(json.loads(text), own | given)

    def tool(self, name, **arguments):
        """A `Use` of the tool that was recorded under this name."""
        call = f"call-{next(self._calls)}"
        events = (self.before_tool, self.after_tool)
        payloads = [self.payload(f"{event}-{name}", tool_input=arguments) for event in events]
        for payload in payloads:
            if "tool_use_id" in payload:
                payload["tool_use_id"] = call
        return Use(*payloads)

    def send(self, payload):
        answer = answer_to(json.dumps(payload).encode(), is_personal, self.host)
        return self.heard(answer, payload["hook_event_name"])

    def carry_out(self, use, act):
        """Has a tool that the hooks let through do its work. Returns the answer that follows."""
        first = self.send(use.before)
        assert first == Heard("pass"), first
        act()
        return self.send(use.after)

    def ways_of_writing(self, path, old, new):
        """By name, a `Use` of each tool that would put `new` for `old` in a file, and the shell."""
        text = self.project.read(path)
        assert text.count(old) == 1
        assert text.endswith("\n")
        text = text.replace(old, new)
        by_shell = self.shell(f"cat > {path} <<'END'\n{text}END")
        return {**self.writing_tools(path, old, new, text), "shell": by_shell}

    def start(self):
        return self.send(self.payload(self.session_start))

    def prompt(self, words):
        return self.send(self.payload(self.prompt_event, prompt=words))

    def stop(self, *, was_sent_back=False):
        return self.send(self.payload(self.stop_event, stop_hook_active=was_sent_back))

    # What each host's player gives.

    def heard(self, answer, event):
        """What the client would make of the hook's `Answer` to this event: a `Heard`."""
        raise NotImplementedError

    def writing_tools(self, path, old, new, text):
        """By name, a `Use` of each of its own tools that would make this edit, leaving `text`."""
        raise NotImplementedError

    def shell(self, command):
        raise NotImplementedError

    def launch(self, role, prompt):
        """The `Use` of the tool that starts a subagent."""
        raise NotImplementedError

    def read_and_reply(self, launch, files, reply):
        """Has a launched subagent read these files whole, and reply. Only where it is witnessed."""
        raise NotImplementedError
