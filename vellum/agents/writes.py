"""Before and after the host's own tools write a file."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from vellum.agents import earlier_files
from vellum.agents.event import PASS, Decision, Event, ask_person, refuse, tell_agent
from vellum.agents.own_files import persons_file
from vellum.agents.project import Project, Projects, brief, explained
from vellum.core import limits
from vellum.core.checks.errors import LimitError
from vellum.core.storage.lock import project_lock
from vellum.core.text.decoding import decode_roughly, with_lf
from vellum.core.wording import printable
from vellum.desks.desk import Written
from vellum.desks.guard import Objection, Write

Foresight = Callable[[bytes | None], bytes | str | None]
"""From a file's bytes to what they will be: None if it goes, or a hint if there is no telling."""


def before(event: Event) -> Decision:
    projects, target = Projects(event), event.target
    found = chain(confinement(event), judged(projects, target, lambda old: _result(event, old)))
    answer = decide(found) if target else PASS
    if not answer.code:
        for project, path in projects.guarded(target):
            earlier_files.save(project, event, [path])
    return answer


def after(event: Event) -> Decision:
    lines = []
    for project, path in Projects(event).guarded(event.target) if event.target else ():
        earlier = earlier_files.saved(project, event) or earlier_files.latest(project)
        view = earlier.view(project, [path]) if earlier else None
        lines += project.after_writes(Written([path], view, by_shell=False))
        earlier_files.renew(project)
    return tell_agent(event, brief(lines))


def confinement(event: Event) -> Iterator[Objection]:
    if event.agent_id or event.agent_type:
        from vellum.agents.subagents import trespass

        yield from trespass(event)


def judged(projects: Projects, target: str, foresee: Foresight) -> Iterator[Objection]:
    """What is to be said against a write to this full path."""
    guarded = projects.guarded(target)
    for project, path in guarded:
        try:
            with project_lock(project.root):  # A rebuild that is half done looks hand-edited.
                found = _objections(project, path, foresee)
        except Exception as error:
            found = [Objection(f"The write to {path} could not be checked.", explained(error))]
        yield from found
    if projects.here and not guarded:
        yield from persons_file(target)


def _objections(project: Project, path: str, foresee: Foresight) -> list[Objection]:
    files = project.files
    if project.is_generated(path):
        return project.objections(Write(path, files, None))
    old = files.data(path)
    new = foresee(old)
    if isinstance(new, str):
        return project.objections(Write(path, files, None, new))
    if len(new or b"") > limits.FILE_BYTES:
        limit = limits.FILE_BYTES // limits.MEGABYTE
        raise LimitError(f"It is larger than the limit of {limit} MB for a file.", "Split it.")
    return [] if new == old else project.objections(Write(path, files, files.overlaid({path: new})))


def decide(objections: Iterable[Objection]) -> Decision:
    """The first refusal; failing that, everything that the person must be asked."""
    questions = []
    for objection in objections:
        if not objection.asks:
            return refuse(printable(str(objection)))
        questions.append(str(objection))
    return ask_person(f"{brief(questions)} That is yours to decide.") if questions else PASS


def _result(event: Event, old: bytes | None) -> bytes | str:
    given = event.input
    if event.tool == "Write" and isinstance(given.members.get("content"), str):
        return given.text("content").encode()
    text = decode_roughly(old)
    edits = given.each("edits") or [given]
    for edit in edits:
        wanted, replacement = with_lf(edit.text("old_string")), with_lf(edit.text("new_string"))
        if "new_string" not in edit.members or (wanted not in text if wanted else text.strip()):
            # The host matches more loosely than this, for instance across quote styles.
            return "\n".join(e.text("old_string") + "\n" + e.text("new_string") for e in edits)
        every = wanted and edit.members.get("replace_all")
        text = text.replace(wanted, replacement, -1 if every else 1)
    return text.encode()
