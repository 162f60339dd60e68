"""Takes a subagent's reply, or ends the job of one that will give none."""

from collections.abc import Collection

from vellum.agents import earlier_files
from vellum.agents.decisions import PASS, Decision, tell_agent, tell_person
from vellum.agents.events import Launched, SubagentEnded, SubagentReplied
from vellum.agents.project import Project, Projects
from vellum.agents.subagents.jobs import (
    Job,
    call_of,
    editing_jobs,
    is_followed,
    job_of,
    join,
    load_jobs,
    shares_its_packet,
)
from vellum.agents.subagents.news import keep_news, news, note_explorer
from vellum.agents.subagents.roles import guard_of
from vellum.core import limits
from vellum.core.text.decoding import digest


def replied(event: SubagentReplied) -> Decision:
    """Takes a subagent's report, and tells the person what came of it.

    Never blocks, and tells the subagent nothing: its next words would replace its report.
    """
    project = Projects(event).here
    agent_type = event.origin.agent_type
    if project and event.has_stopped and agent_type:  # The host's own helpers have no type.
        note_explorer(project, agent_type)
    if project is None or not is_followed(project, event.origin):
        return PASS
    with editing_jobs(project) as jobs:
        job = job_of(project, jobs, event.origin)
        is_echo = job.ticket is not None and digest(event.text) == job.last_words
        if job.is_done and job.has_stopped and not is_echo:
            _resume(job)
        if event.has_stopped:
            job.has_stopped = True
            job.last_words = digest(event.text)
        job.transcript = event.transcript or job.transcript
        lines = _settle(project, jobs, job, event.text, last=False)
        return tell_person(lines[0]) if lines else PASS


def _resume(job: Job) -> None:
    """Opens a finished job for another reply, which no tool call is waiting for."""
    job.is_done = job.has_stopped = False
    job.is_resumed = job.in_background = True


def after_launch(event: Launched) -> Decision:
    """Joins a launch to its agent, takes any reply, and tells the main agent the news."""
    project = Projects(event).here
    if project and event.has_completed:
        note_explorer(project, event.agent_type)
    if project is None or not any(job.call == call_of(event) for job in load_jobs(project)):
        return PASS
    with editing_jobs(project) as jobs:
        job = next(job for job in jobs if job.call == call_of(event))
        join(jobs, job, event.agent_id)
        job.in_background = event.in_background
        if job.has_stopped or not job.in_background:
            text = "" if job.in_background else event.reply
            _settle(project, jobs, job, text, last=not job.in_background)
    return tell_agent(news(project))


def ended(event: SubagentEnded) -> Decision:
    """Ends the job of a subagent that has failed, or been stopped."""
    project = Projects(event).here
    if project is None or not load_jobs(project):
        return PASS
    with editing_jobs(project) as jobs:
        if event.origin.agent_id == event.agent_id and is_followed(project, event.origin):
            job_of(project, jobs, event.origin)
        for job in jobs:
            if job.call and event.agent_id in (job.agent_id, job.name):
                _cut_short(project, jobs, job)
    # A failed subagent's event is its own, and the main agent would never see the answer.
    return PASS if event.origin.is_subagent else tell_agent(news(project))


def end_all_but(project: Project, running: Collection[str]) -> None:
    """At the main agent's stop, ends every job whose subagent the host no longer lists."""
    if all(job.is_done or job.is_superseded for job in load_jobs(project)):
        return
    with editing_jobs(project) as jobs:
        for job in jobs:
            if job.awaits_its_agent:
                job.is_superseded = True
            elif job.call and job.agent_id and job.agent_id not in running:
                _cut_short(project, jobs, job)


def _cut_short(project: Project, jobs: list[Job], job: Job) -> None:
    _settle(project, jobs, job, "", last=True, is_cut_short=True)
    job.has_stopped = True


def _settle(
    project: Project,
    jobs: list[Job],
    job: Job,
    text: str,
    *,
    last: bool,
    is_cut_short: bool = False,
) -> list[str]:
    """Hands the reply to the desk, once. Returns lines for the main agent."""
    if job.is_done:
        return []
    if text.strip() and text not in job.texts:
        job.texts.append(text[: limits.REPLY_BYTES])
    last = last or (job.has_stopped and job.in_background)
    lines = _outcome_of(project, jobs, job, last=last, is_cut_short=is_cut_short)
    if lines is None:
        return []
    job.is_done = True
    job.texts = []
    job.transcript = ""
    keep_news(project, lines, is_review=job.ticket is not None)
    earlier_files.renew(project)
    return lines


def _outcome_of(
    project: Project, jobs: list[Job], job: Job, *, last: bool, is_cut_short: bool
) -> list[str] | None:
    """Lines for the main agent on what came of a job, or None to wait for more of its reply."""
    guard = guard_of(project, job.role)
    if guard is None:
        return None
    if job.ticket is None:
        lines = guard.after_subagent(job.role)
        return None if lines is None else list(lines)
    from vellum.review.replies import NO_DISPATCH, Reply, Taken, take_reply

    review = guard.review_of(job.ticket.stream, job.ticket.subject)
    reply = Reply(
        job.texts,
        # A resumed subagent's transcript still holds its earlier verdict.
        "" if job.is_resumed else job.transcript,
        last,
        job.lines_read,
        is_cut_short=is_cut_short,
        is_resumed=job.is_resumed,
        has_counted=job.has_counted,
        shares_packet=shares_its_packet(jobs, job),
    )
    taken = take_reply(review, job.ticket, reply) if review else Taken(NO_DISPATCH)
    if taken is None:
        return None
    job.has_counted |= taken.counts
    return [*taken.outcome.message.split("\n"), *map(guard.told, taken.outcome.findings)]
