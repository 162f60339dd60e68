"""The rules for emitting, promoting and running gates.

The actions find the faults, and these rules put them into words.
"""

from collections.abc import Iterable, Mapping, Sequence

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.field_reader import Said
from vellum.desks.team.layout import DESK
from vellum.desks.team.rules.faults import Command, Faults, fault_at


@rule("emit.path", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def path(escapes: Iterable[Fault]) -> Faults:
    """A file would be written outside the repository, or `target_repo` is not this project.

    A link that leads out counts. A relative `target_repo` starts at the project's root, so `.`
    holds wherever the project is checked out.
    """
    yield from escapes


@rule("emit.clobber", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def clobber(obstacles: Iterable[Fault]) -> Faults:
    """A file is in the way that vellum did not write, or that was edited since it did.

    Nothing is written. Move the file away; to keep an edit, make it in the design.
    """
    yield from obstacles


@rule("gate.unpromoted", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def unpromoted(gate: Said, skills: Sequence[str], command: Command) -> Faults:
    """A gate is backed by a skill that is still a draft, so it fails without running.

    Build the skill, tick its checklist, and have the person run `vellum team promote`.
    """
    for skill in skills:
        issue = f"The gate {gate} rests on {skill}, which has not been promoted."
        yield fault_at(gate, issue, f"Finish its draft, then run {command(f'promote {skill}')}.")


@rule("gate.script", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def script(name: Said, changes: Mapping[str, str], command: Command) -> Faults:
    """A script that a gate or an acceptance names is not as approved, so it is not run.

    It was edited or removed since, or the approval did not cover it. Put it back, or have the
    person read it and run `vellum team approve` again.
    """
    for path, change in changes.items():
        fix = f"It is for the person to read it, and to run {command('approve')} again."
        yield Fault(f"{name}:{path}", Location(path), f"{name} runs {path}, which {change}.", fix)


@rule("gate.waiting", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def waiting(gate: Said, criterion: str, command: Command) -> Faults:
    """A gate is prose, and waits for a person.

    They pass it, for that one run, with `vellum team gate --confirm GATE`.
    """
    fix = f"If it holds, they run {command(f'gate --confirm {gate}')}."
    yield fault_at(gate, f"The gate {gate} waits for a person: “{criterion}”", fix)


@rule("gate.failed", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def failed(gate: Said, cause: str, fix: str) -> Faults:
    """A gate's command did not exit 0, ran out of time, called a program that is missing, or
    holds a `<placeholder>` that was never filled in."""
    yield fault_at(gate, f"The gate {gate} failed: {cause}", fix)


@rule("promote.checklist", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def checklist(open_points: Iterable[tuple[Location, str]]) -> Faults:
    """A draft's checklist has a box that is not ticked, or has lost one of its five points."""
    for at, point in open_points:
        fix = "Once it is true, tick it: `- [x]`."
        yield Fault(f"line-{at.line}", at, f"This point is not ticked: {point}", fix)


@rule("promote.acceptance", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def acceptance(command: Said, cause: str, fix: str) -> Faults:
    """A draft's acceptance, as the approved design gives it, does not exit 0 now."""
    yield Fault("", command.at, f"The acceptance failed: {cause}", fix)
