"""Claude Code's recorded payloads, and how it takes an answer."""

import json

from tests.hooks.player import Heard, Player, filled


class ClaudePlayer(Player):
    host = "claude"

    def heard(self, answer, event):
        if answer.code == 2:
            return Heard("refuse", answer.error)
        assert answer.code == 0
        output = json.loads(answer.out or "{}")
        notice = output.get("systemMessage", "")
        if output.get("decision") == "block":
            return Heard("send back", output["reason"], notice)
        specific = output.get("hookSpecificOutput", {"hookEventName": event})
        assert specific["hookEventName"] == event
        kind = {"deny": "refuse", "ask": "ask"}.get(specific.get("permissionDecision"))
        if kind:
            return Heard(kind, specific["permissionDecisionReason"], notice)
        facts = specific.get("additionalContext", "")
        return Heard("tell" if facts else "pass", facts, notice)

    def writing_tools(self, path, old, new, text):
        path = str(self.project.path(path))
        return {
            "Write": self.tool("Write", file_path=path, content=text),
            "Edit": self.tool("Edit", file_path=path, old_string=old, new_string=new),
        }

    def shell(self, command):
        return self.tool("Bash", command=command)

    def launch(self, role, prompt):
        return self.tool("Agent", subagent_type=role, prompt=prompt)

    def read_and_reply(self, launch, files, reply):
        role = launch.before["tool_input"]["subagent_type"]
        who = {"agent_type": role}
        self.send(self.payload("SubagentStart", **who))
        for file in files:
            text = file.read_text(encoding="utf-8")
            lines = text.count("\n") + 1
            shown = {"filePath": str(file), "content": text, "numLines": lines, "totalLines": lines}
            before, after = (filled(each, who) for each in self.tool("Read", file_path=str(file)))
            assert self.send(before).kind == "pass"
            self.send(filled(after, {"tool_response": {"file": shown}}))
        self.send(self.payload("SubagentStop", **who, last_assistant_message=reply))
        response = {"agentType": role, "content": [{"type": "text", "text": reply}]}
        return self.send(filled(launch.after, {"tool_response": response}))


PLAYER = ClaudePlayer
