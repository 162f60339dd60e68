"""Which function answers which event. Each is imported only when its event comes."""

from vellum.agents import events
from vellum.agents.decisions import Decision
from vellum.agents.hosts.host import Host

_ONLY_CHECKED = (
    events.AboutToRead,
    events.HasRead,
    events.AboutToWrite,
    events.AboutToRun,
    events.SessionStarted,
)


def may_write(event: events.Event) -> bool:
    """Whether its handler may write in the project, so an interrupted change is finished first.

    Finishing one just before a tool runs could put another chapter where the tool is aimed.
    """
    return not isinstance(event, _ONLY_CHECKED)


def handle(event: events.Event, host: Host, is_personal: events.IsPersonal) -> Decision:
    """Passes an event to its handler, and returns that handler's decision."""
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
        case events.HasRead():
            from vellum.agents import subagents

            return subagents.has_read(event)
        case events.AboutToLaunch():
            from vellum.agents import subagents

            return subagents.before_launch(event)
        case events.Launched():
            from vellum.agents import subagents

            return subagents.after_launch(event)
        case events.SubagentReplied():
            from vellum.agents import subagents

            return subagents.replied(event)
        case _:
            return _handle_turn(event, host)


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
