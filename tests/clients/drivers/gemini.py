"""Gemini CLI, and a scripted model that speaks its protocol."""

import json

from tests.clients.driver import Driver, Played
from tests.clients.isolation import DUMMY_KEY, offline
from tests.clients.model import Actor, Call, Model, Response, event_stream, strings_in

SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
}


class GeminiModel(Model):
    """Plays one script. A subagent runs while its caller waits, so its steps are in that script."""

    def __init__(self, script):
        super().__init__()
        self.actor = Actor(script)
        self.scripted = []

    def answer(self, request):
        step = "ok"
        if request.body.get("tools"):
            self.scripted.append(request)
            step = self.actor.step("\n".join(strings_in(request.body["contents"][-1]["parts"])))
        part = {"text": step}
        if isinstance(step, Call):
            part = {"functionCall": {"name": step.tool, "args": step.input}}
        chunk = {
            "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}],
            "usageMetadata": {"promptTokenCount": 10, "totalTokenCount": 20},
            "totalTokens": 10,
        }
        if "streamGenerateContent" in request.path:
            return event_stream([chunk], named=False)
        return Response(json.dumps(chunk))


class Gemini(Driver):
    host = "gemini"
    program = "gemini"

    def __init__(self, *given):
        super().__init__(*given)
        self.home = self.sandbox.home / ".gemini"
        self.home.mkdir()
        (self.home / "settings.json").write_text(json.dumps(SETTINGS))

    def install(self):
        self.trust()
        super().install()

    def trust(self):
        """What the author does by choosing “Trust folder”."""
        rules = {str(self.project.root): "TRUST_FOLDER"}
        (self.home / "trustedFolders.json").write_text(json.dumps(rules))

    def play(self, script, folder="."):
        model = GeminiModel(script)
        command = [self.executable, "-m", "gemini-2.5-pro", "--approval-mode", "yolo", "-p", "Go."]

        def run():
            with model.serving() as address:
                variables = {"GEMINI_API_KEY": DUMMY_KEY, "GOOGLE_GEMINI_BASE_URL": address}
                return self.sandbox.run_client(command, self.project.path(folder), variables)

        done = offline(run)
        shown = done.stdout + done.stderr
        assert done.returncode == 0, shown
        assert model.actor.has_finished, shown
        return Played(model.scripted, shown)

    def shell(self, command, **more):
        return (yield Call("run_shell_command", {"command": command, **more}))

    def write(self, path, text):
        return (yield Call("write_file", {"file_path": path, "content": text}))

    def edit(self, path, old, new):
        given = {"file_path": path, "old_string": old, "new_string": new}
        return (yield Call("replace", {**given, "instruction": "Change the line."}))

    def ways_of_writing(self):
        def respelt(spelling):
            return lambda path, old, new: self.edit(spelling(path), old, new)

        def in_its_folder(path, old, new):
            folder, _, name = path.rpartition("/")
            return self.shell(f"sed -i 's/{old}/{new}/' {name}", dir_path=folder)

        return super().ways_of_writing() | {
            "full path": respelt(lambda path: str(self.project.path(path))),
            "end of the path": respelt(lambda path: path.partition("/")[2]),
            "@path": respelt(lambda path: f"@{path}"),
            "escaped path": respelt(lambda path: path.replace("-", "%2D")),
            "dir_path": in_its_folder,
        }


DRIVER = Gemini
