"""Fits the advice on getting a review to what an agent can do on its host."""

from vellum.agents.decisions import Decision, Verdict
from vellum.agents.events import Event
from vellum.agents.hosts.host import Host
from vellum.agents.project import Projects


def fitted(decision: Decision, event: Event, host: Host) -> Decision:
    """The decision, naming `dispatch` where a subagent can review, and otherwise `run`."""
    project = Projects(event).here
    if project is None or decision.verdict is Verdict.ASK:  # A question quotes what was typed.
        return decision
    text, notices = decision.text, decision.notices
    for guard in project.guards:
        text = guard.advice(text, can_witness=host.can_witness)
        if not host.can_witness:  # Elsewhere, the person may take either way.
            notices = [guard.advice(each, can_witness=False) for each in notices]
    return Decision(decision.verdict, text, notices, decision.new_input)
