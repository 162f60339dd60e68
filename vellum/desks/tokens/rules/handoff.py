"""What `tokens verify` asks of a project's designs, besides their gates."""

from collections.abc import Iterator, Sequence

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.desks.tokens.layout import DESK
from vellum.review.rounds.delivery_faults import is_ignored
from vellum.review.rounds.sealed_work import SealedWork

_BLOCKER = Severity.BLOCKER


def _main_file(design: SealedWork) -> Location:
    return Location(design.path_of(design.parts[0].name) if design.parts else design.target)


@rule("design.none", DESK, _BLOCKER, dismissible=False)
def design_none(declined: Sequence[SealedWork]) -> Iterator[Fault]:
    """There is no design to verify, or every one has been declined.

    That is never a pass, since a checkout that lacks the hidden folder `.vellum/` looks the same.
    """
    fix = "Open a run with `vellum tokens start --in-place PATH… --request TEXT`."
    if declined:
        yield Fault("design.none", _main_file(declined[0]), "Every design was declined.", fix)
    else:
        fix += " If there is one in another checkout, commit its .vellum/ folder."
        yield Fault("design.none", Location(".vellum"), "There is no design here.", fix)


@rule("design.unapproved", DESK, _BLOCKER, dismissible=False)
def design_unapproved(design: SealedWork, next_step: str) -> Iterator[Fault]:
    """A design's files are sound and sealed, but its judges or the person have not approved them.

    `vellum tokens gate` lists all that is due.
    """
    issue = f"{design.name} is not approved as it stands."
    yield Fault(f"design.unapproved:{design.name}", _main_file(design), issue, next_step)


@rule("design.declined", DESK, _BLOCKER, dismissible=False)
def design_declined(design: SealedWork) -> Iterator[Fault]:
    """A design was declined, but its exports are still in place.

    `verify` leaves a declined design out once those are deleted, replaced or forgotten.
    """
    forget = design.command(f"handoff --forget {design.deliveries[-1].folder}")
    yield Fault(
        f"design.declined:{design.name}",
        _main_file(design),
        f"{design.name} was declined, but its exports are still in place.",
        f"Open another run with {design.again}. To retire it, delete them or run {forget}.",
    )


@rule("design.handoff", DESK, _BLOCKER, dismissible=False)
def design_handoff(design: SealedWork) -> Iterator[Fault]:
    """A design is approved, but has not been handed off since."""
    if not (design.run.is_handed_off and design.deliveries):
        issue = f"{design.name} has not been handed off since it was approved."
        fix = f"Run {design.command('handoff')}."
        yield Fault(f"design.handoff:{design.name}", _main_file(design), issue, fix)


@rule("handoff.ignored", DESK, Severity.WARNING, dismissible=False)
def handoff_ignored(design: SealedWork) -> Iterator[Fault]:
    """git ignores a file that was handed off, so `verify` passes here but not in a clone.

    Have git keep it, or hand off to a folder that it keeps. If your build makes the exports, run
    `vellum tokens handoff` there before `verify`.
    """
    files = design.files
    for delivery in design.deliveries:
        if delivery.is_outside or delivery.is_unplaced:
            continue
        there = (path for path in design.delivered(delivery) if (files.root / path).exists())
        if ignored := next((path for path in there if is_ignored(files, path)), None):
            yield Fault(
                f"handoff.ignored:{delivery.folder}",
                Location(ignored),
                f"git ignores {ignored}, so a clone will lack it.",
                "Have git keep it, or run `vellum tokens handoff` in the clone before `verify`.",
            )
