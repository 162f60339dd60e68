"""Puts the hooks, the roles and the skill into a project's `.claude/`, and takes them out."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from vellum.agents.install import scripts, settings
from vellum.agents.own_files import AGENTS, LOCAL_SETTINGS, MARK, SETTINGS, SHIM, SKILL
from vellum.agents.project import Project
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.editing import new_document
from vellum.core.storage.change import Change, changing
from vellum.core.storage.files import Files
from vellum.core.text.decoding import Text
from vellum.core.wording import listed
from vellum.desks.guard import AgentDefinition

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


def shipped(project: Project) -> dict[str, bytes]:
    """The files that an install writes, for the desks that the project uses."""
    guides = filter(None, (desk.guide() for desk in project.desks))
    skill = "\n".join(("", _SKILL_OPENING, *guides)) + _NOTICE
    roles = (role for desk in project.desks for role in desk.roles())
    return {
        SHIM: scripts.shim().encode(),
        SKILL: new_document({"name": "vellum", "description": _SKILL_ABOUT}, skill),
        **{f"{AGENTS}/{role.name}.md": _definition(role) for role in roles},
    }


def _definition(role: AgentDefinition) -> bytes:
    fields: dict[str, object] = {"name": role.name, "description": role.description}
    if role.tools:
        fields["tools"] = ", ".join(role.tools)
    if role.isolated:
        fields["omitClaudeMd"] = True
    return new_document(fields, f"\n{role.instructions}{_NOTICE}")


def is_ours(files: Files, path: str) -> bool:
    return MARK.encode() in (files.data(path) or b"")


def settings_text(files: Files, path: str) -> Text:
    text = files.text(path)
    return text if text and text.typed.strip() else Text(settings.EMPTY)


def install(root: Path, *, local: bool = False) -> Outcome:
    path, kept = LOCAL_SETTINGS if local else SETTINGS, []
    with changing(root) as change:
        text = settings_text(change.files, path)
        change.edit(path, text.encode(settings.with_hooks(text.typed, path)))
        for file, data in shipped(Project(root)).items():
            if file == SHIM or change.files.data(file) is None or is_ours(change.files, file):
                change.write(file, data)
            else:
                kept.append(file)
    done = "The hooks are installed." if change.written else "The hooks were already installed."
    yours = f" Your own {listed(kept)} stayed as it was." if kept else ""
    return Outcome(f"{done}{yours} `vellum doctor` tests them.", change.written)


def uninstall(root: Path, *, local: bool = False) -> list[str]:
    """Returns the files that were changed or removed."""
    with changing(root) as change:
        files = change.files
        paths = [LOCAL_SETTINGS] if local else [SETTINGS, LOCAL_SETTINGS]
        unwanted = [path for path in paths if _empties(change, path)]
        if SHIM.encode() not in (change.staged(SETTINGS) or b"") or SETTINGS in unwanted:
            agents = (f"{AGENTS}/{name}" for name in files.names(AGENTS) if name.endswith(".md"))
            unwanted += [path for path in (SHIM, SKILL, *agents) if is_ours(files, path)]
    _remove(root, unwanted)
    return [*change.written, *unwanted]


def _empties(change: Change, path: str) -> bool:
    """Stages a settings file without the hooks, unless they were all that it held."""
    text = settings_text(change.files, path)
    rest = settings.without_hooks(text.typed, path)
    if rest == text.typed:
        return False
    if rest == settings.EMPTY and not (change.files.root / path).is_symlink():
        return True
    change.edit(path, text.encode(rest))
    return False


def _remove(root: Path, paths: Iterable[str]) -> None:
    for path in paths:
        (root / path).unlink(missing_ok=True)
        with suppress(OSError):  # Stops at the first folder that holds something else.
            for folder in Path(path).parents[:-1]:
                (root / folder).rmdir()
