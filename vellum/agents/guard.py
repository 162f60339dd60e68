"""Judges what an agent is about to do, whether with a tool or in the shell."""

from collections.abc import Iterable, Iterator

from vellum.agents.decisions import PASS, Decision, ask_person, refuse
from vellum.agents.events import Event, Foresight, Origin
from vellum.agents.hosts.host import Host
from vellum.agents.own_files import persons_file
from vellum.agents.project import Project, Projects, brief
from vellum.agents.unguarded import hooks_places
from vellum.core import limits
from vellum.core.checks.errors import LimitError
from vellum.core.storage.lock import project_lock
from vellum.core.system.failure import as_error
from vellum.core.wording import printable
from vellum.desks.guard import Objection, Write

# The author sees this in a prompt. With nobody there to ask, it is the agent's refusal.
_ASKING = "That is for the author to decide. Without their yes, it is left to them."


def decide(objections: Iterable[Objection], host: Host) -> Decision:
    """Gives the first refusal; failing that, everything that the person must be asked."""
    questions = []
    for objection in objections:
        if not objection.asks:
            return refuse(printable(str(objection)))
        questions.append(objection)
    if not questions:
        return PASS
    try:
        questions = [each._replace(fix=each.keep()) if each.keep else each for each in questions]
    except Exception as error:
        return refuse(printable(f"No copy could be kept before this change. {as_error(error)}"))
    questions = [each for each in questions if not each.only_keeps]
    if not questions:
        return PASS
    if not host.can_ask:
        from vellum.agents.handing_over import handed_over

        return refuse(handed_over(questions))
    return ask_person(f"{brief([str(each) for each in questions])} {_ASKING}")


def confinement(event: Event) -> Iterator[Objection]:
    """Yields the objections to this act, if it is a confined subagent's."""
    if event.origin.is_subagent:
        from vellum.agents.remits import overstep
        from vellum.agents.subagents.confinement import trespass

        yield from trespass(event)
        yield from overstep(event)


def by_subagent(project: Project, origin: Origin, path: str) -> bool:
    """Whether a subagent is writing this path, and it is not the evidence file of its review."""
    if not origin.is_subagent:
        return False
    from vellum.agents.subagents.jobs import load_jobs

    for job in load_jobs(project):
        may_serve = job.awaits_its_agent and job.agent_type == origin.agent_type
        is_its_job = may_serve or (bool(job.agent_id) and job.agent_id == origin.agent_id)
        if is_its_job and not job.is_done and job.ticket and path in job.ticket.access.writes:
            return False
    return True


def judged(
    projects: Projects,
    target: str,
    foresee: Foresight,
    *,
    is_slight: bool = False,
    in_place: bool = False,
) -> Iterator[Objection]:
    """Yields the objections to a write to this full path. The flags are as in `Write`."""
    guarded = projects.guarded(target)
    for project, path in guarded:
        try:
            is_subagents = by_subagent(project, projects.origin, path)
            write = Write(path, project.files, None, is_slight=is_slight, by_subagent=is_subagents)
            write = write._replace(in_place=in_place)
            with project_lock(project.root):  # A rebuild that is half done looks hand-edited.
                found = _objections(project, write, foresee)
        except Exception as error:
            found = [Objection(f"The write to {path} could not be checked.", str(as_error(error)))]
        for objection in found:
            yield objection._replace(folder=str(project.root), file=str(project.root / path))
    # A settings file may lie in a folder that a desk watches for other reasons, such as kb/.
    is_projects_own = any(path in hooks_places() for _, path in guarded)
    if projects.here and not is_projects_own:
        for question in persons_file(target):
            from vellum.agents.handing_over import settings_commands

            for command in settings_commands(target, foresee) or [""]:
                yield question._replace(command=command, folder="any folder", file=target)


def _objections(project: Project, write: Write, foresee: Foresight) -> list[Objection]:
    files, path = write.before, write.path
    if project.is_generated(path):
        return project.objections(write)
    old = files.data(path)
    new = foresee(old)
    if isinstance(new, str):
        return project.objections(write._replace(hint=new))
    if len(new or b"") > limits.FILE_BYTES:
        limit = limits.FILE_BYTES // limits.MEGABYTE
        raise LimitError(f"It is larger than the limit of {limit} MB for a file.", "Split it.")
    if new == old:
        return []
    return project.objections(write._replace(after=files.overlaid({path: new})))
