"""Puts the hooks, the roles and the skill among a host's files in a project, and takes them out."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from vellum.agents.hosts.host import Host
from vellum.agents.hosts.registry import host_named, host_option
from vellum.agents.install import scripts
from vellum.agents.install.edits import is_kept_copy, keep_edits
from vellum.agents.install.settings import NO_SETTINGS, settings_text
from vellum.agents.own_files import MARK, is_ours
from vellum.agents.project import Project
from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.editing import new_document
from vellum.core.storage.change import Change, changing
from vellum.core.storage.files import Files
from vellum.core.storage.outputs import UNSIGNED, signed
from vellum.core.wording import listed
from vellum.desks.guard import Ability, AgentDefinition

_NOTICE = f"\n<!-- {MARK}. Delete this line to keep your own edits. {UNSIGNED} -->\n"
_SKILL_ABOUT = (
    "How this project's gates work and which vellum commands to run. Use it before you change "
    "any guarded work, and whenever a hook refuses something."
)
_SKILL_OPENING = """\
# Working inside vellum's gates

Hooks check your writes and shell commands here. A refusal says what to do: do that, and do not
look for another route. Some decisions are the person's, such as approving, accepting and
dismissing. Run the command when they want it, and they will be asked to confirm.

Every command takes `--json`, and `vellum explain RULE` explains a finding. Never edit .vellum/.
"""
_PATHS = """
Paths here, and those that vellum prints, are from the project's own folder: the nearest that holds
{shim}. You may have been started below it. vellum's commands work from there too,
but give in full any path of your own choosing.
"""
_NO_READERS = """
Here vellum cannot witness a subagent, so never dispatch a reader or start one yourself, whatever
is said above. A read is made by `vellum read run`, with a reader that the person has set up.
"""


def shipped(project: Project, host_name: str) -> dict[str, bytes]:
    """The files that an install writes, for the desks that the project uses."""
    host = host_named(host_name)
    guides = filter(None, (guard.guide() for guard in project.guards))
    paths = _PATHS.format(shim=host.shim)
    closing = paths + ("" if host.can_witness else _NO_READERS) + _NOTICE
    skill = "\n".join(("", _SKILL_OPENING, *guides)) + closing
    files = {
        host.shim: scripts.shim(host_name).encode(),
        host.skill: new_document({"name": "vellum", "description": _SKILL_ABOUT}, skill),
    }
    for guard in project.guards:
        for role in guard.roles():
            if _can_play(host, role):
                ending = _NOTICE if role.isolated else paths + _NOTICE
                marked = role._replace(instructions=role.instructions + ending)
                files[f"{host.roles}/{role.name}{host.role_suffix}"] = host.role_file(marked)
        for routine in guard.routines():
            instructions = routine.instructions + closing
            if offered := host.routine_file(routine._replace(instructions=instructions)):
                path, content = offered
                files[path] = content
    return {path: signed(data) for path, data in files.items()}


def _can_play(host: Host, role: AgentDefinition) -> bool:
    """Whether the host gets this role. A reader that nobody witnessed would open no gate."""
    return bool(host.roles) and (host.can_witness or not role.isolated)


def readers_notice(host: Host) -> str:
    """What the person must know of reads under this host. Empty if it witnesses them."""
    if host.can_witness:
        return ""
    return (
        f"{host.title} does not show the hooks what a subagent reads, so it gets no readers. "
        "Have the work read with `vellum read run`."
    )


def _installed(files: Files, host: Host) -> list[str]:
    """The files that an install wrote, by this release or another, and that are still vellum's."""
    paths = [host.shim, host.skill]
    for folder in host.shared_folders:
        found = sorted(path for path in (files.root / folder).rglob("*") if path.is_file())
        paths += (path.relative_to(files.root).as_posix() for path in found)
    return [
        path for path in dict.fromkeys(paths) if is_ours(files, path) and not is_kept_copy(path)
    ]


def _has_blind_readers(project: Project) -> bool:
    """Whether some role is meant to know nothing but its packet."""
    roles = (role for guard in project.guards for role in guard.roles())
    return any(role.isolated and role.abilities == (Ability.READ,) for role in roles)


def install(root: Path, host_name: str, *, local: bool = False, anywhere: bool = False) -> Outcome:
    """Adds the hooks to the settings, and writes each shipped file that is not the person's.

    With `anywhere`, it also prepares for an agent that is started in a subfolder.
    """
    host = host_named(host_name)
    path = host.local_settings if local else host.settings
    if not path:
        raise VellumError(f"{host_name} has no local settings file.", "Leave out `--local`.")
    kept = []
    with changing(root) as change:
        files = change.files
        project = Project(root)
        for each in host.project_settings:
            # Older hooks left in the other file would have each event handled twice.
            if each == path or host.shim.encode() in (files.data(each) or b""):
                text = settings_text(files, each)
                change.edit(each, text.encode(host.with_hooks(text.typed, each)))
        if _has_blind_readers(project):
            _blind(change, host, path)
            # From a subfolder, only the local settings at the top of a repository are read.
            if anywhere and host.local_settings and (root / ".git").exists():
                _blind(change, host, host.local_settings)
        wanted = shipped(project, host_name)
        installed = _installed(files, host)
        outdated = [file for file in installed if file not in wanted]
        edits = keep_edits(change, (file for file in installed if file != host.shim), wanted)
        for file, data in wanted.items():
            if file == host.shim or files.data(file) is None or is_ours(files, file):
                change.write(file, data)
            else:
                kept.append(file)
    _remove(root, outdated)
    written = (*change.written, *outdated)
    sentences = [
        "The hooks are installed." if written else "The hooks were already installed.",
        f"Your own {listed(kept)} stayed as it was." if kept else "",
        *edits,
        readers_notice(host),
    ]
    if not host.anywhere() and not host.finds_settings_from(root, (root / path).parent):
        sentences += ["An agent started in a subfolder is not held.", host.subfolder_remedy(root)]
    if steps := host.steps_left(str(root)):
        to_do = "".join(f"\n{number}. {step}" for number, step in enumerate(steps, 1))
        sentences.append(f"{host.title} will not call them yet:{to_do}\nThen")
    sentences.append(f"`vellum doctor{host_option(host_name)}` tests them.")
    return Outcome(" ".join(filter(None, sentences)), written)


def _blind(change: Change, host: Host, path: str) -> None:
    text = settings_text(change.view(), path)
    host.missing_events(text.typed, path)  # Raises for damaged settings.
    change.edit(path, text.encode(host.blinded(text.typed)))


def uninstall(root: Path, host_name: str, *, local: bool = False) -> list[str]:
    """Undoes an install, and returns the files that were changed or removed."""
    host = host_named(host_name)
    paths = [path for path in host.project_settings if not local or path == host.local_settings]
    with changing(root) as change:
        files = change.files
        unwanted = [path for path in paths if _empties(change, host, path)]
        shared = b""
        if host.settings not in unwanted:
            shared = change.staged(host.settings) or b""
        if host.shim.encode() not in shared:  # No settings call the shim any more.
            installed = _installed(files, host)
            keep_edits(change, (file for file in installed if file != host.shim), {}, unsure=False)
            unwanted += installed
    _remove(root, unwanted)
    return [*change.written, *unwanted]


def _empties(change: Change, host: Host, path: str) -> bool:
    """Stages a settings file without the hooks. True, instead, if they were all that it held."""
    text = settings_text(change.files, path)
    rest = host.without_hooks(text.typed, path)
    if rest == text.typed:
        return False
    if rest == NO_SETTINGS and not (change.files.root / path).is_symlink():
        return True
    change.edit(path, text.encode(rest))
    return False


def _remove(root: Path, paths: Iterable[str]) -> None:
    for path in paths:
        (root / path).unlink(missing_ok=True)
        with suppress(OSError):  # Stops at the first folder that holds something else.
            for folder in Path(path).parents[:-1]:
                (root / folder).rmdir()
