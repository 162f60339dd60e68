"""What is guarded in every project: vellum's records, and the hooks themselves."""

import os
from collections.abc import Iterable, Iterator, Mapping

from vellum.agents.hosts.host import Host
from vellum.agents.hosts.registry import all_hosts
from vellum.agents.unguarded import hooks_places
from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import told
from vellum.core.formats.jsonfile import load_object
from vellum.core.storage import journal
from vellum.core.storage.files import Files, is_under
from vellum.desks.guard import Guard, Objection, Write, Written, ask

MARK = "Written by `vellum hooks install`"


class OwnFiles(Guard):
    """The guard that every project has, whichever desks it uses."""

    def watched(self) -> Iterable[str]:
        return (*hooks_places(), journal.FOLDER)

    def generated(self) -> Mapping[str, str]:
        return {".vellum": "It is the record of who read what; vellum's commands keep it."}

    def objections(self, write: Write) -> Iterator[Objection]:
        hosts = all_hosts()
        owner = next((host for host in hosts if write.path in host.project_settings), None)
        shared = (folder for host in hosts for folder in host.shared_folders)
        is_skill = any(write.path == host.skill for host in hosts)
        if owner and write.is_done and write.after:
            # The host itself writes here when the person allows a command for good.
            earlier = _about_hooks(owner, write.before, write.path)
            if earlier != _about_hooks(owner, write.after, write.path):
                yield ask(f"This changes the hooks in {write.path}.")
        elif is_skill or not any(is_under(write.path, folder) for folder in shared):
            yield ask(f"{write.path} sets up the hooks that hold the agent to the gates.")
        elif is_ours(write.before, write.path):
            yield ask(f"{write.path} holds one of vellum's subagents or commands.")

    def after_writes(self, written: Written) -> Iterator[str]:
        now = Files(self.root)
        for path in written.paths:
            if not is_under(path, journal.FOLDER):
                continue
            name = journal.stream_of(path.rpartition("/")[2])
            stream = journal.load_journal(now, name)
            earlier = journal.load_journal(written.before or now, name)
            yield from map(told, journal.journal_damaged(stream))
            if not stream.damage and len(stream.records) < len(earlier.records):
                yield f"{path} has lost records of who read what. Restore it from git or a backup."


def is_ours(files: Files, path: str) -> bool:
    """Whether an install wrote this file, and the person has not made it their own."""
    return MARK.encode() in (files.data(path) or b"")


def _about_hooks(host: Host, files: Files, path: str) -> list[object]:
    """The parts of a settings file that bear on the hooks."""
    try:
        settings = load_object(files, path) or {}
    except VellumError:  # Not plain JSON, so any byte may matter.
        return [files.data(path)]
    return [settings.get(key) for key in host.hook_keys]


def persons_file(path: str) -> Iterator[Objection]:
    """Yields a question if this path is, or holds, a settings file that is not the project's."""
    real = os.path.realpath(path)
    for settings in (file for host in all_hosts() for file in host.personal_files()):
        if is_under(os.path.realpath(settings), real):
            yield ask(f"{settings} can turn off the hooks that hold the agent to the gates.")
            return
    for host in all_hosts():
        for name in (*host.project_settings, host.shim):
            if real.replace(os.sep, "/").lower().endswith(f"/{name}"):
                yield ask(f"{path} can turn off the hooks for an agent that is started near it.")
    # Finding the settings takes slow imports, which an ordinary file should not wait for.
    seems_so = "vellum" in f"{path} {real}".lower() or real.endswith(".toml")
    if "VELLUM_CONFIG" in os.environ or seems_so or os.path.isdir(real):
        from vellum.core.settings import settings_path

        if is_under(os.path.realpath(settings_path()), real):
            yield ask(f"{settings_path()} holds your own settings, such as reader commands.")
