"""Codex CLI as a `Host`: its files, and the events that test an install."""

import os

from vellum.agents.decisions import Decision, Verdict
from vellum.agents.events import AboutToRead, AboutToRun, AboutToWrite, Event
from vellum.agents.hosts.codex import answers
from vellum.agents.hosts.codex.payloads import MATCHERS, PROJECT_VARIABLE, event_in
from vellum.agents.hosts.host import Answer, Host
from vellum.agents.hosts.payload import Fields, doctors_payload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path

    from vellum.agents.hosts.hook_groups import HookGroups
    from vellum.desks.guard import AgentDefinition, Routine

_NO_SHIM = (
    '{\\"systemMessage\\": \\"vellum: its script is missing, so nothing was checked. '
    'Run vellum hooks install --host codex.\\"}'
)


class CodexCli(Host):
    """The host whose hooks, skills and subagents are in `.codex/`."""

    title = "Codex CLI"
    # It reads through the shell, so no event says which lines a subagent was shown. A role can
    # take away neither its tools nor the project's AGENTS.md.
    can_witness = False
    can_ask = False
    longest_text = 9_500  # It cuts the middle out of a text of over 10,000 characters.

    settings = ".codex/hooks.json"
    personal_settings = "~/.codex/hooks.json"
    hook_keys = ("hooks",)
    other_settings = (".codex/config.toml", "~/.codex/config.toml")
    shim = ".codex/hooks/vellum.sh"
    # It also reads .agents/skills, but so do other hosts, which have their own copies.
    skill = ".codex/skills/vellum/SKILL.md"
    roles = ".codex/agents"
    role_suffix = ".toml"
    routines = ".codex/skills"

    # The person's own shell runs this wherever Codex started, so it looks upward for the shim.
    # Codex trusts a hook by its hash: after any change here, everyone must trust it again.
    command = (
        f'sh -c \'d=$PWD; until [ -f "$d/{shim}" ]; do '
        f'[ -n "$d" ] || {{ echo "{_NO_SHIM}"; exit 0; }}; d=${{d%/*}}; done; '
        f'{PROJECT_VARIABLE}="$d" exec sh "$d/{shim}"\''
    )

    def personal_files(self) -> list[str]:
        folder = os.environ.get("CODEX_HOME")
        moved = [os.path.join(folder, name) for name in ("hooks.json", "config.toml") if folder]
        return [*super().personal_files(), *moved]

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

        return HookGroups(MATCHERS, self.command, self.shim)

    def role_file(self, role: "AgentDefinition") -> bytes:
        import tomli_w

        fields = {
            "name": role.name,
            "description": role.description,
            "developer_instructions": role.instructions,
        }
        return tomli_w.dumps(fields, multiline_strings=True).encode()

    def routine_file(self, routine: "Routine") -> tuple[str, bytes]:
        """A skill, since a project can give Codex no commands. The person types `$vellum-NAME`."""
        from vellum.core.formats.editing import new_document

        name = f"vellum-{routine.name}"
        fields = {"name": name, "description": f"{routine.description} {routine.takes}".rstrip()}
        return f"{self.routines}/{name}/SKILL.md", new_document(fields, f"\n{routine.instructions}")

    def steps_left(self, root: str) -> list[str]:
        from pathlib import Path

        from vellum.agents.hosts.codex.trust import steps_left

        return steps_left(self, Path(root))

    def finds_settings_from(self, root: "Path", folder: "Path") -> bool:
        from vellum.agents.hosts.codex.trust import finds_hooks

        return finds_hooks(root, folder)

    def subfolder_remedy(self, root: "Path") -> str:
        from vellum.agents.hosts.codex.trust import subfolder_remedy

        return subfolder_remedy(self, root)

    def test_event(self, kind: type[Event], subject: str, root: str) -> object:
        tool, command = {
            AboutToRead: ("Bash", f"cat {subject}"),
            AboutToWrite: (
                "apply_patch",
                f"*** Begin Patch\n*** Add File: {subject}\n+x\n*** End Patch\n",
            ),
            AboutToRun: ("Bash", subject),
        }[kind]
        return doctors_payload("PreToolUse", root, tool, {"command": command})

    def verdict_in(self, answer: Answer) -> Verdict | None:
        return answers.verdict_in(answer)


HOST = CodexCli()
