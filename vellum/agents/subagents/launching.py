"""Admits a subagent, or refuses one whose reply could not count."""

from typing import TYPE_CHECKING

from vellum.agents.decisions import PASS, Decision, refuse, tell_agent
from vellum.agents.events import AboutToLaunch
from vellum.agents.hosts.host import Host
from vellum.agents.project import Project, Projects
from vellum.agents.subagents.jobs import Job, call_of, follow
from vellum.agents.subagents.roles import guard_of, is_isolated, plays
from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.system.failure import as_error
from vellum.desks.guard import Guard

if TYPE_CHECKING:
    from vellum.review.protocol import Review


def before_launch(event: AboutToLaunch, host: Host) -> Decision:
    """Starts to follow a desk's subagent, or refuses a reader whose reply could not count."""
    project = Projects(event).here
    if project is None:
        return PASS
    own_guard = guard_of(project, event.agent_type)
    for guard in project.guards:
        try:
            if review := guard.review_for(event.agent_type, event.prompt):
                _require_fit(project, review, event.agent_type, host)
                return _admit(project, guard, review, event)
        except (VellumError, RefusedError) as error:
            # A damaged settings file must not stop a subagent that is nothing to do with it.
            if getattr(error, "file", "") and guard is not own_guard:
                continue
            return refuse(str(as_error(error)))
    if own_guard:
        job = Job(event.agent_type, call_of(event), name=event.name, role=event.agent_type)
        follow(project, job)
    return PASS


def _require_fit(project: Project, review: "Review", agent_type: str, host: Host) -> None:
    """Raises unless a subagent of this type, on this host, can give the review."""
    role = review.agent_type
    if not host.can_witness:
        raise VellumError(
            f"{host.title} does not show vellum what a subagent reads, so this one's reply "
            "could not count.",
            f"Run {review.run_command} instead.",
        )
    if is_isolated(project, role) and not plays(project, agent_type, role):
        raise VellumError(
            f"A subagent of the type `{agent_type or 'general-purpose'}` may know the conversation "
            "or the project's instructions, so its reply could not count.",
            f"Start it with the type `{role}`.",
        )


def _admit(project: Project, guard: Guard, review: "Review", event: AboutToLaunch) -> Decision:
    """Follows a reader. One that comes with a prompt of the agent's own is given vellum's."""
    from vellum.review.launch import launch, supplied_prompt

    prompt = event.prompt
    if event.reworded and not review.is_dispatched_by(prompt):
        prompt = supplied_prompt(review)
    ticket = launch(review, prompt)
    guard.works_on(ticket.stream)
    role = review.agent_type
    job = Job(event.agent_type, call_of(event), name=event.name, role=role, ticket=ticket)
    for path in ticket.access.packet:
        job.packet[path] = project.session.keep((project.root / path).read_bytes())
    follow(project, job)
    decision = PASS
    if prompt != event.prompt:
        decision = tell_agent(
            f"this subagent was given the prompt of {review.dispatch_command} in place of yours, "
            "so that its reply counts. vellum files that reply: write no report of it yourself."
        )
    new_input = event.reworded(prompt, str(project.root)) if event.reworded else None
    return decision.with_input(new_input)
