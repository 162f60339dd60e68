"""Which function answers which event. Each is imported only when its event comes."""

from vellum.agents import events
from vellum.agents.decisions import Decision, Verdict
from vellum.agents.hosts.host import Host

_ONLY_CHECKED = (
    events.AboutToRead,
    events.HasRead,
    events.AboutToWrite,
    events.AboutToRun,
    events.AboutToUse,
    events.SessionStarted,
)


def may_write(event: events.Event) -> bool:
    """Whether its handler may write in the project, so an interrupted change is finished first.

    Finishing one just before a tool runs could put another chapter where the tool is aimed.
    """
    return not isinstance(event, _ONLY_CHECKED)


def handle(event: events.Event, host: Host, is_personal: events.IsPersonal) -> Decision:
    """Passes an event to its handler, and returns that handler's decision."""
    decision = _handle_tool(event, host, is_personal)
    if not any("`vellum " in text for text in (decision.text, *decision.notices)):
        return decision
    from vellum.agents.advice import fitted

    return fitted(decision, event, host)


def _handle_tool(event: events.Event, host: Host, is_personal: events.IsPersonal) -> Decision:
    match event:
        case events.AboutToWrite():
            from vellum.agents import writes

            return writes.before(event, host)
        case events.Wrote():
            from vellum.agents import writes

            return writes.after(event)
        case events.AboutToRun():
            from vellum.agents import routine_acts, shell_commands

            decision = shell_commands.before(event, host, is_personal)
            return routine_acts.allowing_command(event, decision)
        case events.Ran():
            from vellum.agents import shell_commands

            return shell_commands.after(event, is_personal)
        case events.AboutToRead():
            from vellum.agents import guard, routine_acts

            return routine_acts.allowing_packet(event, guard.decide(guard.confinement(event), host))
        case events.AboutToUse():
            from vellum.agents import guard

            return guard.decide(guard.confinement(event), host)
        case events.HasRead():
            from vellum.agents.subagents import confinement

            return confinement.has_read(event)
        case events.AboutToLaunch() | events.AboutToMessage():
            return _handle_request(event, host)
        case events.Launched() | events.SubagentReplied() | events.SubagentEnded():
            return _handle_ending(event)
        case _:
            return _handle_turn(event, host)


def _handle_request(event: events.AboutToLaunch | events.AboutToMessage, host: Host) -> Decision:
    from vellum.agents import guard
    from vellum.agents.subagents import launching, messages

    confined = guard.decide(guard.confinement(event), host)
    if confined.verdict is not Verdict.PASS:
        return confined
    if isinstance(event, events.AboutToLaunch):
        return launching.before_launch(event, host)
    return messages.before_message(event)


def _handle_ending(
    event: events.Launched | events.SubagentReplied | events.SubagentEnded,
) -> Decision:
    from vellum.agents.subagents import ending

    if isinstance(event, events.Launched):
        return ending.after_launch(event)
    if isinstance(event, events.SubagentReplied):
        return ending.replied(event)
    return ending.ended(event)


def _handle_turn(event: events.Event, host: Host) -> Decision:
    from vellum.agents import turns

    match event:
        case events.SessionStarted():
            return turns.session_started(event, host)
        case events.Prompted():
            return turns.prompted(event)
        case events.AskedPerson():
            return turns.asked(event)
        case events.AboutToCompact():
            return turns.compacting(event)
        case events.AboutToStop():
            return turns.stopping(event)
    raise TypeError(f"Nothing handles {type(event).__name__}.")
