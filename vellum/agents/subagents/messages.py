"""Judges what another agent says to a reader after its launch."""

from vellum.agents.decisions import PASS, Decision, refuse, tell_agent
from vellum.agents.events import AboutToMessage
from vellum.agents.project import Project, Projects
from vellum.agents.subagents.jobs import Job, editing_jobs, load_jobs
from vellum.agents.subagents.roles import guard_of
from vellum.core.storage.change import changing

_EVERYONE = "*"
_SHORTEST_ID = 6
NUDGE = "Read all of what your prompt named, then give your whole reply in the form that it asks."


def before_message(event: AboutToMessage) -> Decision:
    """Refuses a message that could sway a reader.

    No list of words catches every hint, so a reader whose reply is still to count gets vellum's
    own nudge in place of whatever passes.
    """
    project = Projects(event).here
    if project is None or not load_jobs(project):
        return PASS
    with editing_jobs(project) as jobs:
        addressed = [job for job in jobs if _is_addressed(job, event.to)]
        faults = {job.call: _fault(project, job, event.text) for job in addressed}
        for job in addressed:
            if faults[job.call]:
                return refuse(
                    f"This message to the {job.role} {faults[job.call]}, so it could sway the "
                    f"verdict. If its reply did not count, send just this: {NUDGE}"
                )
        for job in addressed:
            _expect_another_reply(project, job)
    if all(faults[job.call] is None or job.has_counted for job in addressed):
        return PASS
    if event.text == NUDGE:
        return PASS
    told = tell_agent(f"the reader was sent this in place of your words: {NUDGE}")
    return told.with_input(event.reworded(NUDGE))


def _is_addressed(job: Job, to: str) -> bool:
    """Whether the address may mean this subagent: by its name, or its id whole or cut short."""
    address = to.strip().casefold()
    words = [word.strip("@[]()") for word in address.split()]
    if address == _EVERYONE:
        return not job.is_done
    if job.name and job.name.casefold() in (address, address.partition(" [")[0], *words):
        return True
    own = job.agent_id.casefold()
    return any(own.startswith(word) for word in words if _may_be_id(word, own))


def _may_be_id(word: str, own: str) -> bool:
    return bool(own) and len(word) >= min(_SHORTEST_ID, len(own))


def _fault(project: Project, job: Job, text: str) -> str | None:
    """What is wrong with saying this to a subagent. None if it is one that may be told anything."""
    guard = guard_of(project, job.role)
    if guard is None or job.ticket is None:
        return None
    review = guard.review_of(job.ticket.stream, job.ticket.subject)
    if review is None or not review.judges:
        return None
    from vellum.review.launch import message_fault

    return "" if text == NUDGE else message_fault(review, job.ticket, text)


def _expect_another_reply(project: Project, job: Job) -> None:
    """Readies a finished job for its next reply. A failed reader gets its packet back."""
    job.last_words = ""
    if not job.is_done:
        return
    job.has_stopped = True
    if job.has_counted or not job.packet:
        return
    with changing(project.root) as change:
        for path, name in job.packet.items():
            copy = project.session.copy(name)
            if copy.is_file() and not (project.root / path).exists():
                change.write(path, copy.read_bytes())
