"""The turns of a session: its start, the person's prompts, compaction, and the agent's stops."""

from contextlib import suppress

from vellum.agents import earlier_files
from vellum.agents.decisions import PASS, Decision, Verdict, send_back, tell_agent, tell_person
from vellum.agents.events import AboutToCompact, AboutToStop, AskedPerson, Prompted, SessionStarted
from vellum.agents.hosts.host import Host
from vellum.agents.project import Project, Projects, brief
from vellum.agents.subagents import ending, news
from vellum.agents.subagents.confinement import briefing_of_reader
from vellum.core.wording import printable

_BLOCKED = "blocked stops"
_REMINDED = "reminded of"
_PREAMBLE = "this project's gates are enforced by hooks; the vellum skill explains them."
_LEFT_OUT = "- (more is left out here)"


def session_started(event: SessionStarted, host: Host) -> Decision:
    """Gives the agent each desk's briefing, unless it is a reader, whom that would sway."""
    project = Projects(event).here
    if project is None:
        return PASS
    if carry_on := briefing_of_reader(project, event.origin):
        return tell_agent(carry_on)
    with suppress(OSError):
        project.session.forget_old()
    earlier_files.renew(project)
    briefings = filter(None, (guard.briefing().strip() for guard in project.guards))
    text = printable("\n\n".join((_PREAMBLE, *briefings)))
    return tell_agent(_within_cap(text, host.longest_text))


def _within_cap(text: str, cap: int) -> str:
    """Cuts a text to the cap, longest sections first, so that the last ones are not lost."""
    sections = [section.split("\n") for section in text.split("\n\n")]
    while len(text) >= cap:
        longest = max(sections, key=lambda lines: sum(map(len, lines)))
        if longest == [_LEFT_OUT]:
            break
        if longest[-1] == _LEFT_OUT:
            longest.pop()
        longest[-1] = _LEFT_OUT
        text = "\n\n".join("\n".join(lines) for lines in sections)
    return text


def prompted(event: Prompted) -> Decision:
    """Lets the desks hear a prompt. It may be a subagent's report, and not the person's words."""
    project = Projects(event).here
    if project is None:
        return PASS
    if project.session.pop(_BLOCKED):
        for guard in project.guards:
            guard.prompted()
    lines = [line for guard in project.guards for line in guard.heard(event.prompt)]
    if latest := news.news(project):
        lines.append(latest)
    return tell_agent(brief(lines))


def asked(event: AskedPerson) -> Decision:
    """Lets the desks know that the agent has put a question to the person."""
    project = Projects(event).here
    if project is None or not any(question.strip() for question in event.questions):
        return PASS
    has_explored = news.has_explored(project)
    lines = [line for guard in project.guards for line in guard.asked(has_explored=has_explored)]
    return tell_agent(brief(lines))


def compacting(event: AboutToCompact) -> Decision:
    """Lets the desks save what the main agent is about to forget."""
    project = Projects(event).here
    if project and not event.origin.is_subagent:
        for guard in project.guards:
            guard.before_compaction()
    return PASS


def stopping(event: AboutToStop) -> Decision:
    """Tells the person what was lost and what readers said, and deals with what is still open."""
    project = Projects(event).here
    if project is None:
        return PASS
    if event.running is not None:
        ending.end_all_but(project, event.running)
    may_go_on = not (event.is_out_of_room or event.awaits_subagents)
    decision = _what_is_open(project, event) if may_go_on else PASS
    latest = news.news(project) if decision.verdict is Verdict.SEND_BACK else ""
    if latest:
        decision = decision.with_text(f"{decision.text}\n{latest}")
    # Not every host shows a message that is given as a subagent stops.
    verdicts = news.verdicts(project)
    losses = brief([line for guard in project.guards for line in guard.losses()])
    return decision.also_telling(verdicts).also_telling(losses)


def _what_is_open(project: Project, event: AboutToStop) -> Decision:
    """Sends the agent back to what a desk insists on, or reminds the person of what is open."""
    session = project.session
    blocked = max(session.get(_BLOCKED, 0), 1 if event.was_sent_back else 0)
    unfinished = [guard.at_stop(blocked) for guard in project.guards]
    blocking = [each for each in unfinished if each.blocks > blocked]
    due = [item for each in blocking for item in each.items]
    if due:
        session.put(_BLOCKED, blocked + 1)
        return send_back(f"this is still open. Deal with it, or say why you cannot.\n{brief(due)}")
    reminder = brief([item for each in unfinished for item in each.items])
    if reminder == session.get(_REMINDED, ""):
        return PASS
    session.put(_REMINDED, reminder)
    return tell_person(f"still open:\n{reminder}") if reminder else PASS
