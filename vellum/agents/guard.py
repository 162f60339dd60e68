"""Judges what an agent is about to do, whether with a tool or in the shell."""

from collections.abc import Iterable, Iterator

from vellum.agents.decisions import PASS, Decision, ask_person, refuse
from vellum.agents.events import Event, Foresight
from vellum.agents.hosts.host import Host
from vellum.agents.own_files import persons_file
from vellum.agents.project import Project, Projects, brief
from vellum.core import limits
from vellum.core.checks.errors import LimitError
from vellum.core.storage.lock import project_lock
from vellum.core.system.failure import as_error
from vellum.core.wording import printable
from vellum.desks.guard import Objection, Write

# The author sees this in a prompt. With nobody there to ask, it is the agent's refusal.
_ASKING = "That is for the author to decide. Without their yes, it is left to them."
_CANNOT_ASK = "That is for the person to decide, and they cannot be asked here. Leave it to them."


def decide(objections: Iterable[Objection], host: Host) -> Decision:
    """Gives the first refusal; failing that, everything that the person must be asked."""
    questions = []
    for objection in objections:
        if not objection.asks:
            return refuse(printable(str(objection)))
        questions.append(str(objection))
    if not questions:
        return PASS
    if not host.can_ask:
        return refuse(f"{brief(questions)} {_CANNOT_ASK}")
    return ask_person(f"{brief(questions)} {_ASKING}")


def confinement(event: Event) -> Iterator[Objection]:
    """Yields the objections to this act, if it is a confined subagent's."""
    if event.origin.is_subagent:
        from vellum.agents.remits import overstep
        from vellum.agents.subagents import trespass  # The main agent's writes need not load it.

        yield from trespass(event)
        yield from overstep(event)


def judged(projects: Projects, target: str, foresee: Foresight) -> Iterator[Objection]:
    """Yields the objections to a write to this full path."""
    guarded = projects.guarded(target)
    for project, path in guarded:
        try:
            with project_lock(project.root):  # A rebuild that is half done looks hand-edited.
                found = _objections(project, path, foresee)
        except Exception as error:
            found = [Objection(f"The write to {path} could not be checked.", str(as_error(error)))]
        yield from found
    if projects.here and not guarded:
        yield from persons_file(target)


def _objections(project: Project, path: str, foresee: Foresight) -> list[Objection]:
    files = project.files
    if project.is_generated(path):
        return project.objections(Write(path, files, None))
    old = files.data(path)
    new = foresee(old)
    if isinstance(new, str):
        return project.objections(Write(path, files, None, new))
    if len(new or b"") > limits.FILE_BYTES:
        limit = limits.FILE_BYTES // limits.MEGABYTE
        raise LimitError(f"It is larger than the limit of {limit} MB for a file.", "Split it.")
    if new == old:
        return []
    return project.objections(Write(path, files, files.overlaid({path: new})))
