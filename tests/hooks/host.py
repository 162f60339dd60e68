"""Plays the part of an agent's host: sends events, and does what they allow."""

import json
import os
import re
import subprocess
from itertools import count
from typing import NamedTuple

from tests.support import REPO, chapter, outline, prose
from vellum.agents.entry import answer_to
from vellum.cli.parser import is_personal


def verdict(word):
    return f"Here it is.\n---\nverdict: {word}\nput_down_point: none\n---\nThe boats held me.\n"


def chapter_text(number, status="draft", body=None, more=""):
    return (
        f"---\nnumber: {number}\nstatus: {status}\npov: character-ada\n"
        f"characters: [character-ada]\nmentions: []\npromises-advanced: []\n{more}---\n\n"
        f"{prose(number) if body is None else body}\n"
    )


def outline_text(number, approved, pivotal=False):
    return (
        f"---\nchapter: {number}\napproved: {str(approved).lower()}\n"
        f"pivotal: {str(pivotal).lower()}\n---\n"
        "## Beats\n1. Bram confesses that he cut the ferry rope — quota 240\n"
    )


def draft(book, number, *, pivotal=False):
    book.write(outline(number), outline_text(number, True, pivotal))
    book.write(chapter(number), chapter_text(number))


class Said(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def data(self):
        return json.loads(self.out) if self.out else {}

    @property
    def context(self):
        return self.data.get("hookSpecificOutput", {}).get("additionalContext", "")

    @property
    def new_input(self):
        return self.data.get("hookSpecificOutput", {}).get("updatedInput", {})

    @property
    def kind(self):
        if self.code:
            return {2: "refuse"}[self.code]
        if self.err:
            return "warn"
        specific = self.data.get("hookSpecificOutput", {})
        decision = specific.get("permissionDecision") or self.data.get("decision")
        return decision or ("tell" if self.out else "pass")


class Host:
    """Calls the hook in this process."""

    def __init__(self, project):
        self.project = project
        self.cwd = project.root
        self._calls = count()
        self._check_words = {}
        self.readers_read = True
        """A subagent reads all of its material before it replies, as an honest one does."""
        self._launches = []
        self._prompts = {}

    def feed(self, data):
        answer = answer_to(data, is_personal)
        return Said(answer.code, answer.out, answer.error)

    def send(self, name, **fields):
        event = {"session_id": "s1", "cwd": str(self.cwd), "hook_event_name": name, **fields}
        given = fields.get("tool_input")
        prompt = given.get("prompt") if isinstance(given, dict) else None
        if self.readers_read:
            self._read_before_replying(name, fields, prompt)
        said = self.feed(json.dumps(event).encode())
        if name == "PreToolUse" and isinstance(prompt, str) and not said.code:
            prompt = said.new_input.get("prompt", prompt)
            text = "".join(path.read_text(encoding="utf-8") for path in self.packet(prompt))
            self._check_words[prompt] = re.findall(r"(?m)^CHECK WORD: (\w+)", text)
            self._launches.append((given.get("subagent_type"), prompt))
        return said

    def _read_before_replying(self, name, fields, prompt):
        response = fields.get("tool_response")
        if isinstance(prompt, str) and isinstance(response, dict) and "agentId" in response:
            agent_type = fields["tool_input"].get("subagent_type")
            who = {"agent_id": response["agentId"], "agent_type": agent_type}
            self._prompts[who["agent_id"]] = prompt
            if response.get("status") == "completed":
                self.read_all(who, prompt)
        elif name == "SubagentStop" or fields.get("tool_name") == "SubagentHandback":
            who = {key: fields.get(key) for key in ("agent_id", "agent_type")}
            launched = [each for kind, each in self._launches if kind == who["agent_type"]]
            known = self._prompts.get(who["agent_id"])
            for each in [known] if known else launched:
                self.read_all(who, each)

    def material(self, prompt):
        """The files that a prompt sends its reader to."""
        work = re.search(r"(?:Plan to read|file\sin\sit\)|all\sof\sit\)):\s+(\S+)", prompt)
        if work is None or self.packet(prompt):
            return self.packet(prompt)
        path = self.project.path(work[1])
        return [each for each in path.iterdir() if each.is_file()] if path.is_dir() else [path]

    def read_all(self, who, prompt):
        for path in self.material(prompt):
            file = {"startLine": 1, "numLines": 2000}
            call = self.call("Read", {"file_path": str(path)}, **who)
            self.send("PostToolUse", **call, tool_response={"file": file})

    def packet(self, prompt):
        """The files of the packet that a prompt names, in order."""
        named = re.search(r"\.vellum/packets/([\w-]+)\.md", prompt)
        files = self.project.path(".vellum/packets").glob(f"{named[1]}*") if named else ()
        return sorted(files, key=lambda path: (len(path.name), path.name))

    def proved(self, prompt, reply):
        """The reply of a subagent that was launched with this prompt and read all of its packet."""
        words = self._check_words.get(prompt)
        return f"{reply}\ncheck_words: [{', '.join(words)}]" if words else reply

    def call(self, tool, given, **fields):
        return {
            "tool_name": tool,
            "tool_input": given,
            "tool_use_id": f"call-{next(self._calls)}",
            **fields,
        }

    def before(self, tool, given, **fields):
        return self.send("PreToolUse", **self.call(tool, given, **fields))

    def may_write(self, path, content):
        return self.before("Write", {"file_path": str(self.cwd / path), "content": content})

    def may_edit(self, path, old, new):
        given = {"file_path": str(self.cwd / path), "old_string": old, "new_string": new}
        return self.before("Edit", given)

    def may_run(self, command, tool="Bash"):
        return self.before(tool, {"command": command})

    def use(self, tool, given, act, ending="PostToolUse"):
        """The person says yes if asked. Returns the answer that follows the tool."""
        call = self.call(tool, given)
        first = self.send("PreToolUse", **call)
        assert first.kind in ("pass", "ask"), first
        act()
        return self.send(ending, **call)

    def write(self, path, content):
        given = {"file_path": str(self.cwd / path), "content": content}
        return self.use("Write", given, lambda: self.project.write(path, content))

    def edit(self, path, old, new):
        given = {"file_path": str(self.cwd / path), "old_string": old, "new_string": new}
        return self.use("Edit", given, lambda: self.project.replace(path, old, new))

    def vellum(self, line):
        return self.use("Bash", {"command": f"vellum {line}"}, lambda: self.project.ok(line))

    def launch(self, agent_type, prompt):
        call = self.call("Agent", {"subagent_type": agent_type, "prompt": prompt})
        assert self.send("PreToolUse", **call).kind == "pass"
        return call

    def subagent(self, form, agent_type, prompt, reply, reads=None):
        """A whole run, in one of the orders in which a host reports it. Returns each answer."""
        call = self.launch(agent_type, prompt)
        who = {"agent_id": f"agent-{call['tool_use_id']}", "agent_type": agent_type}
        reply = self.proved(prompt, reply)
        last = "Done." if "handback" in form else reply

        def returns(**response):
            response["agentId"] = who["agent_id"]
            return self.send("PostToolUse", **call, tool_response=response)

        said = [returns(status="async_launched")] if "background" in form else []
        if reads:
            assert self.before("Read", {"file_path": reads}, **who).kind == "pass"
        if "handback" in form:
            handback = self.call("SubagentHandback", {"message": reply}, **who)
            said += [self.send(name, **handback) for name in ("PreToolUse", "PostToolUse")]
        if "unannounced" not in form:
            said.append(self.send("SubagentStop", **who, last_assistant_message=last))
        if "foreground" in form:
            said.append(returns(status="completed", content=[{"type": "text", "text": last}]))
        if "overtaken" in form:
            said.append(returns(status="async_launched"))
        assert {each.kind for each in said} <= {"pass", "tell"}, said
        return said


class InstalledHost(Host):
    """Runs the command that the project's settings give for the event, in a shell."""

    def __init__(self, project):
        super().__init__(project)
        project.ok("hooks install")
        self.hooks = json.loads(project.read(".claude/settings.json"))["hooks"]
        self.environment = {"PYTHONPATH": str(REPO), "CLAUDE_PROJECT_DIR": str(project.root)}

    def send(self, name, **fields):
        for group in self.hooks.get(name, ()):
            if "matcher" in group:
                assert fields["tool_name"] in group["matcher"].split("|")
        return super().send(name, **fields)

    def feed(self, data):
        done = subprocess.run(
            self.hooks["PreToolUse"][-1]["hooks"][0]["command"],
            shell=True,
            input=data,
            cwd=self.project.root,
            env={**os.environ, **self.environment},
            capture_output=True,
        )
        return Said(done.returncode, done.stdout.decode(), done.stderr.decode())
