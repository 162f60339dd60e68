"""Gemini CLI as a `Host`: its files, and the events that test an install."""

from vellum.agents.decisions import Decision, Verdict
from vellum.agents.events import AboutToRead, AboutToRun, AboutToWrite, Event
from vellum.agents.hosts.gemini import answers
from vellum.agents.hosts.gemini.payloads import event_in, matchers
from vellum.agents.hosts.host import Answer, Host
from vellum.agents.hosts.payload import Fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from vellum.agents.hosts.hook_groups import HookGroups
    from vellum.desks.guard import AgentDefinition, Routine

_HOOK_NAME = "vellum"
_TIMEOUT_MILLISECONDS = 600_000
"""A tool goes ahead if its hook times out. The default of a minute is no longer than vellum itself
waits for a project's lock."""
_ROLE_LIMITS = {"max_turns": 200, "timeout_mins": 60}
"""By default a subagent is cut off after 30 turns or ten minutes, too few for a whole book."""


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
    other_settings = ("~/.gemini/trustedFolders.json",)
    shim = ".gemini/hooks/vellum.sh"
    skill = ".gemini/skills/vellum/SKILL.md"
    roles = ".gemini/agents"
    routines = ".gemini/commands"

    # It runs in the folder of the settings, by bash or by PowerShell. `sh missing-file` would exit
    # with a code that is taken for a refusal.
    command = f"sh -c 'test -f {shim} && exec sh {shim}'"

    def parse(self, payload: Fields) -> Event | None:
        return event_in(payload)

    def render(self, decision: Decision, event_name: str) -> Answer:
        return answers.render(decision, event_name)

    def with_hooks(self, text: str, file: str) -> str:
        return self._groups().added_to(text, file)

    def without_hooks(self, text: str, file: str) -> str:
        return self._groups().taken_from(text, file)

    def missing_events(self, text: str, file: str) -> list[str]:
        return self._groups().missing_from(text, file)

    def _groups(self) -> "HookGroups":
        from vellum.agents.hosts.hook_groups import HookGroups

        options = {"name": _HOOK_NAME, "timeout": _TIMEOUT_MILLISECONDS}
        return HookGroups(
            matchers(), self.command, self.shim, options=options, allows_comments=True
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

        return list(steps_left(root, _HOOK_NAME))

    def test_event(self, kind: type[Event], subject: str, root: str) -> object:
        tool, field = {
            AboutToRead: ("read_file", "file_path"),
            AboutToWrite: ("write_file", "file_path"),
            AboutToRun: ("run_shell_command", "command"),
        }[kind]
        return {
            "hook_event_name": "BeforeTool",
            "session_id": "doctor",
            "cwd": root,
            "tool_name": tool,
            "tool_input": {field: subject},
        }

    def verdict_in(self, answer: Answer) -> Verdict | None:
        return answers.verdict_in(answer)


HOST = GeminiCli()
