"""Puts the hooks, the roles and the skill among a host's files in a project, and takes them out."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from vellum.agents.hosts.host import Host
from vellum.agents.hosts.registry import host_named, host_option
from vellum.agents.install import scripts
from vellum.agents.own_files import MARK, is_ours
from vellum.agents.project import Project
from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.editing import new_document
from vellum.core.storage.change import Change, changing
from vellum.core.storage.files import Files
from vellum.core.text.decoding import Text
from vellum.core.wording import listed

_NO_SETTINGS = "{}\n"
_NOTICE = f"\n<!-- {MARK}. Delete this line to keep your own edits. -->\n"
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


def shipped(project: Project, host_name: str) -> dict[str, bytes]:
    """The files that an install writes, for the desks that the project uses."""
    host = host_named(host_name)
    guides = filter(None, (guard.guide() for guard in project.guards))
    skill = "\n".join(("", _SKILL_OPENING, *guides)) + _NOTICE
    files = {
        host.shim: scripts.shim(host_name).encode(),
        host.skill: new_document({"name": "vellum", "description": _SKILL_ABOUT}, skill),
    }
    for guard in project.guards:
        for role in guard.roles():
            marked = role._replace(instructions=role.instructions + _NOTICE)
            files[f"{host.roles}/{role.name}{host.role_suffix}"] = host.role_file(marked)
    return files


def settings_text(files: Files, path: str) -> Text:
    """A settings file's text. One that is missing or blank counts as an empty object."""
    text = files.text(path)
    return text if text and text.typed.strip() else Text(_NO_SETTINGS)


def install(root: Path, host_name: str, *, local: bool = False) -> Outcome:
    """Adds the hooks to the settings, and writes each shipped file that is not the person's."""
    host = host_named(host_name)
    path = host.local_settings if local else host.settings
    if not path:
        raise VellumError(f"{host_name} has no local settings file.", "Leave out `--local`.")
    kept = []
    with changing(root) as change:
        files = change.files
        text = settings_text(files, path)
        change.edit(path, text.encode(host.with_hooks(text.typed, path)))
        for file, data in shipped(Project(root), host_name).items():
            if file == host.shim or files.data(file) is None or is_ours(files, file):
                change.write(file, data)
            else:
                kept.append(file)
    done = "The hooks are installed." if change.written else "The hooks were already installed."
    yours = f" Your own {listed(kept)} stayed as it was." if kept else ""
    doctor = f"vellum doctor{host_option(host_name)}"
    return Outcome(f"{done}{yours} `{doctor}` tests them.", change.written)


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
            names = (name for name in files.names(host.roles) if name.endswith(host.role_suffix))
            roles = (f"{host.roles}/{name}" for name in names)
            unwanted += [path for path in (host.shim, host.skill, *roles) if is_ours(files, path)]
    _remove(root, unwanted)
    return [*change.written, *unwanted]


def _empties(change: Change, host: Host, path: str) -> bool:
    """Stages a settings file without the hooks. True, instead, if they were all that it held."""
    text = settings_text(change.files, path)
    rest = host.without_hooks(text.typed, path)
    if rest == text.typed:
        return False
    if rest == _NO_SETTINGS and not (change.files.root / path).is_symlink():
        return True
    change.edit(path, text.encode(rest))
    return False


def _remove(root: Path, paths: Iterable[str]) -> None:
    for path in paths:
        (root / path).unlink(missing_ok=True)
        with suppress(OSError):  # Stops at the first folder that holds something else.
            for folder in Path(path).parents[:-1]:
                (root / folder).rmdir()
