"""Follows the desks' subagents from launch to reply.

The host names a launch by its tool call and a running subagent by its agent id, joins the two
only when the call returns, and may deliver the reply before or after that. So whatever is heard
of an agent is kept until its job is known.
"""

import time
from collections.abc import Iterator
from contextlib import suppress

from vellum.agents import earlier_files
from vellum.agents.decisions import PASS, Decision, refuse, tell_agent, tell_person
from vellum.agents.events import (
    AboutToLaunch,
    AboutToRead,
    AboutToRun,
    Event,
    HasRead,
    Launched,
    LaunchEvent,
    Origin,
    SubagentReplied,
)
from vellum.agents.jobs import Job, editing_jobs, follow, join, load_jobs
from vellum.agents.project import Project, Projects, brief
from vellum.core import limits
from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.system.failure import as_error
from vellum.desks.guard import Guard, Objection
from vellum.review.access import (
    Attempt,
    Ticket,
    breach,
    opens_its_packet,
    packet_file,
    paths_named,
)

_NEWS = "news"
_EXPLORED = "explored"
_GIVEN_UP_SECONDS = 3600
"""The host sends nothing when a subagent is killed, or its launch is declined."""


def _guard_of(project: Project, role: str) -> Guard | None:
    """The guard of the desk that ships this kind of subagent, if any does."""
    for guard in project.guards:
        if any(each.name == role for each in guard.roles()):
            return guard
    return None


def _call(event: LaunchEvent) -> str:
    """Names a launch, in the same way before and after it."""
    return event.origin.call_id or f"prompt {event.prompt[:2000]}"


def before_launch(event: AboutToLaunch) -> Decision:
    """Starts to follow a desk's subagent, or refuses a reader whose reply could not count."""
    project = Projects(event).here
    if project is None:
        return PASS
    own_guard = _guard_of(project, event.agent_type)
    for guard in project.guards:
        try:
            job = _reader_launched(guard, event)
        except (VellumError, RefusedError) as error:
            # A damaged settings file must not stop a subagent that is nothing to do with it.
            if getattr(error, "file", "") and guard is not own_guard:
                continue
            return refuse(str(as_error(error)))
        if job:
            follow(project, job)
            return PASS
    if own_guard:
        follow(project, Job(event.agent_type, _call(event), role=event.agent_type))
    return PASS


def _reader_launched(guard: Guard, event: AboutToLaunch) -> Job | None:
    """The job of a subagent that is one of this desk's readers. Raises to refuse it."""
    review = guard.review_for(event.agent_type, event.prompt)
    if review is None:
        return None
    from vellum.review.launch import launch

    ticket = launch(review, event.prompt)
    guard.works_on(ticket.stream)
    return Job(event.agent_type, _call(event), role=review.agent_type, ticket=ticket)


def _job_of(project: Project, jobs: list[Job], origin: Origin) -> Job:
    """The job of the subagent that an event comes from."""
    known = (job for job in jobs if origin.agent_id and job.agent_id == origin.agent_id)
    if job := next(known, None):
        return job
    role = origin.agent_type if _guard_of(project, origin.agent_type) else ""
    # A team's own copy of a role, such as room-blind-reader, is held as that role is.
    waiting = (job for job in jobs if job.awaits_its_agent and job.agent_type == origin.agent_type)
    launches = [job for job in waiting if role or job.agent_type.endswith(f"-{job.role}")]
    if len(launches) == 1:
        launches[0].agent_id = origin.agent_id
        return launches[0]
    job = Job(origin.agent_type, agent_id=origin.agent_id, role=role)
    if origin.agent_id:
        jobs.append(job)
    return job


def trespass(event: Event) -> Iterator[Objection]:
    """Yields the objection to an act of a reader's subagent, if it strays from its review."""
    project = Projects(event).here
    if project is None or not _is_followed(project, event.origin):
        return
    attempt = _attempt(event)
    with editing_jobs(project) as jobs:
        job = _job_of(project, jobs, event.origin)
        if not job.call:
            job = _launch_opened(project, jobs, job, attempt) or job
        if not job.ticket and not job.role:
            _note_breaches(project, jobs, job, attempt)
    if job.ticket:
        tickets = [job.ticket]
    elif job.role:  # Of several that were launched together, it may be any.
        unfinished = (each for each in jobs if each.role == job.role and not each.is_done)
        tickets = [each.ticket for each in unfinished if each.ticket]
    else:
        return
    breaches = [breach(project.root, ticket.access, attempt) for ticket in tickets]
    if breaches and all(breaches):
        yield Objection(f"The {job.role} {breaches[0]}.", "Answer from what you were given.")
    elif not tickets and _is_isolated(project, job.role):
        issue = f"The {job.role} may work only on a prompt that vellum printed."
        yield Objection(issue, "No dispatch is open, so say so and stop.")


def has_read(event: HasRead) -> Decision:
    """Notes which lines of a packet a subagent was shown."""
    project = Projects(event).here
    if project is None or not event.paths or not _is_followed(project, event.origin):
        return PASS
    with editing_jobs(project) as jobs:
        job = _job_of(project, jobs, event.origin)
        for ticket in (each.ticket for each in jobs if each.ticket and not each.is_done):
            if file := packet_file(project.root, ticket.access, event.paths[0]):
                job.lines_read.append((file, event.first, event.count))
                break
    return PASS


def _attempt(event: Event) -> Attempt:
    if isinstance(event, AboutToRun):
        from vellum.agents.shell.walk import effects_of

        effects = effects_of(event.command, event.cwd, powershell=event.powershell)
        named = list(paths_named(event.command, event.cwd))
        return Attempt(names=named, writes=[effect.path for effect in effects.files])
    if not isinstance(event, AboutToRead):
        return Attempt(writes=event.paths)
    if len(event.paths) == 1:
        return Attempt(reads=event.paths[0], searches=event.searches)
    return Attempt(names=event.paths)


def _possible_launches(jobs: list[Job], job: Job) -> Iterator[tuple[Job, Ticket]]:
    """The readers' launches that an unknown subagent may be serving, with their tickets."""
    for launch in jobs:
        if launch.ticket and launch.awaits_its_agent and launch.agent_type == job.agent_type:
            yield launch, launch.ticket


def _launch_opened(project: Project, jobs: list[Job], job: Job, attempt: Attempt) -> Job | None:
    """Finds the launch whose packet this attempt opens, and joins the subagent to it."""
    for launch, ticket in _possible_launches(jobs, job):
        if opens_its_packet(project.root, ticket.access, attempt):
            join(jobs, launch, job.agent_id)
            return launch
    return None


def _note_breaches(project: Project, jobs: list[Job], job: Job, attempt: Attempt) -> None:
    """Notes which reviews an unknown subagent's act would spoil, should it turn out to serve one.

    The act cannot be refused, since the subagent may have nothing to do with any review.
    """
    for _, ticket in _possible_launches(jobs, job):
        if broken := breach(project.root, ticket.access, attempt):
            job.breaches.setdefault(ticket.dispatch_id, broken)


def _is_isolated(project: Project, role: str) -> bool:
    definitions = (each for guard in project.guards for each in guard.roles())
    return any(each.isolated for each in definitions if each.name == role)


def _is_followed(project: Project, origin: Origin) -> bool:
    """Whether this may be one of the desks' subagents."""
    if _guard_of(project, origin.agent_type):
        return True
    return any(
        job.awaits_its_agent or job.agent_id == origin.agent_id for job in load_jobs(project)
    )


def replied(event: SubagentReplied) -> Decision:
    """Takes a subagent's report, and tells the person what came of it.

    Never blocks, and tells the subagent nothing: its next words would replace its report.
    """
    project = Projects(event).here
    agent_type = event.origin.agent_type
    if project and event.has_stopped and agent_type:  # The host's own helpers have no type.
        _note_explorer(project, agent_type)
    if project is None or not _is_followed(project, event.origin):
        return PASS
    with editing_jobs(project) as jobs:
        job = _job_of(project, jobs, event.origin)
        job.has_stopped |= event.has_stopped
        job.transcript = event.transcript or job.transcript
        lines = _settle(project, job, event.text, last=False)
        return tell_person(lines[0]) if lines else PASS


def _note_explorer(project: Project, agent_type: str) -> None:
    """Notes that the agent has explored, if this subagent is not one of the desks' own."""
    if not _guard_of(project, agent_type):
        with suppress(OSError):
            project.session.put(_EXPLORED, True)


def has_explored(project: Project) -> bool:
    """Whether a subagent that is not one of the desks' own has finished in this session."""
    return bool(project.session.get(_EXPLORED))


def after_launch(event: Launched) -> Decision:
    """Joins a launch to its agent, takes any reply, and tells the main agent the news."""
    project = Projects(event).here
    if project and event.has_completed:
        _note_explorer(project, event.agent_type)
    if project is None or not any(job.call == _call(event) for job in load_jobs(project)):
        return PASS
    with editing_jobs(project) as jobs:
        job = next(job for job in jobs if job.call == _call(event))
        join(jobs, job, event.agent_id)
        job.in_background = event.in_background
        if job.has_stopped or not job.in_background:
            text = "" if job.in_background else event.reply
            _settle(project, job, text, last=not job.in_background)
    return tell_agent(news(project))


def _settle(project: Project, job: Job, text: str, *, last: bool) -> list[str]:
    """Hands the reply to the desk. A job counts once, so it cannot be talked round later."""
    if job.is_done:
        return []
    if text.strip() and text not in job.texts:
        job.texts.append(text[: limits.REPLY_BYTES])
    lines = _outcome_of(project, job, last=last or (job.has_stopped and job.in_background))
    if lines is None:
        return []
    job.is_done = True
    job.texts = []
    job.lines_read = []
    project.session.put(_NEWS, project.session.get(_NEWS, []) + lines)
    earlier_files.renew(project)
    return lines


def _outcome_of(project: Project, job: Job, *, last: bool) -> list[str] | None:
    """Lines for the main agent on what came of a job, or None to wait for more of its reply."""
    guard = _guard_of(project, job.role)
    if guard is None:
        return None
    if job.ticket is None:
        lines = guard.after_subagent(job.role)
        return None if lines is None else list(lines)
    from vellum.review.replies import NO_DISPATCH, Reply, take_reply

    review = guard.review_of(job.ticket.stream, job.ticket.subject)
    broken = job.breaches.get(job.ticket.dispatch_id, "")
    reply = Reply(job.texts, job.transcript, last, broken, job.lines_read)
    outcome = take_reply(review, job.ticket, reply) if review else NO_DISPATCH
    if outcome is None:
        return None
    return [*outcome.message.split("\n"), *map(guard.told, outcome.findings)]


def news(project: Project) -> str:
    """What came of the subagents that have finished since the main agent was last told."""
    return brief(project.session.pop(_NEWS, []))


def any_at_work(project: Project) -> bool:
    """Whether one of the desks' subagents has been launched, and may yet reply."""
    recent = time.time() - _GIVEN_UP_SECONDS
    launched = (job for job in load_jobs(project) if job.call and not job.is_superseded)
    return any(not job.is_done and job.started > recent for job in launched)
