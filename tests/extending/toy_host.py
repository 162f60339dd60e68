"""A whole host in one module, as unlike Claude Code as real ones can be.

Its one writing tool changes several files, its paths are relative, it cannot ask the person, it
has no tool for reading, and it takes a refusal as JSON rather than as an exit code:

    {"on": "patching", "dir": "/novel", "files": {"notes.md": "New text.", "old.md": null}}
    {"on": "running", "dir": "/novel", "line": "ls"}
    ->  {"allow": false, "say": "...", "show": []}
"""

import json

from vellum.agents import events
from vellum.agents.decisions import Verdict
from vellum.agents.hosts.host import Answer, Host
from vellum.agents.hosts.payload import full_path, working_folder


def _leaving(text):
    return lambda _old: None if text is None else text.encode()


class Toy(Host):
    title = "Toy"
    can_witness = False
    can_ask = False
    longest_text = 2000

    settings = ".toy/config.json"
    personal_settings = "~/.toy/config.json"
    hook_keys = ("on_event",)
    shim = ".toy/vellum.sh"
    skill = ".toy/guide.md"
    roles = ".toy/crew"
    role_suffix = ".txt"
    command = f"sh {shim}"

    def parse(self, payload):
        name, cwd = payload.text("on"), working_folder(payload.text("dir"))
        origin = events.Origin(name, [cwd])
        files = payload.inner("files").members
        changes = {full_path(cwd, path): _leaving(text) for path, text in files.items()}
        match name:
            case "patching":
                return events.AboutToWrite(origin, changes)
            case "patched":
                return events.Wrote(origin, list(changes))
            case "running":
                return events.AboutToRun(origin, payload.text("line"), cwd)
            case "":
                raise ValueError("The payload names no event.")
        return None

    def render(self, decision, event_name):
        allow = decision.verdict is not Verdict.REFUSE
        answer = {"allow": allow, "say": decision.text, "show": list(decision.notices)}
        return Answer(json.dumps(answer))

    def with_hooks(self, text, file):
        return json.dumps({**json.loads(text), "on_event": self.command}) + "\n"

    def without_hooks(self, text, file):
        settings = json.loads(text)
        return json.dumps(settings) + "\n" if settings.pop("on_event", None) else text

    def missing_events(self, text, file):
        return [] if json.loads(text).get("on_event") == self.command else ["any event"]

    def role_file(self, role):
        return role.instructions.encode()

    def test_event(self, kind, subject, root):
        return {
            events.AboutToWrite: {"on": "patching", "dir": root, "files": {subject: ""}},
            events.AboutToRun: {"on": "running", "dir": root, "line": subject},
        }.get(kind)

    def verdict_in(self, answer):
        return Verdict.REFUSE if '"allow": false' in answer.out else Verdict.PASS


HOST = Toy()
