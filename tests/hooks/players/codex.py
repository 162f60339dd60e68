"""Codex CLI's recorded payloads, and how it takes an answer."""

import json

from tests.clients.drivers.codex import adding, patch_of
from tests.hooks.player import Heard, Player


class CodexPlayer(Player):
    host = "codex"

    def heard(self, answer, event):
        if answer.code == 2:
            assert answer.error.strip(), "With no reason, it would run the tool."
            return Heard("refuse", answer.error)
        assert answer.code == 0
        output = json.loads(answer.out or "{}")
        notice = output.get("systemMessage", "")
        if output.get("decision") == "block":
            return Heard("send back", output["reason"], notice)
        specific = output.get("hookSpecificOutput", {"hookEventName": event})
        assert specific["hookEventName"] == event
        assert "permissionDecision" not in specific, "Told to ask, it would run the tool."
        facts = specific.get("additionalContext", "")
        return Heard("tell" if facts else "pass", facts, notice)

    def patch(self, text):
        return self.tool("apply_patch", command=text)

    def writing_tools(self, path, old, new, text):
        taken = (f"-{line}" for line in self.project.read(path).splitlines())
        put = (f"+{line}" for line in text.splitlines())
        update = patch_of(f"*** Update File: {path}", "@@", *taken, *put)
        return {"add": self.patch(adding(path, text)), "update": self.patch(update)}

    def shell(self, command):
        return self.tool("Bash", command=command)

    def launch(self, role, prompt):
        return self.tool("collaborationspawn_agent", agent_type=role, message=prompt)


PLAYER = CodexPlayer
