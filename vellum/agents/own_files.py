"""What is guarded in every project: vellum's records, and the hooks themselves."""

import os
from collections.abc import Iterable, Iterator, Mapping

from vellum.core.checks.finding import told
from vellum.core.checks.gate import Check
from vellum.core.formats.jsonfile import load_object
from vellum.core.storage import journal
from vellum.core.storage.files import Files, is_under
from vellum.core.storage.interruption import interruption_checks
from vellum.desks.desk import Desk, Written
from vellum.desks.guard import Objection, Write, ask

SETTINGS = ".claude/settings.json"
LOCAL_SETTINGS = ".claude/settings.local.json"
SHIM = ".claude/hooks/vellum.sh"
SKILL = ".claude/skills/vellum/SKILL.md"
AGENTS = ".claude/agents"
MARK = "Written by `vellum hooks install`"
_HOOK_FILES = (SETTINGS, LOCAL_SETTINGS, SHIM, SKILL, ".git/hooks/pre-commit")


class OwnFiles(Desk):
    def watched(self) -> Iterable[str]:
        return (*_HOOK_FILES, AGENTS, journal.FOLDER)

    def generated(self) -> Mapping[str, str]:
        return {".vellum": "It is the record of who read what; vellum's commands keep it."}

    def objections(self, write: Write) -> Iterator[Objection]:
        if write.is_done and write.after and write.path in (SETTINGS, LOCAL_SETTINGS):
            # The host itself writes here when the person allows a command for good.
            if _about_hooks(write.before, write.path) != _about_hooks(write.after, write.path):
                yield ask(f"This changes the hooks in {write.path}.")
        elif not is_under(write.path, AGENTS):
            yield ask(f"{write.path} sets up the hooks that hold the agent to the gates.")
        elif MARK.encode() in (write.before.data(write.path) or b""):
            yield ask(f"{write.path} holds the instructions for one of vellum's subagents.")

    def after_writes(self, written: Written) -> Iterator[str]:
        now = Files(self.root)
        for path in (path for path in written.paths if is_under(path, journal.FOLDER)):
            name = journal.stream_of(path.rpartition("/")[2])
            stream = journal.load_journal(now, name)
            earlier = journal.load_journal(written.before or now, name)
            yield from map(told, journal.journal_damaged(stream))
            if not stream.damage and len(stream.records) < len(earlier.records):
                yield f"{path} has lost records of who read what. Restore it from git or a backup."

    def commit_checks(self, files: Files) -> Iterable[Check]:
        return interruption_checks(Files(self.root))  # On disk: the note is seldom staged.


def _about_hooks(files: Files, path: str) -> list[object]:
    settings = load_object(files, path) or {}
    return [settings.get(key) for key in ("hooks", "disableAllHooks", "env")]


def persons_file(path: str) -> Iterator[Objection]:
    """For a write to one of the person's own settings files, which lie outside the project."""
    real = os.path.realpath(path)
    if is_under(os.path.realpath(os.path.expanduser(f"~/{SETTINGS}")), real):
        yield ask(f"~/{SETTINGS} can turn off the hooks that hold the agent to the gates.")
    if "VELLUM_CONFIG" in os.environ or "vellum" in real.lower() or real.endswith(".toml"):
        from vellum.core.settings import settings_path

        if is_under(os.path.realpath(settings_path()), real):
            yield ask(f"{settings_path()} holds your own settings, such as reader commands.")
