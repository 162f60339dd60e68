"""Holds a subagent to its role: the places that it may write, and the commands that it may run."""

import os
from collections.abc import Iterable, Iterator

from vellum.agents.events import AboutToRead, AboutToRun, Event
from vellum.agents.hosts.registry import HOSTS, host_named
from vellum.agents.project import Project, Projects
from vellum.agents.shell.effects import Effects
from vellum.agents.subagents.roles import plays
from vellum.core.shell.walk import SHELLS
from vellum.core.shell.words import UNKNOWN
from vellum.core.storage.files import is_under, really_inside
from vellum.core.wording import listed, shortened
from vellum.desks.guard import Objection, Remit

_ONLY_ASKING = frozenset({"-h", "--help", "--version"})
_OPTIONS_WITH_VALUES = ("-C", "--format", "--from")
_SIFTING_NOTHING = frozenset({"vellum", "cd", "pushd", "set-location", *SHELLS})
_LEAVE_IT = "Say in your report what else is needed."


def overstep(event: Event) -> Iterator[Objection]:
    """Yields the objections to a subagent's act that lies outside its role's remit."""
    project = Projects(event).here
    if project is None:
        return
    roles = (role for guard in project.guards for role in guard.roles())
    role = next((each for each in roles if each.name == event.origin.agent_type), None)
    if role is None or role.remit is None:
        return
    remit = role.remit

    def outside(paths: Iterable[str]) -> list[str]:
        """Those of these full paths that are in the project, but not among the role's places."""
        within = filter(None, (really_inside(project.root, path) for path in paths))
        return [path for path in within if not any(is_under(path, p) for p in remit.places)]

    reads, writes, calls = _acts_of(event)
    for path in outside(writes):
        issue = f"The {role.name} may write only in {listed(remit.places)}, not {path}."
        yield Objection(issue, _place_meant(project, remit, path) or _LEAVE_IT)
    for argv in calls:
        if not _may_run(remit, argv):
            typed = shortened(" ".join(argv))
            yield Objection(f"`vellum {typed}` is no part of the {role.name}'s job.", _LEAVE_IT)
    if role.is_a_stranger:
        # Its brief has it find the project's folder by the shim, which tells nothing of the work.
        for path in (path for path in outside(reads) if not _is_a_shim(path)):
            yield Objection(f"The {role.name} may not open {path}.", "Go by what vellum prints.")


def _place_meant(project: Project, remit: Remit, path: str) -> str:
    """Where to write, if the path is one of the role's own but was taken from a subfolder."""
    parts = path.split("/")
    for tail in ("/".join(parts[start:]) for start in range(1, len(parts))):
        if any(is_under(tail, place) for place in remit.places):
            return f"Paths are from the project's own folder, so write {project.root / tail}."
    return ""


def _is_a_shim(path: str) -> bool:
    return any(path == host_named(name).shim for name in HOSTS)


def out_of_role(
    event: AboutToRun, project: Project | None, effects: Effects
) -> Iterator[Objection]:
    """Yields a question for each vellum command that is reserved for a role other than this one.

    It is not refused, since the agent may be filing what a person sent.
    """
    if project is None or not effects.vellum_calls or not event.origin.names_subagents:
        return
    remits = _remits(project)
    for call in effects.vellum_calls:
        if _only_asks(call.argv):
            continue
        owners = [name for name, remit in remits.items() if _is_among(remit.reserved, call.argv)]
        fit = [name for name in owners if _may_run(remits[name], call.argv)]
        if owners and not any(plays(project, event.origin.agent_type, name) for name in fit):
            from vellum.agents.handing_over import command_line

            command = command_line(call.argv)
            whose = listed([f"`{name}`" for name in fit or owners], "or")
            yield Objection(
                f"The agent wants to run `{shortened(command, 200)}`, which is a subagent's job.",
                f"Unless this is for a person's own reading, start the {whose}.",
                asks=True,
                command=command,
                folder=event.cwd if UNKNOWN in call.cwd else call.cwd,
            )


def sifted_readings(
    event: AboutToRun, project: Project | None, effects: Effects
) -> Iterator[Objection]:
    """Refuses a line that could pass on a text's check words without the text.

    Otherwise `| grep` would be a cheaper way to a tick than reading.
    """
    if event.origin.names_subagents and not event.origin.is_subagent:
        return  # The main agent hands in nothing unasked, and may be saving the text for a person.
    saves = any(effect.path != os.devnull for effect in effects.files)
    is_alone = not saves and effects.programs <= _SIFTING_NOTHING
    if project is None or is_alone or not effects.vellum_calls:
        return
    readings = [command for remit in _remits(project).values() for command in remit.readings]
    for call in effects.vellum_calls:
        if _is_among(readings, call.argv) and not _only_asks(call.argv):
            yield Objection(
                f"What `vellum {shortened(' '.join(call.argv))}` prints is to be read whole.",
                "Run it by itself, with no pipe, redirect or other program in the line. "
                "For shorter parts, add `--words 1200`.",
            )


def _remits(project: Project) -> dict[str, Remit]:
    roles = (role for guard in project.guards for role in guard.roles())
    return {role.name: role.remit for role in roles if role.remit}


def _is_among(commands: Iterable[str], argv: list[str]) -> bool:
    """Whether the words of one of the commands are there in order, whatever stands between them."""
    for command in commands:
        rest = iter(argv)
        if all(word in rest for word in command.split()):
            return True
    return False


def _acts_of(event: Event) -> tuple[Iterable[str], Iterable[str], list[list[str]]]:
    """The paths that it would read, those that it would write, and its vellum commands."""
    if isinstance(event, AboutToRead):
        return event.paths, (), []
    if not isinstance(event, AboutToRun):
        return (), event.paths, []
    from vellum.agents.shell.inputs import inputs_of
    from vellum.agents.shell.walk import effects_of
    from vellum.review.access import paths_named

    effects = effects_of(event.command, event.cwd, powershell=event.powershell)
    named = paths_named(event.command, event.cwd)
    if effects.vellum_calls or effects.files:
        # A reply that is typed in the line may well hold words such as "state" and "work".
        reads = (path for path in named if path.endswith(".md") and os.path.isfile(path))
    else:
        reads = (path for path in named if os.path.exists(path))
    calls = [call.argv for call in effects.vellum_calls]
    patched = [path for path, _ in inputs_of(event).changes]
    return reads, [*(effect.path for effect in effects.files), *patched], calls


def _only_asks(argv: list[str]) -> bool:
    options = argv[: argv.index("--")] if "--" in argv else argv
    return argv[:1] == ["help"] or not _ONLY_ASKING.isdisjoint(options)


def _may_run(remit: Remit, argv: list[str]) -> bool:
    if _only_asks(argv):
        return True
    words = [
        word
        for before, word in zip(["", *argv], argv, strict=False)
        if not word.startswith("-") and before not in _OPTIONS_WITH_VALUES
    ]
    allowed = (command.split() for command in remit.commands)
    return any(words[: len(command)] == command for command in allowed)
