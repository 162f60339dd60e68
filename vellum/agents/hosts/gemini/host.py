"""Gemini CLI as a `Host`: its files, and the events that test an install."""

import os
from collections.abc import Iterator, Mapping

from vellum.agents.decisions import Decision, Verdict
from vellum.agents.events import AboutToRead, AboutToRun, AboutToWrite, Event
from vellum.agents.hosts.gemini import answers
from vellum.agents.hosts.gemini.payloads import event_in, matchers
from vellum.agents.hosts.host import Answer, Host
from vellum.agents.hosts.payload import Fields, doctors_payload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path

    from vellum.agents.hosts.anywhere import Anywhere
    from vellum.agents.hosts.hook_groups import HookGroups
    from vellum.core.checks.errors import VellumError
    from vellum.desks.guard import AgentDefinition, Routine

_HOME_VARIABLE = "GEMINI_CLI_HOME"
_START_VARIABLE = "GEMINI_PROJECT_DIR"
_ANYWHERE_SCRIPT = "hooks/vellum-anywhere.sh"
_ANYWHERE_PROJECTS = "hooks/vellum-projects.json"
_HOOK_NAME = "vellum"
_TIMEOUT_MILLISECONDS = 600_000
"""A tool goes ahead if its hook times out. The default of a minute is no longer than vellum itself
waits for a project's lock."""
_ROLE_LIMITS = {"max_turns": 200, "timeout_mins": 60}
"""By default a subagent is cut off after 30 turns or ten minutes, too few for a whole book."""


def _home() -> str:
    """The folder of the person's own settings."""
    above = os.environ.get(_HOME_VARIABLE) or os.path.expanduser("~")
    return os.path.abspath(os.path.join(above, ".gemini"))


def _running(script: str) -> str:
    """A command for both bash and PowerShell. Any code above 1 would be taken for a refusal, and
    `sh missing-file` gives one."""
    line = f"test -f {script} && exec sh {script}".replace("'", "'\\''")
    return f"sh -c '{line}'"


def _groups(command: str, script: str) -> "HookGroups":
    from vellum.agents.hosts.hook_groups import HookGroups

    options = {"name": _HOOK_NAME, "timeout": _TIMEOUT_MILLISECONDS}
    return HookGroups(matchers(), command, script, options=options, allows_comments=True)


class GeminiCli(Host):
    """The host whose settings, hooks and subagents are in `.gemini/`."""

    title = "Gemini CLI"
    can_witness = False  # A subagent's calls look just like the main agent's.
    can_ask = False
    longest_text = 9_500

    settings = ".gemini/settings.json"
    personal_settings = "~/.gemini/settings.json"
    hook_keys = ("hooks", "hooksConfig")
    allows_comments = True
    shim = ".gemini/hooks/vellum.sh"
    skill = ".gemini/skills/vellum/SKILL.md"
    roles = ".gemini/agents"
    routines = ".gemini/commands"

    command = _running(shim)  # It is run in the folder where the agent was started.

    def personal_files(self) -> list[str]:
        names = ("settings.json", "trustedFolders.json", _ANYWHERE_SCRIPT, _ANYWHERE_PROJECTS)
        return [*super().personal_files(), *(os.path.join(_home(), name) for name in names)]

    def parse(self, payload: Fields) -> Event | None:
        return event_in(payload)

    def render(self, decision: Decision, event_name: str) -> Answer:
        return answers.render(decision, event_name)

    def with_hooks(self, text: str, file: str) -> str:
        return _groups(self.command, self.shim).added_to(text, file)

    def without_hooks(self, text: str, file: str) -> str:
        return _groups(self.command, self.shim).taken_from(text, file)

    def missing_events(self, text: str, file: str) -> list[str]:
        return _groups(self.command, self.shim).missing_from(text, file)

    def anywhere(self) -> "Anywhere":
        import shlex
        from pathlib import Path

        from vellum.agents.hosts.anywhere import Anywhere

        home = Path(_home())
        script = f"~/.gemini/{_ANYWHERE_SCRIPT}"
        if os.environ.get(_HOME_VARIABLE):
            script = shlex.quote((home / _ANYWHERE_SCRIPT).as_posix())
        return Anywhere(
            home / "settings.json",
            home / _ANYWHERE_SCRIPT,
            home / _ANYWHERE_PROJECTS,
            _groups(_running(script), _ANYWHERE_SCRIPT),
            _START_VARIABLE,
        )

    def role_file(self, role: "AgentDefinition") -> bytes:
        from vellum.core.formats.editing import new_document
        from vellum.desks.guard import Ability

        tools = {
            Ability.READ: ("read_file",),
            Ability.SEARCH_FILES: ("grep_search", "glob", "list_directory"),
            Ability.SEARCH_WEB: ("google_web_search", "web_fetch"),
            Ability.WRITE: ("write_file", "replace"),
            Ability.RUN: ("run_shell_command",),
        }
        fields: dict[str, object] = {"name": role.name, "description": role.description}
        if role.abilities:
            fields["tools"] = [tool for ability in role.abilities for tool in tools[ability]]
        return new_document(fields | _ROLE_LIMITS, f"\n{role.instructions}")

    def routine_file(self, routine: "Routine") -> tuple[str, bytes]:
        import tomli_w

        fields = {
            "description": f"{routine.description} {routine.takes}".rstrip(),
            "prompt": routine.instructions,
        }
        text = tomli_w.dumps(fields, multiline_strings=True)
        return f"{self.routines}/vellum-{routine.name}.toml", text.encode()

    def steps_left(self, root: str) -> list[str]:
        from vellum.agents.hosts.gemini.switches import steps_left

        return list(steps_left(root, _home(), _HOOK_NAME))

    def switches(self, folder: "Path") -> "Iterator[VellumError]":
        from vellum.core.checks.errors import VellumError

        # For the project's own folder, `steps_left` tells of these.
        if (folder / self.settings).is_file() and not (folder / self.shim).is_file():
            cause = "Gemini CLI will not call the hooks when it is started here."
            for step in self.steps_left(str(folder)):
                yield VellumError(cause, step, file=str(folder / self.settings))

    def environment(self, root: str) -> Mapping[str, str]:
        return {_START_VARIABLE: root}

    def test_event(self, kind: type[Event], subject: str, root: str) -> object:
        tool, field = {
            AboutToRead: ("read_file", "file_path"),
            AboutToWrite: ("write_file", "file_path"),
            AboutToRun: ("run_shell_command", "command"),
        }[kind]
        return doctors_payload("BeforeTool", root, tool, {field: subject})

    def verdict_in(self, answer: Answer) -> Verdict | None:
        return answers.verdict_in(answer)


HOST = GeminiCli()
