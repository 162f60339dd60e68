"""Claude Code as a `Host`: its files, its answers, and the events that test an install."""

import os
from collections.abc import Iterable, Mapping

from vellum.agents.decisions import Decision, Verdict
from vellum.agents.events import AboutToRead, AboutToRun, AboutToWrite, Event
from vellum.agents.hosts.claude import answers
from vellum.agents.hosts.claude.payloads import PROJECT_VARIABLE, event_in, matchers
from vellum.agents.hosts.host import Answer, Host
from vellum.agents.hosts.payload import Fields, doctors_payload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path

    from vellum.agents.hosts.anywhere import Anywhere
    from vellum.agents.hosts.hook_groups import HookGroups
    from vellum.core.checks.errors import VellumError
    from vellum.desks.guard import AgentDefinition, Routine

_HOME_VARIABLE = "CLAUDE_CONFIG_DIR"
_ANYWHERE_SCRIPT = "hooks/vellum-anywhere.sh"
_ANYWHERE_PROJECTS = "hooks/vellum-projects.json"


def _home() -> str:
    """The folder of the person's own settings."""
    return os.path.abspath(os.environ.get(_HOME_VARIABLE) or os.path.expanduser("~/.claude"))


def _running(script: str) -> str:
    # `sh missing-file` exits 2 on some systems, which would be taken for a refusal.
    return f'test -f "{script}" && exec sh "{script}"'


class ClaudeCode(Host):
    """The host whose settings, hooks and subagents are in `.claude/`."""

    title = "Claude Code"
    can_witness = True
    can_ask = True
    longest_text = 9_500  # It swaps any text of 10,000 characters for a preview.

    settings = ".claude/settings.json"
    local_settings = ".claude/settings.local.json"
    personal_settings = "~/.claude/settings.json"
    hook_keys = ("hooks", "disableAllHooks", "env")
    shim = ".claude/hooks/vellum.sh"
    skill = ".claude/skills/vellum/SKILL.md"
    roles = ".claude/agents"
    routines = ".claude/commands"

    # Both settings files give the same command, so that Claude Code runs it once. It reads the
    # local one from a git repository's subfolders too, where a missing shim is no failure.
    command = (
        f"{_running(f'${PROJECT_VARIABLE}/{shim}')}; "
        f'cat >/dev/null; test ! -d "${PROJECT_VARIABLE}/.claude"'
    )

    def personal_files(self) -> list[str]:
        names = ("settings.json", _ANYWHERE_SCRIPT, _ANYWHERE_PROJECTS)
        return [*super().personal_files(), *(os.path.join(_home(), name) for name in names)]

    def parse(self, payload: Fields) -> Event | None:
        event = event_in(payload)
        # The person has asked for a plan to change nothing, and for a sandbox to be kept.
        leaves_sandbox = payload.inner("tool_input").members.get("dangerouslyDisableSandbox")
        if event and payload.text("permission_mode") not in ("", "plan") and not leaves_sandbox:
            event.origin.takes_leave = True
        return event

    def render(self, decision: Decision, event_name: str) -> Answer:
        return answers.render(decision, event_name)

    def with_hooks(self, text: str, file: str) -> str:
        return self._groups().added_to(text, file)

    def without_hooks(self, text: str, file: str) -> str:
        from vellum.agents.hosts.claude.settings import without_hiding

        return without_hiding(self._groups().taken_from(text, file))

    def missing_events(self, text: str, file: str) -> list[str]:
        return self._groups().missing_from(text, file)

    def _groups(self) -> "HookGroups":
        from vellum.agents.hosts.hook_groups import HookGroups

        return HookGroups(matchers(), self.command, self.shim)

    def blinded(self, text: str) -> str:
        from vellum.agents.hosts.claude.settings import hiding_commits

        return hiding_commits(text)

    def anywhere(self) -> "Anywhere":
        from pathlib import Path

        from vellum.agents.hosts.anywhere import Anywhere
        from vellum.agents.hosts.hook_groups import HookGroups

        home = Path(_home())
        command = _running(f"${{{_HOME_VARIABLE}:-$HOME/.claude}}/{_ANYWHERE_SCRIPT}")
        return Anywhere(
            home / "settings.json",
            home / _ANYWHERE_SCRIPT,
            home / _ANYWHERE_PROJECTS,
            HookGroups(matchers(), command, _ANYWHERE_SCRIPT),
            PROJECT_VARIABLE,
        )

    def switches(self, folder: "Path") -> "Iterable[VellumError]":
        from vellum.agents.hosts.claude.settings import switches

        return switches(self.anywhere().settings.parent, folder)

    def leaks(self, root: "Path", folder: "Path") -> "Iterable[VellumError]":
        from vellum.agents.hosts.claude.settings import leaks

        return leaks(self.anywhere().settings.parent, root, folder)

    def role_file(self, role: "AgentDefinition") -> bytes:
        from vellum.core.formats.editing import new_document
        from vellum.desks.guard import Ability

        tools = {
            Ability.READ: "Read",
            Ability.SEARCH_FILES: "Grep, Glob",
            Ability.SEARCH_WEB: "WebSearch, WebFetch",
            Ability.WRITE: "Write, Edit",
            Ability.RUN: "Bash",
        }
        fields: dict[str, object] = {"name": role.name, "description": role.description}
        if role.abilities:
            fields["tools"] = ", ".join(tools[ability] for ability in role.abilities)
        if role.is_a_stranger:
            fields["omitClaudeMd"] = True
        return new_document(fields, f"\n{role.instructions}")

    def routine_file(self, routine: "Routine") -> tuple[str, bytes]:
        from vellum.core.formats.editing import new_document

        fields: dict[str, object] = {"description": routine.description}
        if routine.takes:
            fields["argument-hint"] = routine.takes
        fields["disable-model-invocation"] = True
        # An unrelated plugin is also called vellum, and its commands are `/vellum:NAME`.
        path = f"{self.routines}/vellum-{routine.name}.md"
        return path, new_document(fields, f"\n{routine.instructions}")

    def environment(self, root: str) -> Mapping[str, str]:
        return {PROJECT_VARIABLE: root}

    def test_event(self, kind: type[Event], subject: str, root: str) -> object:
        tool, field = {
            AboutToRead: ("Read", "file_path"),
            AboutToWrite: ("Write", "file_path"),
            AboutToRun: ("Bash", "command"),
        }[kind]
        return doctors_payload("PreToolUse", root, tool, {field: subject})

    def verdict_in(self, answer: Answer) -> Verdict | None:
        return answers.verdict_in(answer)


HOST = ClaudeCode()
