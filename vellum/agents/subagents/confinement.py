"""Keeps a reader's subagent to its material, and notes how much of that it was shown."""

from collections.abc import Iterator

from vellum.agents.decisions import PASS, Decision
from vellum.agents.events import (
    AboutToRead,
    AboutToRun,
    AboutToWrite,
    Event,
    HasRead,
    Origin,
)
from vellum.agents.project import Project, Projects
from vellum.agents.subagents.jobs import (
    Job,
    editing_jobs,
    is_followed,
    job_of,
    join,
    launches_of,
)
from vellum.agents.subagents.roles import is_isolated
from vellum.desks.guard import Objection
from vellum.review.access import (
    Attempt,
    Ticket,
    breach,
    material_file,
    opens_its_packet,
    paths_named,
)

_FIX = "Answer from what you were given."
_CARRY_ON = (
    "your conversation was shortened. Carry on with what your prompt named, and open nothing else."
)


def trespass(event: Event) -> Iterator[Objection]:
    """Yields the objection to an act of a reader's subagent, if it strays from its review."""
    project = Projects(event).here
    if project is None or not is_followed(project, event.origin):
        return
    attempt = _attempt(event)
    with editing_jobs(project) as jobs:
        job = job_of(project, jobs, event.origin)
        if attempt and not job.call:
            job = _launch_opened(project, jobs, job, attempt) or job
    if not job.role:
        return
    tickets = _tickets(jobs, job)
    if not tickets and is_isolated(project, job.role):
        issue = f"The {job.role} may work only on a prompt that vellum printed."
        yield Objection(issue, "No dispatch is open, so say so and stop.")
    elif attempt is None:
        if is_isolated(project, job.role):
            yield Objection(f"The {job.role} may only read, and may use no other tool.", _FIX)
    else:
        breaches = [breach(project.root, ticket.access, attempt) for ticket in tickets]
        if breaches and all(breaches):
            yield Objection(f"The {job.role} {breaches[0]}.", _FIX)


def _tickets(jobs: list[Job], job: Job) -> list[Ticket]:
    """The reviews that a subagent may be giving. Of several launched together, it may be any."""
    if job.ticket:
        return [job.ticket]
    alike = (each for each in jobs if each.agent_type == job.agent_type and not each.is_done)
    return [each.ticket for each in alike if each.ticket]


def _attempt(event: Event) -> Attempt | None:
    """What a tool would do to files. None for a tool whose reach cannot be told."""
    if isinstance(event, AboutToRun):
        from vellum.agents.shell.walk import effects_of

        effects = effects_of(event.command, event.cwd, powershell=event.powershell)
        named = list(paths_named(event.command, event.cwd))
        return Attempt(names=named, writes=[effect.path for effect in effects.files])
    if isinstance(event, AboutToWrite):
        return Attempt(writes=event.paths)
    if not isinstance(event, AboutToRead):
        return None
    if len(event.paths) == 1:
        return Attempt(reads=event.paths[0], searches=event.searches)
    return Attempt(names=event.paths)


def _launch_opened(project: Project, jobs: list[Job], job: Job, attempt: Attempt) -> Job | None:
    """Finds the launch whose packet this attempt opens, and joins the subagent to it."""
    for launch in launches_of(jobs, job.agent_type):
        if launch.ticket and opens_its_packet(project.root, launch.ticket.access, attempt):
            join(jobs, launch, job.agent_id)
            return launch
    return None


def has_read(event: HasRead) -> Decision:
    """Notes which lines of its material a subagent was shown."""
    project = Projects(event).here
    if project is None or not event.paths or not is_followed(project, event.origin):
        return PASS
    with editing_jobs(project) as jobs:
        job = job_of(project, jobs, event.origin)
        for ticket in _tickets(jobs, job):
            if file := material_file(project.root, ticket.access, event.paths[0]):
                job.lines_read.append((file, event.first, event.count))
                break
    return PASS


def briefing_of_reader(project: Project, origin: Origin) -> str:
    """All that a reader is told when its conversation is shortened. Empty for any other agent."""
    if not origin.is_subagent or not is_followed(project, origin):
        return ""
    with editing_jobs(project) as jobs:
        job = job_of(project, jobs, origin)
    if job.ticket is None:
        roles = (role for guard in project.guards for role in guard.roles())
        is_a_stranger = any(role.is_a_stranger for role in roles if role.name == job.role)
        return _CARRY_ON if is_a_stranger else ""
    files = [(project.root / path).as_posix() for path in job.ticket.access.packet]
    if not files:
        return _CARRY_ON
    lines = [_CARRY_ON, "Your packet:", *files]
    if job.lines_read:
        file, first, count = job.lines_read[-1]
        place = (project.root / file).as_posix()
        lines.append(f"You last read to line {first + count - 1} of {place}.")
    lines.append("Your reply must list any check words. Read again a file whose words you lost.")
    return "\n".join(lines)
