"""`vellum hook`. Most events are none of its business, and those are answered before any desk,
or even pathlib, is loaded."""

import json
import os
import sys

from vellum.agents.decisions import PASS, Decision, Verdict, warn
from vellum.agents.events import (
    AboutToRead,
    AboutToRun,
    AboutToUse,
    AboutToWrite,
    Event,
    HasRead,
    IsPersonal,
    Wrote,
)
from vellum.agents.hosts.host import REFUSED, Answer, Host, refusal
from vellum.agents.hosts.payload import Fields
from vellum.agents.hosts.registry import DEFAULT_HOST, HOSTS, host_named
from vellum.agents.hosts.unknown import Unchecked, sender_of, unchecked
from vellum.desks.registry import find_root

SHIM_VARIABLE = "VELLUM_SHIM"
SHIM_REFUSED = 75
"""What the shim takes for a refusal. A broken install, or another program, may well exit 2."""


def serve(is_personal: IsPersonal, host_name: str = DEFAULT_HOST) -> int:
    """Answers the event on standard input, and returns the exit code."""
    answer = answer_to(sys.stdin.buffer.read() if sys.stdin else b"", is_personal, host_name)
    sys.stdout.buffer.write(answer.out.encode())
    sys.stderr.buffer.write(answer.error.encode(errors="replace"))
    return SHIM_REFUSED if answer.code == REFUSED and SHIM_VARIABLE in os.environ else answer.code


def answer_to(data: bytes, is_personal: IsPersonal, host_name: str = DEFAULT_HOST) -> Answer:
    """Parses what the host sent, decides, and renders the decision for that host."""
    host = host_named(host_name)
    try:
        payload = Fields(json.loads(data))
        sender = sender_of(payload)
        if sender == host_name:
            sender = ""
        if sender in HOSTS:  # Its own parser and its own answers hold it to the gates.
            host = host_named(sender)
        event = _event_in(payload, host, sender)
    except (ValueError, RecursionError, OSError):
        decision = warn("the hook's input is not a JSON event, so nothing was checked.")
        return host.render(decision.signed(host.longest_text), "")
    if event is None:
        return host.render(PASS, "")
    decision = _decision(event, host, is_personal)
    if isinstance(event, AboutToUse) and decision.verdict is Verdict.PASS:
        # The subagent is free to use the tool, which may still be one that cannot be checked.
        unknown = unchecked(payload, sender)
        decision = _decision(unknown, host, is_personal) if unknown else decision
    if sender in HOSTS and not isinstance(event, Unchecked) and _roots(event):
        from vellum.agents.unchecked import wrong_host

        decision = decision.also_telling(wrong_host(sender))
    decision = decision.signed(host.longest_text)
    is_in_doubt = isinstance(event, Unchecked) and sender_of(payload) not in HOSTS
    if is_in_doubt and decision.verdict is Verdict.REFUSE:
        return refusal(decision)  # There is no knowing which host will read it.
    return host.render(decision, event.origin.name)


def _event_in(payload: Fields, host: Host, sender: str) -> Event | None:
    """The event in a payload, or None if it is known to be none of the hooks' business.

    `sender` is whoever sent it, if that is not the host for which the hook was installed.
    """
    if sender and sender not in HOSTS:
        return unchecked(payload, sender)
    return host.parse(payload) or unchecked(payload, sender)


def _decision(event: Event, host: Host, is_personal: IsPersonal) -> Decision:
    accounts: list[str] = []
    try:
        if not _may_matter(event):
            return PASS
        if isinstance(event, Unchecked):
            from vellum.agents.unchecked import answer

            return answer(event)
        from vellum.agents import handlers

        if handlers.may_write(event):
            _finish_interrupted(event, accounts)
        decision = handlers.handle(event, host, is_personal)
    except Exception as error:
        from vellum.core.system.failure import as_error

        decision = warn(f"{event.origin.name} was not checked. {as_error(error)}")
    return decision.also_telling(" ".join(accounts)) if accounts else decision


def _finish_interrupted(event: Event, accounts: list[str]) -> None:
    """Finishes any interrupted change in the event's projects, and adds what to tell of it."""
    from pathlib import Path

    from vellum.core.storage.interruption import Finished, finishing_first

    finished: list[Finished] = []
    try:
        with finishing_first(map(Path, _roots(event)), finished):
            pass
    finally:
        accounts += (each.message for each in finished)


def _may_matter(event: Event) -> bool:
    """Whether the event needs a closer look. If not, the hook exits early."""
    if isinstance(event, AboutToRead | HasRead) and not event.origin.is_subagent:
        return False
    if isinstance(event, AboutToRun):
        return True  # A command may name a project from anywhere.
    roots = _roots(event)
    if roots and isinstance(event, AboutToWrite | Wrote) and not event.origin.is_subagent:
        from vellum.agents.unguarded import are_unguarded

        changes = event.changes if isinstance(event, AboutToWrite) else None
        return not are_unguarded(event.paths, roots, changes)
    return bool(roots)


def _roots(event: Event) -> list[str]:
    """The projects that the agent works in, or that its tool is aimed at."""
    places = list(event.origin.folders)
    for path in event.paths:
        places += (os.path.abspath(path), os.path.realpath(path))
    return [root for root in map(find_root, places) if root]
