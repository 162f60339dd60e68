"""The question before a git command that would discard guarded work or the author's text."""

import os
from collections.abc import Iterator, Sequence
from functools import cache

from vellum.agents.project import Project, Projects
from vellum.agents.shell.effects import GitCall
from vellum.agents.shell.git import GitCannotSayError, discarded
from vellum.core.storage import journal, objects
from vellum.core.storage.files import is_litter, is_under
from vellum.core.wording import counted, listed, shortened
from vellum.desks.guard import Objection

_MOST_NAMED = 4
_TEXTS = (".md", ".txt", ".docx", ".odt", ".rtf")


def questions(projects: Projects, calls: Sequence[GitCall]) -> Iterator[Objection]:
    """Yields a question for each command that would lose something, once for each such file."""
    for index, call in enumerate(calls):
        typed = shortened(call.typed, 200)
        question = Objection("", asks=True, command=call.typed, folder=call.cwd)
        try:
            lost = _at_stake(projects, discarded(call, [each.verb for each in calls[:index]]))
        except GitCannotSayError:
            if projects.here or projects.around(call.cwd):
                issue = f"`{typed}` may discard your work, and git cannot say what would go."
                yield question._replace(issue=issue)
            continue
        # The author's own files come first, and vellum's hidden ones last.
        names = sorted(lost.values(), key=lambda name: (name.startswith("."), name))
        if more := names[_MOST_NAMED:]:
            names[_MOST_NAMED:] = [counted(len(more), "more file")]
        verb = "take away" if call.verb == "stash" else "discard"
        for file in lost:
            issue = f"`{typed}` would {verb} work in {listed(names)}."
            yield question._replace(issue=issue, file=file)


def _at_stake(projects: Projects, files: list[str]) -> dict[str, str]:
    """Those of these full paths that matter, each with its path from its project's root."""
    around = cache(projects.around)
    found = {}
    for file in files:
        if project := around(os.path.dirname(file)):
            path = os.path.relpath(file, project.root).replace(os.sep, "/")
            if _matters(project, path):
                found[str(project.root / path)] = path
    return found


def _matters(project: Project, path: str) -> bool:
    if path == "." or is_under(path, journal.FOLDER) or is_under(path, objects.FOLDER):
        return True
    if project.is_generated(path) or is_litter(os.path.basename(path)):
        return False
    return bool(project.watchers(path)) or (path.endswith(_TEXTS) and project.is_near_work(path))
