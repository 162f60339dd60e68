"""Before and after a shell command."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from vellum.agents import earlier_files
from vellum.agents.decisions import PASS, Decision, Verdict, send_back, tell_agent
from vellum.agents.events import AboutToRun, IsPersonal, Ran, ShellEvent
from vellum.agents.guard import confinement, decide, judged
from vellum.agents.hosts.host import Host
from vellum.agents.project import Project, Projects, brief
from vellum.agents.shell.effects import Effects, FileEffect
from vellum.agents.shell.inputs import inputs_of
from vellum.agents.shell.walk import effects_of
from vellum.core.checks.errors import VellumError
from vellum.core.shell.words import UNKNOWN
from vellum.core.storage.files import read_bytes
from vellum.core.storage.lock import project_lock
from vellum.core.wording import shortened
from vellum.desks.guard import Objection, Write, Written, ask


def before(event: AboutToRun, host: Host, is_personal: IsPersonal) -> Decision:
    """Judges the command and, unless it is refused, keeps the watched files as they stand."""
    projects = Projects(event)
    decision = decide(_objections(event, projects, is_personal), host)
    if (here := projects.here) and decision.verdict is not Verdict.REFUSE:
        asked = decision.verdict is Verdict.ASK
        earlier_files.save(here, event, here.watched_files(), asked=asked)
    return decision


def _effects(event: ShellEvent) -> Effects:
    return effects_of(event.command, event.cwd, powershell=event.powershell)


def _objections(
    event: AboutToRun, projects: Projects, is_personal: IsPersonal
) -> Iterator[Objection]:
    effects = _effects(event)
    yield from confinement(event)
    inputs = inputs_of(event)
    if projects.here:
        yield from inputs.unseen
    for target, foresee in inputs.changes:
        yield from judged(projects, target, foresee)
    for effect in effects.files:
        targets = [effect.path]
        if effect.removes and os.path.isdir(effect.path):
            targets = [*projects.guarded_within(effect.path)] or targets
        for target in targets:
            yield from judged(projects, target, partial(_result, effect))
    for argv in filter(is_personal, effects.vellum_calls):
        typed = shortened(" ".join(argv).replace(UNKNOWN, "…"), 200)
        yield ask(f"The agent wants to run `vellum {typed}`.")
    if "VELLUM_CONFIG" in effects.assigned:
        yield ask("This sets VELLUM_CONFIG, which swaps your settings and reader commands.")


def _result(effect: FileEffect, old: bytes | None) -> bytes | str | None:
    """What a file will hold after this effect: None if it goes, or a hint if that is unknown."""
    if effect.removes:
        return None
    content = effect.content
    if effect.source:
        with suppress(VellumError):
            content = read_bytes(effect.source, effect.source)
    if content is None:
        return effect.hint
    if effect.appends:
        return (old or b"") + content
    return content


def after(event: Ran, is_personal: IsPersonal) -> Decision:
    """Compares the watched files with how they stood, because no parser sees every write."""
    project = Projects(event).here
    if project is None:
        return PASS
    earlier = earlier_files.saved(project, event) or earlier_files.latest(project)
    with project_lock(project.root):
        now = earlier_files.take(project, project.watched_files()).copies
        then = earlier.copies if earlier else now
        changed = sorted(path for path in {*now, *then} if now.get(path) != then.get(path))
        breaches = _breaches(project, earlier, changed) if earlier else []
    if breaches and any(map(is_personal, _effects(event).vellum_calls)):
        breaches = []  # The person was shown the command, and allowed it.
    view = earlier.view(project, changed) if earlier else None
    notes = project.after_writes(Written(changed, view, by_shell=True))
    earlier_files.renew(project)
    if not breaches:
        return tell_agent(brief(notes))
    what = "files changed during that command without their gate."
    remedy = "Unless the author made or asked for the change, put it back, and tell them."
    decision = send_back(f"{what} {remedy}\n{brief(breaches + notes)}")
    return decision.also_telling(f"{what}\n{brief(breaches)}")


def _breaches(
    project: Project, earlier: earlier_files.EarlierFiles, changed: list[str]
) -> list[str]:
    """A line for each changed file that a desk would have objected to."""
    # vellum's own commands write the generated files, and each desk checks those in its own way.
    paths = [path for path in changed if not project.is_generated(path)]
    view = earlier.view(project, paths) if paths else None
    if view is None:
        return []
    lines = []
    for path in paths:
        try:
            found = project.objections(Write(path, view, project.files, is_done=True))
        except VellumError as error:
            found = [Objection("It could not be checked.", str(error))]
        if earlier.asked:
            found = [objection for objection in found if not objection.asks]
        if found:
            copy = earlier.copies.get(path)
            was = f"Its earlier text is in {project.session.copy(copy)}" if copy else "It is new."
            lines.append(f"{path}: {found[0]} {was}")
    return lines
