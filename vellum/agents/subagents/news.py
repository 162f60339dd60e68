"""What the main agent and the author have yet to be told of the subagents."""

from contextlib import suppress

from vellum.agents.project import Project, brief
from vellum.agents.subagents.roles import guard_of

_NEWS = "news"
_VERDICTS = "verdicts"
_EXPLORED = "explored"


def keep_news(project: Project, lines: list[str], *, is_review: bool) -> None:
    """Keeps lines for the main agent. The first line about a review is for the author too."""
    session = project.session
    session.put(_NEWS, session.get(_NEWS, []) + lines)
    if is_review:
        session.put(_VERDICTS, session.get(_VERDICTS, []) + lines[:1])


def news(project: Project) -> str:
    """What came of the subagents that have finished since the main agent was last told."""
    return brief(_taken(project, _NEWS))


def verdicts(project: Project) -> str:
    """What the readers have said since the author was last told."""
    return brief(_taken(project, _VERDICTS))


def _taken(project: Project, key: str) -> list[str]:
    if not project.session.get(key):
        return []
    with project.session.locked():  # Another subagent may be adding to it.
        return list(project.session.pop(key, []))


def note_explorer(project: Project, agent_type: str) -> None:
    """Notes that the agent has explored, if this subagent is not one of the desks' own."""
    if not guard_of(project, agent_type):
        with suppress(OSError):
            project.session.put(_EXPLORED, True)


def has_explored(project: Project) -> bool:
    """Whether a subagent that is not one of the desks' own has finished in this session."""
    return bool(project.session.get(_EXPLORED))
