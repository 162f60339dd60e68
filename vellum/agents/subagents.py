"""Follows the desks' subagents from launch to reply.

The host names a launch by its tool call and a running subagent by its agent id, joins the two
only when the call returns, and may deliver the reply before or after that. So whatever is heard
of an agent is kept until its job is known.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field

from vellum.agents import earlier_files
from vellum.agents.decisions import PASS, Decision, refuse, tell_agent, tell_person
from vellum.agents.events import (
    AboutToLaunch,
    AboutToRead,
    AboutToRun,
    Event,
    Launched,
    LaunchEvent,
    Origin,
    SubagentReplied,
)
from vellum.agents.project import Project, Projects, brief
from vellum.core import limits
from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.system.failure import as_error
from vellum.desks.guard import Guard, Objection
from vellum.review.access import Access, Attempt, Ticket, breach, opens_its_packet, paths_named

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
    ticket: Ticket | None = None
    """None for a subagent that is no reader, or whose launch is not known yet."""
    started: float = field(default_factory=time.time)
    texts: list[str] = field(default_factory=list)
    transcript: str = ""
    in_background: bool = False
    has_stopped: bool = False
    is_done: bool = False
    is_superseded: bool = False
    """Its prompt was launched again before it got an agent, so it was probably declined."""

    @property
    def awaits_its_agent(self) -> bool:
        return bool(self.call) and not (self.agent_id or self.is_done or self.is_superseded)


def _load(project: Project) -> list[_Run]:
    runs = []
    for stored in project.session.get(_RUNS, []):
        kept, ticket = stored["ticket"], None
        if isinstance(kept, list):  # JSON keeps a tuple as a list.
            stream, subject, dispatch_id, access = kept
            ticket = Ticket(stream, subject, dispatch_id, Access(*access))
        runs.append(_Run(**stored | {"ticket": ticket}))
    return runs


@contextmanager
def _runs(project: Project) -> Iterator[list[_Run]]:
    with project.session.locked():
        runs = _load(project)
        yield runs
        project.session.put(_RUNS, [asdict(run) for run in runs])


def _guard_of(project: Project, role: str) -> Guard | None:
    return next((g for g in project.guards if any(r.name == role for r in g.roles())), None)


def _call(event: LaunchEvent) -> str:
    """Names a launch, in the same way before and after it."""
    return event.origin.call_id or f"prompt {event.prompt[:2000]}"


def before_launch(event: AboutToLaunch) -> Decision:
    project = Projects(event).here
    if project is None:
        return PASS
    own_guard = _guard_of(project, event.agent_type)
    for guard in project.guards:
        try:
            run = _reader_launched(guard, event)
        except (VellumError, RefusedError) as error:
            # A damaged settings file must not stop a subagent that is nothing to do with it.
            if getattr(error, "file", "") and guard is not own_guard:
                continue
            return refuse(str(as_error(error)))
        if run:
            _follow(project, run)
            return PASS
    if own_guard:
        _follow(project, _Run(event.agent_type, _call(event), role=event.agent_type))
    return PASS


def _reader_launched(guard: Guard, event: AboutToLaunch) -> _Run | None:
    """The run of a subagent that is one of this desk's readers. Raises to refuse it."""
    review = guard.review_for(event.agent_type, event.prompt)
    if review is None:
        return None
    from vellum.review.launch import launch

    ticket = launch(review, event.prompt)
    guard.works_on(ticket.stream)
    return _Run(event.agent_type, _call(event), role=review.agent_type, ticket=ticket)


def _follow(project: Project, new: _Run) -> None:
    with _runs(project) as runs:
        runs[:] = [run for run in runs if run.call != new.call]
        for run in runs:
            if run.awaits_its_agent and run.ticket and new.ticket:
                run.is_superseded = run.ticket.dispatch_id == new.ticket.dispatch_id
        runs.append(new)


def _run_of(project: Project, runs: list[_Run], origin: Origin) -> _Run:
    """The run of the subagent that an event comes from."""
    known = (run for run in runs if origin.agent_id and run.agent_id == origin.agent_id)
    if run := next(known, None):
        return run
    role = origin.agent_type if _guard_of(project, origin.agent_type) else ""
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
    """What is to be said against an act of a reader's subagent, if it strays from its review."""
    project = Projects(event).here
    if project is None or not _is_followed(project, event.origin):
        return
    attempt = _attempt(event)
    with _runs(project) as runs:
        run = _run_of(project, runs, event.origin)
        if not run.call:
            run = _launch_opened(project, runs, run, attempt) or run
    if run.ticket:
        tickets = [run.ticket]
    elif run.role:  # Of several that were launched together, it may be any.
        tickets = [r.ticket for r in runs if r.role == run.role and r.ticket and not r.is_done]
    else:
        return
    breaches = [breach(project.root, ticket.access, attempt) for ticket in tickets]
    if breaches and all(breaches):
        yield Objection(f"The {run.role} {breaches[0]}.", "Answer from what you were given.")
    elif not tickets and _is_isolated(project, run.role):
        issue = f"The {run.role} may work only on a prompt that vellum printed."
        yield Objection(issue, "No dispatch is open, so say so and stop.")


def _attempt(event: Event) -> Attempt:
    if isinstance(event, AboutToRun):
        from vellum.agents.shell.walk import effects_of

        effects = effects_of(event.command, event.cwd, powershell=event.powershell)
        named = list(paths_named(event.command, event.cwd))
        return Attempt(names=named, writes=[effect.path for effect in effects.files])
    if not isinstance(event, AboutToRead):
        return Attempt(writes=event.paths)
    if len(event.paths) == 1:
        return Attempt(reads=event.paths[0])
    return Attempt(names=event.paths)


def _launch_opened(project: Project, runs: list[_Run], run: _Run, attempt: Attempt) -> _Run | None:
    """Whoever opens a launch's own packet is the subagent that it started, and is joined to it."""
    for launch in runs:
        if not (launch.ticket and launch.awaits_its_agent and launch.agent_type == run.agent_type):
            continue
        if opens_its_packet(project.root, launch.ticket.access, attempt):
            _join(runs, launch, run.agent_id)
            return launch
    return None


def _is_isolated(project: Project, role: str) -> bool:
    return any(r.isolated for guard in project.guards for r in guard.roles() if r.name == role)


def _is_followed(project: Project, origin: Origin) -> bool:
    """Whether this may be one of the desks' subagents."""
    return bool(_guard_of(project, origin.agent_type)) or any(
        run.awaits_its_agent or run.agent_id == origin.agent_id for run in _load(project)
    )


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
    if not _guard_of(project, agent_type):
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
    lines = _outcome_of(project, run, last=last or (run.has_stopped and run.in_background))
    if lines is None:
        return []
    run.is_done, run.texts = True, []
    project.session.put(_NEWS, project.session.get(_NEWS, []) + lines)
    earlier_files.renew(project)
    return lines


def _outcome_of(project: Project, run: _Run, *, last: bool) -> list[str] | None:
    """Lines for the main agent on what came of a run, or None to wait for more of its reply."""
    guard = _guard_of(project, run.role)
    if guard is None:
        return None
    if run.ticket is None:
        lines = guard.after_subagent(run.role)
        return None if lines is None else list(lines)
    from vellum.review.replies import NO_DISPATCH, Reply, take_reply

    review = guard.review_of(run.ticket.stream, run.ticket.subject)
    reply = Reply(run.texts, run.transcript, last)
    outcome = take_reply(review, run.ticket.dispatch_id, reply) if review else NO_DISPATCH
    if outcome is None:
        return None
    return [*outcome.message.split("\n"), *map(guard.told, outcome.findings)]


def news(project: Project) -> str:
    """What came of the subagents that have finished since the main agent was last told."""
    return brief(project.session.pop(_NEWS, []))


def any_at_work(project: Project) -> bool:
    """Whether one of the desks' subagents has been launched, and may yet reply."""
    recent = time.time() - _GIVEN_UP_SECONDS
    launched = (run for run in _load(project) if run.call and not run.is_superseded)
    return any(not run.is_done and run.started > recent for run in launched)
