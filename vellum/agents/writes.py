"""Before and after the host's own tools write files."""

from collections.abc import Iterator

from vellum.agents import earlier_files
from vellum.agents.decisions import Decision, Verdict, tell_agent
from vellum.agents.events import AboutToWrite, Event, Wrote
from vellum.agents.guard import confinement, decide, judged
from vellum.agents.hosts.host import Host
from vellum.agents.project import Project, Projects, brief
from vellum.desks.guard import Objection, Written


def before(event: AboutToWrite, host: Host) -> Decision:
    """Judges the write and, unless it is refused, keeps the files as they stand."""
    projects = Projects(event)
    decision = decide(_objections(event, projects), host)
    if decision.verdict is not Verdict.REFUSE:
        for project, paths in _guarded(event, projects).items():
            earlier_files.save(project, event, paths)
    return decision


def after(event: Wrote) -> Decision:
    """Has the desks follow the write up, and tells the agent what they say.

    The person is shown what it has cost them, if they were asked about that.
    """
    lines, lost = [], []
    for project, paths in _guarded(event, Projects(event)).items():
        earlier = earlier_files.saved(project, event) or earlier_files.latest(project)
        view = earlier.view(project, paths) if earlier else None
        lost += project.just_lost(paths)  # First, since the follow-up notes the loss afresh.
        lines += project.after_writes(Written(paths, view, by_shell=False))
        earlier_files.renew(project)
    return tell_agent(brief(lines)).also_telling(brief(lost))


def _objections(event: AboutToWrite, projects: Projects) -> Iterator[Objection]:
    for target, foresee in event.changes.items():
        yield from confinement(event)
        yield from judged(projects, target, foresee)


def _guarded(event: Event, projects: Projects) -> dict[Project, list[str]]:
    """The guarded files that the tool is aimed at, by project."""
    found: dict[Project, list[str]] = {}
    for target in event.paths:
        for project, path in projects.guarded(target):
            found.setdefault(project, []).append(path)
    return found
