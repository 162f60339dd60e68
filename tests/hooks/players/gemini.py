"""Gemini CLI's recorded payloads, and how it takes an answer."""

import json

from tests.hooks.player import Heard, Player


class GeminiPlayer(Player):
    host = "gemini"
    before_tool = "BeforeTool"
    after_tool = "AfterTool"
    prompt_event = "BeforeAgent"
    stop_event = "AfterAgent"

    def heard(self, answer, event):
        assert (answer.code, answer.error) == (0, ""), "It would say that the hook failed."
        output = json.loads(answer.out or "{}")
        notice = output.get("systemMessage", "")
        if output.get("decision") == "deny":
            return Heard(
                "refuse" if event == "BeforeTool" else "send back", output["reason"], notice
            )
        facts = output.get("hookSpecificOutput", {}).get("additionalContext", "")
        return Heard("tell" if facts else "pass", facts, notice)

    def write(self, path, text):
        return self.tool("write_file", file_path=path, content=text)

    def replace(self, path, old, new):
        return self.tool("replace", file_path=path, old_string=old, new_string=new)

    def writing_tools(self, path, old, new, text):
        return {"write_file": self.write(path, text), "replace": self.replace(path, old, new)}

    def shell(self, command, folder=""):
        return self.tool("run_shell_command", command=command, dir_path=folder)

    def launch(self, role, prompt):
        return self.tool("invoke_agent", agent_name=role, prompt=prompt)

    def stop(self, *, was_sent_back=False):
        heard = super().stop(was_sent_back=was_sent_back)
        if heard.kind == "send back":  # The reason goes to the agent as a new prompt.
            self.send(self.payload("BeforeAgent-sent-back", prompt=heard.text))
        return heard


PLAYER = GeminiPlayer
