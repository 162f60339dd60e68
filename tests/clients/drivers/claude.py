"""Claude Code, headless, and a model that speaks its protocol."""

import json
import re
from itertools import count
from typing import NamedTuple

from tests.clients.driver import Driver
from tests.clients.isolation import DUMMY_KEY, offline
from tests.clients.model import Actor, Call, Model, Response, event_stream

AGENT_HEADER = "x-claude-code-agent-id"


class Full(NamedTuple):
    """A step whose answer says that the context is full, so that the client compacts it."""

    step: Call


class ClaudeModel(Model):
    """Plays the main script, and the next of `subagents` for each subagent that starts.

    Each of those is a function from its first `Request` to a script. A script may also yield
    `Full`, or a `Response` to send as it is.
    """

    def __init__(self, script, subagents):
        super().__init__()
        self.actors = {None: Actor(script)}
        self.waiting = list(subagents)
        self.turns = {}
        self.heard = []
        self.numbers = count()

    def answer(self, request):
        if "count_tokens" in request.path:
            return Response(json.dumps({"input_tokens": len(request.text) // 4}))
        if not request.body.get("tools"):
            return self._message("ok")
        heard = _since_last_turn(request)
        if "Respond with TEXT ONLY" in heard:  # It asks for a summary, to compact the context.
            return self._message("<summary>The work is under way.</summary>")
        agent = request.headers.get(AGENT_HEADER)
        if agent not in self.actors:
            assert self.waiting, "a subagent started that the scene did not expect"
            self.actors[agent] = Actor(self.waiting.pop(0)(request))
        self.turns.setdefault(agent, []).append(request)
        if agent is None:
            self.heard.append(heard)
        step = self.actors[agent].step(heard)
        if isinstance(step, Response):
            return step
        if isinstance(step, Full):
            return self._message(step.step, tokens=990_000)
        return self._message(step)

    def _message(self, step, tokens=100):
        number = next(self.numbers)
        if isinstance(step, Call):
            block = {"type": "tool_use", "id": f"toolu_{number}", "name": step.tool, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(step.input)}
            reason = "tool_use"
        else:
            block = {"type": "text", "text": ""}
            delta = {"type": "text_delta", "text": step}
            reason = "end_turn"
        usage = {"input_tokens": tokens, "output_tokens": 10}
        message = {"id": f"msg_{number}", "role": "assistant", "model": "scripted", "usage": usage}
        return event_stream(
            [
                {"type": "message_start", "message": {**message, "type": "message", "content": []}},
                {"type": "content_block_start", "index": 0, "content_block": block},
                {"type": "content_block_delta", "index": 0, "delta": delta},
                {"type": "content_block_stop", "index": 0},
                {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage},
                {"type": "message_stop"},
            ]
        )


def _since_last_turn(request):
    """The text of the messages that follow the model's last."""
    texts = []
    for message in request.body["messages"]:
        if message["role"] == "assistant":
            texts = []
        else:
            texts.extend(_texts_in(message["content"]))
    return "\n".join(texts)


def _texts_in(content):
    if isinstance(content, str):
        yield content
        return
    for block in content:
        yield from _texts_in(block.get("text") or block.get("content") or [])


class ClaudePlayed(NamedTuple):
    requests: list
    """What the main agent's model was sent, in order."""
    subagents: list
    """The same for each subagent, in the order in which they started."""
    events: list
    """The client's stream of JSON."""

    @property
    def shown(self):
        """The hooks' notices that the client put before the author."""
        notices = (event for event in self.events if event.get("subtype") == "informational")
        return "\n".join(notice["content"] for notice in notices)


class Claude(Driver):
    host = "claude"
    program = "claude"

    def play(
        self, script, *subagents, prompt="Go on.", folder="", allowed="Bash,Monitor", flags=()
    ):
        """Starts the client in `folder`, with the tools `allowed` needing no approval."""
        model = self.model = ClaudeModel(script, subagents)
        command = [self.executable, "-p", prompt, "--output-format", "stream-json", "--verbose"]
        command += ["--include-hook-events", "--permission-mode", "acceptEdits", *flags]
        if allowed:
            command += ["--allowedTools", allowed]

        def run():
            with model.serving() as address:
                variables = {
                    "ANTHROPIC_BASE_URL": address,
                    "ANTHROPIC_API_KEY": DUMMY_KEY,
                    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
                    "DISABLE_TELEMETRY": "1",
                    "DISABLE_ERROR_REPORTING": "1",
                    "DISABLE_AUTOUPDATER": "1",
                }
                return self.sandbox.run_client(command, self.project.path(folder), variables)

        done = offline(run)
        assert done.returncode == 0, done.stderr + done.stdout[-2000:]
        assert model.actors[None].has_finished, "the client left before the script's end"
        assert not model.waiting, "a subagent was never started"
        events = [json.loads(line) for line in done.stdout.splitlines()]
        return ClaudePlayed(model.turns.pop(None), list(model.turns.values()), events)

    def shell(self, command):
        return (yield Call("Bash", {"command": command}))

    def read(self, path, **more):
        return (yield Call("Read", {"file_path": str(self.project.path(path)), **more}))

    def write(self, path, text):
        # The client changes no file that the agent has not read.
        if self.project.path(path).exists():
            yield from self.read(path)
        return (yield Call("Write", {"file_path": str(self.project.path(path)), "content": text}))

    def edit(self, path, old, new):
        yield from self.read(path)
        change = {"old_string": old, "new_string": new}
        return (yield Call("Edit", {"file_path": str(self.project.path(path)), **change}))

    def ways_of_writing(self):
        def monitor(path, old, new):
            yield from self.load("Monitor")
            command = f"sed -i 's/{old}/{new}/' {path}"
            watch = {"description": "A watch", "timeout_ms": 30_000, "command": command}
            told = yield Call("Monitor", watch)
            if started := re.search(r"task (\w+)", told):
                yield from self.wait_for(started[1])
            return told

        return {**super().ways_of_writing(), "monitor": monitor}

    def load(self, tool):
        """Loads one of the tools that the client holds back until it is asked."""
        yield Call("ToolSearch", {"query": f"select:{tool}"})

    def launch(self, role, prompt):
        """Runs a subagent in the foreground."""
        task = {"subagent_type": role, "description": "A task", "prompt": prompt}
        return (yield Call("Agent", {**task, "run_in_background": False}))

    def start(self, role, prompt):
        """Starts a subagent in the background, and returns its id."""
        told = yield Call(
            "Agent", {"subagent_type": role, "description": "A task", "prompt": prompt}
        )
        started = re.search(r"agentId: (\w+)", told)
        assert started, told
        return started[1]

    def wait_for(self, agent, times=1):
        """Ends turns until the client has said, so many times, that this subagent has ended."""
        while "".join(self.model.heard).count(f"<task-id>{agent}</task-id>") < times:
            yield "Waiting."

    def message(self, agent, text):
        yield from self.load("SendMessage")
        return (yield Call("SendMessage", {"to": agent, "summary": "A word", "message": text}))

    def dispatch(self, subject):
        """Returns the prompt that vellum prints for a reader."""
        told = yield from self.shell(f"vellum read dispatch {subject} --json")
        return json.JSONDecoder().raw_decode(told)[0]["prompt"]


DRIVER = Claude
