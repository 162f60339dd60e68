"""What the hooks keep of each subagent between one event and the next."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, fields

from vellum.agents.events import LaunchEvent, Origin
from vellum.agents.project import Project
from vellum.agents.subagents.roles import guard_of, plays
from vellum.review.access import Access, Ticket
from vellum.review.proof import Proof

_JOBS = "subagents"
_KNOWN_AT_LAUNCH = ("agent_type", "call", "name", "role", "ticket", "packet")


@dataclass
class Job:
    """What is known so far of one subagent: its launch, its review, and what it has said."""

    agent_type: str = ""
    call: str = ""
    agent_id: str = ""
    name: str = ""
    """What the main agent chose to call it."""
    role: str = ""
    ticket: Ticket | None = None
    """None for a subagent that is no reader, or whose launch is not known yet."""
    texts: list[str] = field(default_factory=list)
    transcript: str = ""
    lines_read: list[tuple[str, int, int]] = field(default_factory=list)
    """Each read of its material that the host reported: the file, the first line and how many."""
    packet: dict[str, str] = field(default_factory=dict)
    """The session's copy of each file of its packet, for if it is resumed after a failed try."""
    last_words: str = ""
    """A hash of what it last stopped with. Hooks that are installed twice hear that twice."""
    in_background: bool = False
    has_stopped: bool = False
    is_done: bool = False
    is_resumed: bool = False
    has_counted: bool = False
    """A reply of its own has been filed."""
    is_superseded: bool = False
    """It never got an agent, so its launch was probably declined."""

    @property
    def awaits_its_agent(self) -> bool:
        return bool(self.call) and not (self.agent_id or self.is_done or self.is_superseded)


def call_of(event: LaunchEvent) -> str:
    """Names a launch, in the same way before and after it."""
    return event.origin.call_id or f"prompt {event.prompt[:2000]}"


def load_jobs(project: Project) -> list[Job]:
    """The session's jobs, as they were last stored."""
    jobs = []
    known = {each.name for each in fields(Job)}  # The session may be older than this release.
    for stored in project.session.get(_JOBS, []):
        kept = stored["ticket"]
        ticket = None
        if isinstance(kept, list):  # JSON keeps a tuple as a list.
            ticket = Ticket(*kept)
            proof = Proof(*ticket.proof) if ticket.proof else None
            ticket = ticket._replace(access=Access(*ticket.access), proof=proof)
        values = {name: value for name, value in stored.items() if name in known}
        values["ticket"] = ticket
        jobs.append(Job(**values))
    return jobs


@contextmanager
def editing_jobs(project: Project) -> Iterator[list[Job]]:
    """Gives the session's jobs under its lock, and stores them again after the block."""
    with project.session.locked():
        jobs = load_jobs(project)
        yield jobs
        project.session.put(_JOBS, [asdict(job) for job in jobs])


def follow(project: Project, new: Job) -> None:
    """Stores a new job, which supersedes any that still awaits an agent for the same dispatch."""
    with editing_jobs(project) as jobs:
        jobs[:] = [job for job in jobs if job.call != new.call]
        for job in jobs:
            if job.awaits_its_agent and job.ticket and new.ticket:
                job.is_superseded = job.ticket.dispatch_id == new.ticket.dispatch_id
        jobs.append(new)


def is_followed(project: Project, origin: Origin) -> bool:
    """Whether an event may come from one of the desks' subagents."""
    if guard_of(project, origin.agent_type):
        return True
    return any(
        job.awaits_its_agent or job.agent_id == origin.agent_id for job in load_jobs(project)
    )


def job_of(project: Project, jobs: list[Job], origin: Origin) -> Job:
    """The job of the subagent that an event comes from."""
    known = (job for job in jobs if origin.agent_id and job.agent_id == origin.agent_id)
    if job := next(known, None):
        return job
    # A subagent of a general type may have nothing to do with the launch that is waiting.
    launches = [
        job
        for job in launches_of(jobs, origin.agent_type)
        if plays(project, job.agent_type, job.role)
    ]
    if len(launches) == 1:
        launches[0].agent_id = origin.agent_id
        return launches[0]
    own_role = origin.agent_type if guard_of(project, origin.agent_type) else ""
    role = launches[0].role if launches else own_role
    job = Job(origin.agent_type, agent_id=origin.agent_id, role=role)
    if origin.agent_id:
        jobs.append(job)
    return job


def launches_of(jobs: list[Job], agent_type: str) -> list[Job]:
    """The launches of this type whose agents are not known yet."""
    return [job for job in jobs if job.awaits_its_agent and job.agent_type == agent_type]


def shares_its_packet(jobs: list[Job], job: Job) -> bool:
    """Whether another subagent may still be reading this one's packet."""
    at_work = (each for each in jobs if not (each is job or each.is_done or each.is_superseded))
    return any(each.packet.keys() & job.packet.keys() for each in at_work)


def join(jobs: list[Job], launch: Job, agent_id: str) -> None:
    """Gives a launch its agent, and what was heard of that agent before its job was known."""
    for early in [job for job in jobs if agent_id and job.agent_id == agent_id]:
        if early is launch:
            continue
        launch.texts = early.texts
        launch.transcript = early.transcript
        launch.lines_read = early.lines_read
        launch.last_words = early.last_words
        launch.has_stopped = early.has_stopped
        launch.is_done = early.is_done
        launch.has_counted = early.has_counted
        jobs.remove(early)
        if early.call:  # It was taken for the agent of another launch of the same prompt.
            launched = {name: getattr(early, name) for name in _KNOWN_AT_LAUNCH}
            jobs.append(Job(**launched))
    launch.agent_id = agent_id or launch.agent_id
