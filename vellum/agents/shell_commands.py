"""Before and after a shell command."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import tee

from vellum.agents import earlier_files, kept_objects
from vellum.agents.decisions import PASS, Decision, Verdict, send_back, tell_agent
from vellum.agents.events import AboutToRun, IsPersonal, Ran, ShellEvent
from vellum.agents.guard import by_subagent, confinement, decide, judged
from vellum.agents.hosts.host import Host
from vellum.agents.project import Project, Projects, brief
from vellum.agents.remits import out_of_role, sifted_readings
from vellum.agents.shell.effects import Effects, FileEffect
from vellum.agents.shell.inputs import inputs_of
from vellum.agents.shell.walk import effects_of
from vellum.core.checks.errors import VellumError
from vellum.core.shell.words import UNKNOWN
from vellum.core.storage.files import read_bytes
from vellum.core.storage.lock import project_lock
from vellum.core.wording import shortened
from vellum.desks.guard import Objection, Write, Written


def before(event: AboutToRun, host: Host, is_personal: IsPersonal) -> Decision:
    """Judges the command and, unless it is refused, keeps the watched files as they stand."""
    projects = Projects(event)
    objections, heard = tee(_objections(event, projects, is_personal))
    decision = decide(objections, host)
    if (here := projects.here) and decision.verdict is not Verdict.REFUSE:
        asked = [question.file for question in heard if not question.only_keeps]
        earlier_files.save(here, event, here.watched_files(), asked=asked)
    return decision


def _effects(event: ShellEvent) -> Effects:
    return effects_of(event.command, event.cwd, powershell=event.powershell)


def _objections(
    event: AboutToRun, projects: Projects, is_personal: IsPersonal
) -> Iterator[Objection]:
    effects = _effects(event)
    yield from confinement(event)
    yield from out_of_role(event, projects.here, effects)
    yield from sifted_readings(event, projects.here, effects)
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
            is_slight = effect.is_slight or (
                effect.removes and _is_moved(projects, effects, target)
            )
            foresee = partial(_result, effect)
            yield from judged(
                projects, target, foresee, is_slight=is_slight, in_place=effect.in_place
            )
    if effects.git_calls:
        from vellum.agents import discarding

        yield from discarding.questions(projects, effects.git_calls)
    for call in effects.vellum_calls:
        if is_personal(call.argv):
            from vellum.agents.handing_over import command_line

            command = command_line(call.argv)
            issue = f"The agent wants to run `{shortened(command, 200)}`."
            folder = event.cwd if UNKNOWN in call.cwd else call.cwd
            yield Objection(issue, asks=True, command=command, folder=folder)
    if "VELLUM_CONFIG" in effects.assigned:
        issue = "This sets VELLUM_CONFIG, which swaps your settings and reader commands."
        yield Objection(issue, asks=True, command=event.command, folder=event.cwd)


def _is_moved(projects: Projects, effects: Effects, file: str) -> bool:
    """Whether the command line gives a file another name, under which it is still guarded."""
    real = os.path.realpath(file)
    copies = (e.path for e in effects.files if e.source and os.path.realpath(e.source) == real)
    kind = os.path.splitext(file)[1]
    return any(copy.endswith(kind) and projects.guarded(copy) for copy in copies)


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
        found = _found(project, event, earlier, changed) if earlier else {}
    if found and _is_the_persons(_effects(event), is_personal):
        found = {}
    breaches = []
    if earlier:
        breaches = [_breach(project, earlier, path, each) for path, each in found.items()]
        if harm := earlier.objects and kept_objects.harm_since(project.root, earlier.objects):
            breaches.insert(0, harm)
    view = earlier.view(project, changed) if earlier else None
    lost = brief(project.just_lost(changed))  # First, since the follow-up notes the loss afresh.
    notes = project.after_writes(Written(changed, view, by_shell=True))
    earlier_files.renew(project)
    if not breaches:
        return tell_agent(brief(notes)).also_telling(lost)
    what = "files changed during that command without their gate."
    remedy = "Unless the author made or asked for the change, put it back, and tell them."
    decision = send_back(f"{what} {remedy}\n{brief(breaches + notes)}")
    return decision.also_telling(lost).also_telling(f"{what}\n{brief(breaches)}")


def _is_the_persons(effects: Effects, is_personal: IsPersonal) -> bool:
    """Whether the person allowed a command of theirs, beside which no script could hide a write."""
    return not effects.runs_script and any(is_personal(call.argv) for call in effects.vellum_calls)


def _found(
    project: Project, event: Ran, earlier: earlier_files.EarlierFiles, changed: list[str]
) -> dict[str, list[Objection]]:
    """What the desks would have had against each changed file, if they had anything."""
    # vellum's own commands write the generated files, and each desk checks those in its own way.
    paths = [path for path in changed if not project.is_generated(path)]
    view = earlier.view(project, paths) if paths else None
    if view is None:
        return {}
    by_path = {}
    for path in paths:
        is_subagents = by_subagent(project, event.origin, path)
        write = Write(path, view, project.files, is_done=True, by_subagent=is_subagents)
        try:
            found = project.objections(write)
        except VellumError as error:
            found = [Objection("It could not be checked.", str(error))]
        if earlier.asked and str(project.root / path) in earlier.asked:
            found = [objection for objection in found if not objection.asks]
        if found:
            by_path[path] = found
    return by_path


def _breach(
    project: Project, earlier: earlier_files.EarlierFiles, path: str, found: list[Objection]
) -> str:
    """The line about a file that went round its gate, with where its earlier text is."""
    copy = earlier.copies.get(path)
    was = f"Its earlier text is in {project.session.copy(copy)}" if copy else "It is new."
    if keep := next((each.keep for each in found if each.keep), None):
        with suppress(VellumError):  # The copy in the cache is then the only one.
            was = keep() or was
    return f"{path}: {found[0]} {was}"
