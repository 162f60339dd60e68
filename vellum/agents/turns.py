"""The turns of a session: its start, the person's prompts, compaction, and the agent's stops."""

from contextlib import suppress

from vellum.agents import earlier_files, subagents
from vellum.agents.event import (
    LONGEST_TEXT,
    PASS,
    Decision,
    Event,
    send_back,
    tell_agent,
    tell_person,
)
from vellum.agents.project import Projects, brief
from vellum.core.wording import printable

_BLOCKED = "blocked stops"
_REMINDED = "reminded of"
_PREAMBLE = "this project's gates are enforced by hooks; the vellum skill explains them."
_OUT_OF_ROOM = ("Prompt is too long", "Context limit reached")
_LEFT_OUT = "- (more is left out here)"


def session_started(event: Event) -> Decision:
    project = Projects(event).here
    if project is None:
        return PASS
    with suppress(OSError):
        project.session.forget_old()
    earlier_files.renew(project)
    briefings = filter(None, (desk.briefing().strip() for desk in project.desks))
    return tell_agent(event, _within_cap(printable("\n\n".join((_PREAMBLE, *briefings)))))


def _within_cap(text: str) -> str:
    """Shortens the longest sections first, so that the last ones are not lost."""
    sections = [section.split("\n") for section in text.split("\n\n")]
    while len(text) >= LONGEST_TEXT:
        longest = max(sections, key=lambda lines: sum(map(len, lines)))
        if longest == [_LEFT_OUT]:
            break
        longest[-2 if longest[-1] == _LEFT_OUT else -1 :] = [_LEFT_OUT]
        text = "\n\n".join("\n".join(lines) for lines in sections)
    return text


def prompted(event: Event) -> Decision:
    """The host sends this for a subagent's report too, so it proves nothing about the person."""
    project = Projects(event).here
    if project is None:
        return PASS
    for desk in project.desks if project.session.pop(_BLOCKED) else ():
        desk.prompted()
    lines = [line for desk in project.desks for line in desk.heard(event.text("prompt"))]
    return tell_agent(event, brief([*lines, *filter(None, [subagents.news(project)])]))


def asked(event: Event) -> Decision:
    """The agent has put a question to the person, with the host's own tool for that."""
    project = Projects(event).here
    if project is None or not any(
        each.text("question").strip() for each in event.input.each("questions")
    ):
        return PASS
    has_explored = subagents.has_explored(project)
    lines = [line for desk in project.desks for line in desk.asked(has_explored=has_explored)]
    return tell_agent(event, brief(lines))


def compacting(event: Event) -> Decision:
    project = Projects(event).here
    for desk in project.desks if project else ():
        desk.before_compaction()
    return PASS


def _is_out_of_room(event: Event) -> bool:
    """An agent whose context is full can mend nothing. The host documents no sign of this."""
    reason, said = event.text("stop_reason"), event.text("last_assistant_message")
    return "context" in reason or reason == "max_tokens" or said.startswith(_OUT_OF_ROOM)


def stopping(event: Event) -> Decision:
    project = Projects(event).here
    if project is None or subagents.any_at_work(project, event) or _is_out_of_room(event):
        return PASS
    session = project.session
    blocked = max(session.get(_BLOCKED, 0), int(event.members.get("stop_hook_active") is True))
    unfinished = [desk.at_stop(blocked) for desk in project.desks]
    if due := [item for each in unfinished if each.blocks > blocked for item in each.items]:
        session.put(_BLOCKED, blocked + 1)
        return send_back(f"this is still open. Deal with it, or say why you cannot.\n{brief(due)}")
    reminder = brief([item for each in unfinished for item in each.items])
    if reminder == session.get(_REMINDED, ""):
        return PASS
    session.put(_REMINDED, reminder)
    return tell_person(reminder and f"still open:\n{reminder}")
