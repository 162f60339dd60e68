"""Follows the desks' subagents from launch to reply.

The host names a launch by its tool call and a running subagent by its agent id, joins the two
only when the call returns, and may deliver the reply before or after that. So whatever is heard
of an agent is kept until its job is known.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field

from vellum.agents import earlier_files
from vellum.agents.decisions import PASS, Decision, refuse, tell_agent, tell_person
from vellum.agents.events import (
    AboutToLaunch,
    AboutToRead,
    Event,
    Launched,
    LaunchEvent,
    Origin,
    SubagentReplied,
)
from vellum.agents.project import Project, Projects, brief, explained
from vellum.core import limits
from vellum.core.checks.errors import RefusedError, VellumError
from vellum.desks.guard import Assignment, Guard, Objection, Reply

_RUNS = "subagents"
_NEWS = "news"
_EXPLORED = "explored"
_GIVEN_UP_SECONDS = 3600
"""The host sends nothing when a subagent is killed, or its launch is declined."""


@dataclass
class _Run:
    agent_type: str = ""
    call: str = ""
    agent_id: str = ""
    role: str = ""
    ticket: str = ""
    started: float = field(default_factory=time.time)
    texts: list[str] = field(default_factory=list)
    transcript: str = ""
    in_background: bool = False
    has_stopped: bool = False
    is_done: bool = False

    @property
    def job(self) -> Assignment:
        return Assignment(self.role, self.ticket)

    @property
    def awaits_its_agent(self) -> bool:
        return bool(self.call) and not (self.agent_id or self.is_done)

    def gives_way_to(self, call: str, job: Assignment) -> bool:
        """A launch that never got its agent was declined, if the same job is launched again."""
        return self.call == call or (self.awaits_its_agent and bool(job.ticket) and job == self.job)


def _load(project: Project) -> list[_Run]:
    return [_Run(**stored) for stored in project.session.get(_RUNS, [])]


@contextmanager
def _runs(project: Project) -> Iterator[list[_Run]]:
    with project.session.locked():
        runs = _load(project)
        yield runs
        project.session.put(_RUNS, [asdict(run) for run in runs])


def _desk_of(project: Project, role: str) -> Guard | None:
    return next((d for d in project.desks if any(r.name == role for r in d.roles())), None)


def _call(event: LaunchEvent) -> str:
    """Names a launch, in the same way before and after it."""
    return event.origin.call_id or f"prompt {event.prompt[:2000]}"


def before_launch(event: AboutToLaunch) -> Decision:
    project = Projects(event).here
    if project is None:
        return PASS
    agent_type = event.agent_type
    for desk in project.desks:
        try:
            job = desk.job_for(agent_type, event.prompt)
        except (VellumError, RefusedError) as error:
            # A damaged settings file must not stop a subagent that is nothing to do with it.
            if getattr(error, "file", "") and _desk_of(project, agent_type) is not desk:
                continue
            return refuse(explained(error))
        if job:
            with _runs(project) as runs:
                runs[:] = [run for run in runs if not run.gives_way_to(_call(event), job)]
                runs.append(_Run(agent_type, _call(event), role=job.role, ticket=job.ticket))
            break
    return PASS


def _run_of(project: Project, runs: list[_Run], origin: Origin) -> _Run:
    """The run of the subagent that an event comes from."""
    known = (run for run in runs if origin.agent_id and run.agent_id == origin.agent_id)
    if run := next(known, None):
        return run
    role = origin.agent_type if _desk_of(project, origin.agent_type) else ""
    # A team's own copy of a role, such as room-blind-reader, is held as that role is.
    waiting = (run for run in runs if run.awaits_its_agent and run.agent_type == origin.agent_type)
    launches = [run for run in waiting if role or run.agent_type.endswith(f"-{run.role}")]
    if len(launches) == 1:
        launches[0].agent_id = origin.agent_id
        return launches[0]
    run = _Run(origin.agent_type, agent_id=origin.agent_id, role=role)
    if origin.agent_id:
        runs.append(run)
    return run


def _join(runs: list[_Run], launch: _Run, agent_id: str) -> None:
    """Gives a launch its agent, and what was heard of that agent before its job was known."""
    for early in [run for run in runs if agent_id and run.agent_id == agent_id and not run.call]:
        launch.texts, launch.transcript = early.texts, early.transcript
        launch.has_stopped, launch.is_done = early.has_stopped, early.is_done
        runs.remove(early)
    launch.agent_id = agent_id or launch.agent_id


def trespass(event: Event) -> Iterator[Objection]:
    """For a confined subagent that does anything but read the files that it was given."""
    project = Projects(event).here
    if project is None or not _is_followed(project, event.origin):
        return
    reads_one_file = isinstance(event, AboutToRead) and len(event.paths) == 1
    wanted = os.path.realpath(event.paths[0]) if reads_one_file else ""
    with _runs(project) as runs:
        run = _run_of(project, runs, event.origin)
        if not run.call:  # Whoever opens a launch's own file is the subagent that it started.
            for launch in (each for each in runs if each.awaits_its_agent):
                if launch.agent_type == run.agent_type and wanted in (
                    _readable(project, launch.job) or ()
                ):
                    _join(runs, launch, event.origin.agent_id)
                    run = launch
                    break
    allowed = _readable(project, run.job)
    if allowed is not None and wanted not in allowed:
        yield Objection(
            f"The {run.role} may read the file that its prompt names, and do nothing else.",
            "Answer from that file alone."
            if allowed
            else "No dispatch is open, so say so and stop.",
        )


def _is_followed(project: Project, origin: Origin) -> bool:
    """Whether this may be one of the desks' subagents."""
    return bool(_desk_of(project, origin.agent_type)) or any(
        run.awaits_its_agent or run.agent_id == origin.agent_id for run in _load(project)
    )


def _readable(project: Project, job: Assignment) -> list[str] | None:
    desk = _desk_of(project, job.role)
    try:
        paths = desk.may_read(job) if desk else None
    except VellumError:
        return []
    return None if paths is None else [os.path.realpath(project.root / path) for path in paths]


def replied(event: SubagentReplied) -> Decision:
    """Never blocks, and tells the subagent nothing: its next words would replace its report."""
    project = Projects(event).here
    agent_type = event.origin.agent_type
    if project and event.has_stopped and agent_type:  # The host's own helpers have no type.
        _note_explorer(project, agent_type)
    if project is None or not _is_followed(project, event.origin):
        return PASS
    with _runs(project) as runs:
        run = _run_of(project, runs, event.origin)
        run.has_stopped |= event.has_stopped
        run.transcript = event.transcript or run.transcript
        return tell_person("".join(_settle(project, run, event.text, last=False)[:1]))


def _note_explorer(project: Project, agent_type: str) -> None:
    """Any subagent that is not one of the desks' own counts as one."""
    if not _desk_of(project, agent_type):
        with suppress(OSError):
            project.session.put(_EXPLORED, True)


def has_explored(project: Project) -> bool:
    return bool(project.session.get(_EXPLORED))


def after_launch(event: Launched) -> Decision:
    project = Projects(event).here
    if project and event.has_completed:
        _note_explorer(project, event.agent_type)
    if project is None or not any(run.call == _call(event) for run in _load(project)):
        return PASS
    with _runs(project) as runs:
        run = next(run for run in runs if run.call == _call(event))
        _join(runs, run, event.agent_id)
        run.in_background = event.in_background
        if run.has_stopped or not run.in_background:
            text = "" if run.in_background else event.reply
            _settle(project, run, text, last=not run.in_background)
    return tell_agent(news(project))


def _settle(project: Project, run: _Run, text: str, *, last: bool) -> list[str]:
    """Hands the reply to the desk. A run counts once, so it cannot be talked round later."""
    if run.is_done:
        return []
    if text.strip() and text not in run.texts:
        run.texts.append(text[: limits.REPLY_BYTES])
    desk = _desk_of(project, run.role)
    reply = Reply(run.texts, run.transcript, last or (run.has_stopped and run.in_background))
    finished = desk.finished(run.job, reply) if desk else None
    if finished is None:
        return []
    lines = list(finished)
    run.is_done, run.texts = True, []
    project.session.put(_NEWS, project.session.get(_NEWS, []) + lines)
    earlier_files.renew(project)
    return lines


def news(project: Project) -> str:
    """What came of the subagents that have finished since the main agent was last told."""
    return brief(project.session.pop(_NEWS, []))


def any_at_work(project: Project) -> bool:
    """Whether one of the desks' subagents has been launched, and may yet reply."""
    recent = time.time() - _GIVEN_UP_SECONDS
    return any(run.call and not run.is_done and run.started > recent for run in _load(project))
