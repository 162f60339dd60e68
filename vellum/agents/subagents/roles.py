"""Finds the kinds of subagent that a project's desks ship."""

from vellum.agents.project import Project
from vellum.desks.guard import Guard


def guard_of(project: Project, role: str) -> Guard | None:
    """The guard of the desk that ships this kind of subagent, if any does."""
    for guard in project.guards:
        if any(each.name == role for each in guard.roles()):
            return guard
    return None


def is_isolated(project: Project, role: str) -> bool:
    """Whether this kind of subagent is to know nothing but what its prompt gives it."""
    definitions = (each for guard in project.guards for each in guard.roles())
    return any(each.isolated for each in definitions if each.name == role)


def plays(project: Project, agent_type: str, role: str) -> bool:
    """Whether a type of subagent is this role, or a team's own copy of it."""
    copies = (name for guard in project.guards for name in guard.copies_of(role))
    return agent_type == role or agent_type in copies
