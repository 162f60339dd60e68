"""Fits the advice on getting a review to what an agent can do on its host."""

from collections.abc import Iterable

from vellum.agents.hosts.host import Host
from vellum.desks.guard import Guard


def advice_for(host: Host, guards: Iterable[Guard], text: str) -> str:
    """The text, naming `dispatch` where the host's subagents can review, and otherwise `run`."""
    for guard in guards:
        text = guard.advice(text, can_witness=host.can_witness)
    return text
