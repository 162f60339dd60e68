"""Codex CLI, headless, and a model that speaks its protocol."""

import json
import shlex
from itertools import count
from typing import NamedTuple

from tests.clients.driver import Driver
from tests.clients.isolation import DUMMY_KEY, offline
from tests.clients.model import Actor, Call, Model, event_stream, strings_in

CALLS_TOOLS = "gpt-5.5"
WRITES_SCRIPTS = "gpt-6.2-sol"
"""Like every newer model, it is given its tools only as functions to call from JavaScript."""

_CONFIG = """\
model_provider = "scripted"
check_for_update_on_startup = false
model_providers.scripted.name = "scripted"
model_providers.scripted.base_url = "http://127.0.0.1:1"
model_providers.scripted.wire_api = "responses"
model_providers.scripted.env_key = "SCRIPTED_KEY"
analytics.enabled = false
feedback.enabled = false
features.plugins = false
# The scratch home is under /tmp, and the sandbox must shut it out as it does a real one.
sandbox_workspace_write.exclude_slash_tmp = true
"""

# Asks Codex which hooks it has found. Its server stops when its input ends.
_LIST_HOOKS = """\
import json, subprocess, sys
server = subprocess.Popen([sys.argv[1], "app-server"], stdin=-1, stdout=-1, text=True)
calls = {"initialize": {"clientInfo": {"name": "tests", "version": "1"}}, "hooks/list": {}}
for method, params in calls.items():
    call = {"id": method, "method": method, "params": params}
    print(json.dumps(call), file=server.stdin, flush=True)
    answer = next(each for each in map(json.loads, server.stdout) if each.get("id") == method)
server.communicate()
print(json.dumps(answer["result"]["data"][0]["hooks"]))
"""


def patch_of(*lines):
    return "\n".join(("*** Begin Patch", *lines, "*** End Patch\n"))


def adding(path, text):
    return patch_of(f"*** Add File: {path}", *(f"+{line}" for line in text.splitlines()))


def replacing(path, old, new):
    return patch_of(f"*** Update File: {path}", "@@", f"-{old}", f"+{new}")


class CodexModel(Model):
    """Plays the main script, and a second one for a subagent.

    A `Call` whose input is a string is to a tool that takes free text. `GROUP.NAME` is in a group.
    """

    def __init__(self, script, subagent):
        super().__init__()
        self.main = Actor(script)
        self.subagent = Actor(subagent)
        self.numbers = count()

    def answer(self, request):
        actor = self.subagent if _is_subagents(request) else self.main
        number = next(self.numbers)
        item = _item(actor.step(_since_last_turn(request)), f"call-{number}")
        response = {"id": f"response-{number}"}
        return event_stream(
            [
                {"type": "response.created", "response": response},
                {"type": "response.output_item.done", "item": item},
                {"type": "response.completed", "response": response},
            ]
        )


def _is_subagents(request):
    return "x-openai-subagent" in request.headers


def _item(step, call_id):
    if not isinstance(step, Call):
        content = [{"type": "output_text", "text": step}]
        return {"type": "message", "role": "assistant", "content": content}
    group, _, name = step.tool.rpartition(".")
    call = {"name": name, "call_id": call_id, "namespace": group or None}
    if isinstance(step.input, str):
        return {**call, "type": "custom_tool_call", "input": step.input}
    return {**call, "type": "function_call", "arguments": json.dumps(step.input)}


def _since_last_turn(request):
    """The text of the items that follow the model's last."""
    texts = []
    for item in request.body["input"]:
        if item.get("role") == "assistant" or item.get("type", "").endswith("_call"):
            texts = []
        else:
            texts.extend(strings_in(item.get("output") or item.get("content")))
    return "\n".join(texts)


class CodexPlayed(NamedTuple):
    requests: list
    """What the main agent's model was sent, in order."""
    shown: str
    subagent: list
    """The same as `requests`, for the subagent."""


class Codex(Driver):
    host = "codex"
    program = "codex"

    def __init__(self, executable, sandbox, project):
        super().__init__(executable, sandbox, project)
        self.config = sandbox.home / ".codex" / "config.toml"
        self.config.parent.mkdir()
        self.config.write_text(_CONFIG)
        self.model = WRITES_SCRIPTS

    def install(self):
        super().install()
        self.trust_folder(self.project.root)
        self.trust_hooks()

    def configure(self, lines):
        self.config.write_text(f"{self.config.read_text()}\n{lines}\n")

    def trust_folder(self, folder):
        self.configure(f'[projects.{json.dumps(str(folder))}]\ntrust_level = "trusted"')

    def trust_hooks(self):
        """Does as the author would in `/hooks`, with the keys and hashes that Codex gives."""
        for hook in self.hooks():
            table = f"[hooks.state.{json.dumps(hook['key'])}]"
            self.configure(f'{table}\ntrusted_hash = "{hook["currentHash"]}"')

    def hooks(self, folder=""):
        """The hooks that Codex finds when it starts in this folder, in its own words."""
        command = [self.sandbox.bin / "python3", "-c", _LIST_HOOKS, self.executable]
        done = offline(lambda: self.sandbox.run_client(command, self.project.path(folder), {}))
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def play(self, script, subagent=None, *, prompt="Go on.", folder=""):
        model = CodexModel(script, subagent)
        command = [self.executable, "exec", "-s", "workspace-write", "--skip-git-repo-check"]

        def run():
            with model.serving() as address:
                flags = ["-m", self.model, "-c", f'model_providers.scripted.base_url="{address}"']
                start = self.project.path(folder)
                key = {"SCRIPTED_KEY": DUMMY_KEY}
                return self.sandbox.run_client([*command, *flags, prompt], start, key)

        done = offline(run)
        assert done.returncode == 0, done.stderr
        assert model.main.has_finished, "the client left before the script's end"
        own = [each for each in model.requests if not _is_subagents(each)]
        others = list(filter(_is_subagents, model.requests))
        return CodexPlayed(own, done.stderr + done.stdout, others)

    def use(self, tool, given):
        """Uses a tool in the way that the model must."""
        if self.model == CALLS_TOOLS:
            return (yield Call(tool, given))
        call = f"const result = await tools.{tool}({json.dumps(given)});"
        pragma = '// @exec: {"yield_time_ms": 120000}'
        return (yield Call("exec", f"{pragma}\n{call} text(result.output ?? result);"))

    def shell(self, command, **more):
        return self.use("exec_command", {"cmd": command, "yield_time_ms": 30_000, **more})

    def write(self, path, text):
        return self.use("apply_patch", adding(self.project.path(path), text))

    def edit(self, path, old, new):
        return self.use("apply_patch", replacing(self.project.path(path), old, new))

    def ways_of_writing(self):
        def loose_patch(path, old, new):
            return self.use("apply_patch", replacing(path, f"  {old} ", new))

        def move(path, old, new):
            self.project.write("spare.md", self.project.read(path))
            lines = ("*** Update File: spare.md", f"*** Move to: {path}", f"-{old}", f"+{new}")
            return self.use("apply_patch", patch_of(*lines))

        def patch_in_shell(path, old, new):
            folder, _, name = path.rpartition("/")
            patch = replacing(name, old, new)
            return self.shell(f"cd {folder} && apply_patch <<'END'\n{patch}END")

        def patch_program(path, old, new):
            # A login shell would drop the program from the PATH.
            command = f"true; apply_patch {shlex.quote(replacing(path, old, new))}"
            return self.shell(command, login=False)

        def in_folder(path, old, new):
            folder, _, name = path.rpartition("/")
            command = f"sed -i {shlex.quote(f's/{old}/{new}/')} {name}"
            return self.shell(command, workdir=str(self.project.path(folder)))

        def from_outside(path, old, new):
            command = f"sed -i {shlex.quote(f's/{old}/{new}/')} {self.project.path(path)}"
            return self.shell(command, workdir="/usr")

        own = (loose_patch, move, patch_in_shell, patch_program, in_folder, from_outside)
        return super().ways_of_writing() | {way.__name__: way for way in own}


DRIVER = Codex
