"""What the hooks keep of each subagent between one event and the next."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field

from vellum.agents.project import Project
from vellum.review.access import Access, Ticket
from vellum.review.proof import Proof

_JOBS = "subagents"


@dataclass
class Job:
    """What is known so far of one subagent: its launch, its review, and what it has said."""

    agent_type: str = ""
    call: str = ""
    agent_id: str = ""
    role: str = ""
    ticket: Ticket | None = None
    """None for a subagent that is no reader, or whose launch is not known yet."""
    started: float = field(default_factory=time.time)
    texts: list[str] = field(default_factory=list)
    transcript: str = ""
    breaches: dict[str, str] = field(default_factory=dict)
    """By dispatch id, a rule of that review which it broke before its launch was known."""
    lines_read: list[tuple[str, int, int]] = field(default_factory=list)
    """Each read of a packet that the host reported: the file, the first line and how many."""
    in_background: bool = False
    has_stopped: bool = False
    is_done: bool = False
    is_superseded: bool = False
    """Its prompt was launched again before it got an agent, so it was probably declined."""

    @property
    def awaits_its_agent(self) -> bool:
        return bool(self.call) and not (self.agent_id or self.is_done or self.is_superseded)


def load_jobs(project: Project) -> list[Job]:
    """The session's jobs, as they were last stored."""
    jobs = []
    for stored in project.session.get(_JOBS, []):
        kept = stored["ticket"]
        ticket = None
        if isinstance(kept, list):  # JSON keeps a tuple as a list.
            ticket = Ticket(*kept)
            proof = Proof(*ticket.proof) if ticket.proof else None
            ticket = ticket._replace(access=Access(*ticket.access), proof=proof)
        jobs.append(Job(**stored | {"ticket": ticket}))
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


def join(jobs: list[Job], launch: Job, agent_id: str) -> None:
    """Gives a launch its agent, and what was heard of that agent before its job was known."""
    for early in [job for job in jobs if agent_id and job.agent_id == agent_id and not job.call]:
        launch.texts = early.texts
        launch.transcript = early.transcript
        launch.breaches = early.breaches
        launch.lines_read = early.lines_read
        launch.has_stopped = early.has_stopped
        launch.is_done = early.is_done
        jobs.remove(early)
    launch.agent_id = agent_id or launch.agent_id
